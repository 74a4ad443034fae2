# RUN: %python %s
"""Hover and inlay hints."""

import unittest

from client import Case, offset, span

SPACES = """#include <cstdlib>
__global__ void add(float *, float *, float *, int);
void run(int n, float *given) {
  /* 😀 */ float *onHost = (float *)malloc(n * sizeof(float));
  float *onDevice, *locked, *shared;
  cudaMalloc(&onDevice, 100 * sizeof(float));
  cudaMallocHost(&locked, 64);
  cudaMallocManaged(&shared, 64);
  /* é */ add<<<1, 1>>>(onDevice, shared, given, n);
  free(onHost);
}
"""


def hinted(editor, name, within=None):
    """Each hint as the word before it, and its label."""
    text = editor.texts[name]
    return [(text[:offset(text, h["position"])].replace("(", " ").split()[-1]
             .lstrip("*"), h["label"]) for h in editor.hints(name, within)]


class Pointers(Case):
    def test_hints(self):
        editor = self.start()
        editor.open("a.cu", SPACES)
        launch = [("onDevice", "device"), ("shared", "managed")]
        self.assertEqual(hinted(editor, "a.cu"), [
            ("onHost", "host"), ("onDevice", "device"), ("locked", "pinned"),
            ("shared", "managed"), *launch])
        self.assertEqual(
            hinted(editor, "a.cu", span(SPACES, "(onDevice, shared, given")),
            launch)

    def test_hover(self):
        editor = self.start()
        editor.open("a.cu", SPACES)
        found = editor.hover("a.cu", "Device", after=">>>")
        self.assertEqual(found["range"], span(SPACES, "onDevice", ">>>"))
        self.assertEqual(found["contents"], {
            "kind": "markdown",
            "value": "`onDevice` points to **device** memory\n\n"
                     "Size: 400 bytes\n\n"
                     f"Allocated at [`a.cu:6`](<{editor.uri('a.cu')}#L6>): "
                     "`cudaMalloc(&onDevice, 100 * sizeof(float))`"})
        self.assertIn("Size: `n * sizeof(float)` bytes",
                      editor.hover("a.cu", "onHost")["contents"]["value"])

    def test_no_hover_without_knowledge(self):
        editor = self.start()
        editor.open("a.cu", SPACES)
        for part in ["given", "n)"]:
            self.assertIsNone(editor.hover("a.cu", part, after=">>>"))

    def test_plain_text(self):
        editor = self.start(capabilities={})
        editor.open("a.cu", SPACES)
        contents = editor.hover("a.cu", "locked")["contents"]
        self.assertEqual(contents["kind"], "plaintext")
        self.assertIn("locked points to pinned memory", contents["value"])

    def test_code_is_not_markup(self):
        editor = self.start()
        editor.open("a.cu", SPACES.replace("ed, 64", "ed, /* ` [x](y) */ 64"))
        self.assertIn("`` cudaMallocHost(&locked, /* ` [x](y) */ 64) ``",
                      editor.hover("a.cu", "locked")["contents"]["value"])

    def test_hints_follow_another_file(self):
        editor = self.start()
        editor.open("make.cu",
                    "float *make() { float *p; cudaMalloc(&p, 4); return p; }")
        editor.open("main.cu", "float *make();\n"
                    "int main() { float *p = make(); cudaFree(p); }")
        self.assertEqual(hinted(editor, "main.cu"), [("p", "device")])
        editor.unread.clear()
        editor.replace("make.cu", "cudaMalloc", "cudaMallocManaged")
        editor.received("workspace/inlayHint/refresh")
        self.assertEqual(hinted(editor, "main.cu"), [("p", "managed")])

    def test_programs_that_disagree(self):
        header = "inline void use(float *p) { float *q = p; cudaFree(q); }\n"
        main = ('#include "use.cuh"\n'
                "int main() { float *p; cudaMalloc(&p, 4); use(p); }\n")
        editor = self.start()
        editor.open("use.cuh", header)
        editor.open("one.cu", main)
        self.assertIn(("q", "device"), hinted(editor, "use.cuh"))
        editor.open("two.cu", main.replace("Malloc", "MallocManaged"))
        self.assertEqual(hinted(editor, "use.cuh"), [])


if __name__ == "__main__":
    unittest.main()
