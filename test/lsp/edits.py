# RUN: %python %s
"""Bursts of edits, half-typed code, and work that has become stale."""

import random
import unittest

from client import (CLEAN, ENDLESS, FAULTY, FREE, GAP, PUBLISH, Case, codes,
                    position)


def published(editor):
    return [m["params"] for m in editor.unread if m.get("method") == PUBLISH]


class Edits(Case):
    def test_burst(self):
        editor = self.start()
        editor.open("a.cu", CLEAN)
        editor.diagnostics("a.cu")
        for _ in range(250):
            editor.replace("a.cu", "cudaFree(", "free(")
            editor.replace("a.cu", "free(", "cudaFree(")
        editor.replace("a.cu", "cudaFree(", "free(")
        self.assertEqual(codes(editor.diagnostics("a.cu")), [FREE])
        # What was published on the way belongs to the version that it names.
        for params in published(editor):
            self.assertEqual(codes(params["diagnostics"]),
                             [] if params["version"] % 2 else [FREE])

    def test_random_edits_stay_in_step(self):
        chance = random.Random(6)
        editor = self.start()
        prefix, comment = "/*", ""
        suffix = "*/ void f() { float *p; cudaMalloc(&p, 4); delete p; }"
        editor.open("a.cu", prefix + suffix)
        for _ in range(10):
            changes = []
            for _ in range(20):
                start, end = sorted(chance.choices(range(len(comment) + 1),
                                                   k=2))
                end = min(end, start + 3)
                new = "".join(chance.choices("a é漢😀\t\n", k=4))
                text = prefix + comment
                changes.append({"text": new, "range": {
                    "start": position(text, len(prefix) + start),
                    "end": position(text, len(prefix) + end)}})
                comment = comment[:start] + new + comment[end:]
            editor.change("a.cu", *changes)
            text = prefix + comment + suffix
            [found] = editor.diagnostics("a.cu")
            self.assertEqual(found["range"]["start"],
                             position(text, text.index("delete")))

    def test_every_prefix_of_correct_code(self):
        """As each statement is typed, nothing is blamed but that statement."""
        head = ("#include <cstdlib>\n__global__ void k(float *p) { *p = 1; }\n"
                "float *d, h[4];\nint main() {\n  cudaMalloc(&d, 16);\n")
        tail = "\n  cudaFree(d);\n}\n"
        line = "k<<<1, 1>>>(d); cudaMemcpy(h, d, 16, cudaMemcpyDeviceToHost);"
        editor = self.start()
        for size in range(0, len(line) + 1, 2):
            editor.open("a.cu", head + line[:size] + tail)
            self.assertIn(codes(editor.diagnostics("a.cu")), [[], [GAP]],
                          line[:size])
            editor.close("a.cu")
            editor.diagnostics("a.cu")

    def test_half_typed_code_waits_for_a_pause(self):
        editor = self.start()
        editor.open("a.cu", CLEAN)
        editor.diagnostics("a.cu")
        editor.replace("a.cu", "cudaFree(values);", "cudaFree(values")
        self.assertEqual(codes(editor.diagnostics("a.cu")), [GAP])
        editor.replace("a.cu", "cudaFree(values", "free(values);")
        self.assertEqual(codes(editor.diagnostics("a.cu")), [FREE])

    def test_stale_work_is_cancelled(self):
        self.limit(3600)
        self.save("a.cu", "")
        editor = self.start()
        editor.open("a.cu", ENDLESS)
        at = {"textDocument": editor.document("a.cu"),
              "position": {"line": 0, "character": 0}}
        dropped = editor.ask("textDocument/hover", **at)
        outdated = editor.ask("textDocument/hover", **at)
        editor.notify("$/cancelRequest", id=dropped)
        self.assertEqual(editor.answer(dropped)["error"]["code"], -32800)
        editor.wait_for_worker()
        editor.set("a.cu", FAULTY)
        self.assertEqual(editor.answer(outdated)["error"]["code"], -32801)
        self.assertEqual(codes(editor.diagnostics("a.cu")), [FREE])
        self.assertEqual(published(editor), [])

    def test_leaving_ends_the_work(self):
        self.limit(3600)
        self.save("a.cu", "")
        editor = self.start()
        editor.open("a.cu", ENDLESS)
        worker = editor.wait_for_worker()
        self.assertEqual(editor.stop(), 1)
        self.assertFalse(worker.exists())

    def test_code_that_exhausts_the_parser(self):
        self.limit(1)
        self.save("a.cu", "")
        editor = self.start()
        editor.open("a.cu", ENDLESS)
        self.assertEqual(codes(editor.diagnostics("a.cu")), [GAP])
        self.save(".cuda-tidy", "")
        editor.set("a.cu", FAULTY)
        self.assertEqual(codes(editor.diagnostics("a.cu")), [FREE])


if __name__ == "__main__":
    unittest.main()
