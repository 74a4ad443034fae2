# RUN: %python %s
"""Changes on disk: settings, compile databases and files that are not open."""

import json
import unittest

from client import FAULTY, FREE, Case, codes


class Reload(Case):
    def tell(self, editor, name):
        editor.notify("workspace/didChangeWatchedFiles",
                      changes=[{"uri": editor.uri(name), "type": 2}])

    def test_settings_with_an_editor_that_watches(self):
        editor = self.start(capabilities={"workspace": {
            "didChangeWatchedFiles": {"dynamicRegistration": True}}})
        globs = json.dumps(editor.received("client/registerCapability"))
        self.assertIn("**/.cuda-tidy", globs)
        self.assertIn("**/compile_commands.json", globs)
        editor.open("a.cu", FAULTY)
        self.assertEqual(codes(editor.diagnostics("a.cu")), [FREE])
        self.save(".cuda-tidy", f"Checks: -{FREE}\n")
        self.tell(editor, ".cuda-tidy")
        self.assertEqual(editor.diagnostics("a.cu"), [])

    def test_database_with_an_editor_that_says_nothing(self):
        def write_database(release):
            self.save("next", json.dumps([{
                "directory": str(self.folder), "file": "a.cu",
                "command": f"nvcc -DRELEASE={release} -c a.cu"}]))
            (self.folder / "next").rename(
                self.folder / "compile_commands.json")

        self.save("a.cu", FAULTY.replace("free", "RELEASE"))
        write_database("cudaFree")
        editor = self.start()
        editor.open("a.cu")
        self.assertEqual(editor.diagnostics("a.cu"), [])
        write_database("free")
        self.assertEqual(codes(editor.diagnostics("a.cu")), [FREE])

    def test_bad_settings_are_shown_where_they_apply(self):
        self.save("bad/.cuda-tidy", "Checks: [\n")
        editor = self.start()
        editor.open("bad/a.cu", FAULTY)
        [found] = editor.diagnostics("bad/a.cu")
        self.assertEqual(found["severity"], 1)
        self.assertRegex(found["message"], r"not analysed: .*\.cuda-tidy")
        editor.open("good/a.cu", FAULTY)
        self.assertEqual(codes(editor.diagnostics("good/a.cu")), [FREE])
        self.save("bad/.cuda-tidy", "")
        editor.notify("textDocument/didSave",
                      textDocument=editor.document("bad/.cuda-tidy"))
        self.assertEqual(codes(editor.diagnostics("bad/a.cu")), [FREE])

    def test_bad_database_is_a_warning(self):
        self.save("compile_commands.json", "[{")
        editor = self.start()
        editor.open("a.cu", FAULTY)
        self.assertEqual(codes(editor.diagnostics("a.cu")), [FREE])
        self.assertIn("compile_commands.json",
                      editor.received("window/showMessage")["message"])


if __name__ == "__main__":
    unittest.main()
