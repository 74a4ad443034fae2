# RUN: %python %s
"""In a large program, an edited file gets diagnostics ahead of the rest."""

import unittest

from client import ENDLESS, FREE, Case, codes, span

FILE = """#include <cstdlib>
float *make();
void run() {
  float *own;
  cudaMalloc(&own, 64);
  cudaFree(own);
  free(make());
}
"""
MAIN = "".join(
    f"void f{i}() {{ float *p; {'cudaMalloc(&p, 4); cudaFree(p);' * 40} }}\n"
    for i in range(400)) + """
float *make() { float *p; cudaMalloc(&p, 64); return p; }
void run();
int main() { run(); }
"""


class Preview(Case):
    def stall(self, name):
        """Opens a file, and then keeps its program from being finished."""
        self.limit(3600)
        editor = self.start()
        editor.open(name)
        first = editor.diagnostics(name)
        editor.open("endless.cu", ENDLESS)
        return editor, first

    def starts(self, editor, name, *parts):
        found = editor.diagnostics(name)
        self.assertEqual([d["range"]["start"] for d in found],
                         [span(editor.texts[name], p)["start"] for p in parts])
        return found

    def test_own_findings_change_and_the_programs_move(self):
        self.save("main.cu", MAIN)
        self.save("a.cu", FILE)
        editor, first = self.stall("a.cu")
        self.assertEqual(codes(first), [FREE])
        editor.replace("a.cu", "cudaFree(own)", "\n\n  free(own)")
        found = self.starts(editor, "a.cu", "free(own)", "free(make")
        self.assertIn(editor.uri("main.cu"), [
            r["location"]["uri"] for r in found[1]["relatedInformation"]])
        editor.set("a.cu", FILE.replace("();\nvoid", "(); void"))
        self.starts(editor, "a.cu", "free(make")

        # A line that has changed gets the program's finding later.
        editor.set("a.cu", FILE.replace("(make())", "( make() )"))
        self.starts(editor, "a.cu")
        editor.close("endless.cu")
        self.starts(editor, "a.cu", "free( make")

    def test_what_the_program_refutes_stays_hidden(self):
        self.save("a.cuh", "void g() { cudaMemset(make(), 0, 64); }")
        self.save("main.cu", MAIN + '#include "a.cuh"\n')
        editor, first = self.stall("a.cuh")
        self.assertEqual(first, [])
        editor.set("a.cuh", "\n" + editor.texts["a.cuh"])
        self.assertEqual(editor.diagnostics("a.cuh"), [])

    def test_header_of_many_files(self):
        self.save("a.cuh", "inline " + FILE[FILE.index("void run"):]
                  .replace("  free(make());\n", ""))
        for i in range(10):
            self.save(f"{i}.cu", '#include "a.cuh"\nint main() { run(); }')
        editor, first = self.stall("a.cuh")
        editor.replace("a.cuh", "cudaFree(own)", "delete own")
        self.starts(editor, "a.cuh", "delete own")


if __name__ == "__main__":
    unittest.main()
