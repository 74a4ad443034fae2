# RUN: %python %s
"""Quick fixes, "suppress here" and "fix all"."""

import unittest

from client import CLEAN, FAULTY, FREE, Case, apply, codes, span


class Actions(Case):
    def applied(self, editor, action):
        return apply(editor.texts["a.cu"],
                     action["edit"]["changes"][editor.uri("a.cu")])

    def test_quick_fix(self):
        editor = self.start()
        wide = "/* 😀 */ free"
        editor.open("a.cu", FAULTY.replace("free", wide))
        fix, suppress = editor.actions("a.cu", "free")
        self.assertEqual((fix["kind"], fix["isPreferred"]), ("quickfix", True))
        self.assertFalse(suppress["isPreferred"])
        self.assertEqual(codes(fix["diagnostics"]), [FREE])
        self.assertEqual(self.applied(editor, fix),
                         CLEAN.replace("cudaFree", "/* 😀 */ cudaFree"))

    def test_only_where_asked(self):
        editor = self.start()
        editor.open("a.cu", FAULTY.replace("free", "/* here */ free"))
        found = editor.diagnostics("a.cu")
        self.assertEqual(editor.actions("a.cu", "here"), [])
        self.assertEqual(editor.actions("a.cu", "free", only=["refactor"]), [])
        self.assertEqual(
            len(editor.actions("a.cu", "here", diagnostics=found)), 2)

    def test_suppress(self):
        editor = self.start()
        editor.open("a.cu", "")
        for line, expected in [
            ("free(values);", f"free(values); // NOLINT({FREE})"),
            ("free(values);\r", f"free(values); // NOLINT({FREE})\r"),
            ("free(values); // NOLINT(misc-*)",
             f"free(values); // NOLINT(misc-*, {FREE})"),
            ("free(values); \\\n;",
             f"/* NOLINT({FREE}) */ free(values); \\\n;"),
            ('free(values); R"(\n)";',
             f'/* NOLINT({FREE}) */ free(values); R"(\n)";'),
        ]:
            editor.set("a.cu", FAULTY.replace("free(values);", line))
            text = self.applied(editor, editor.actions("a.cu", "free")[-1])
            self.assertEqual(text, FAULTY.replace("free(values);", expected))
            editor.set("a.cu", text)
            self.assertEqual(editor.diagnostics("a.cu"), [])

    def test_fix_all(self):
        editor = self.start()
        text = FAULTY + FAULTY.replace("int main", "void other")
        editor.open("a.cu", text)
        [action] = editor.actions("a.cu", "#", only=["source.fixAll"])
        self.assertEqual(self.applied(editor, action),
                         text.replace("free", "cudaFree"))

    def test_edits_name_their_version(self):
        editor = self.start(capabilities={
            "workspace": {"workspaceEdit": {"documentChanges": True}}})
        editor.open("a.cu", CLEAN)
        editor.set("a.cu", FAULTY)
        [change] = editor.actions("a.cu", "free")[0]["edit"]["documentChanges"]
        self.assertEqual(change, {
            "textDocument": {"uri": editor.uri("a.cu"), "version": 2},
            "edits": [{"range": span(FAULTY, "free(values)"),
                       "newText": "cudaFree(values)"}]})


if __name__ == "__main__":
    unittest.main()
