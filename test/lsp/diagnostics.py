# RUN: %python %s
"""Diagnostics: their content, their places, and when they change."""

import json
import shutil
import subprocess
import unittest
from pathlib import Path
from urllib.parse import unquote

from client import CLEAN, FAULTY, FREE, PUBLISH, Case, codes, span

MAKER = """#include <cstdlib>
float *make() { float *p; cudaMalloc(&p, 64); return p; }
"""
HOST_MAKER = MAKER.replace("cudaMalloc(&p, 64)", "p = (float *)malloc(64)")
USER = """#include <cstdlib>
float *make();
int main() { free(make()); }
"""


def page(diagnostic):
    href = diagnostic["codeDescription"]["href"]
    return Path(unquote(href.removeprefix("file://")))


class OneFile(Case):
    def test_unsaved_text_is_analysed(self):
        self.save("a.cu", CLEAN)
        editor = self.start()
        editor.open("a.cu")
        self.assertEqual(editor.diagnostics("a.cu"), [])
        editor.replace("a.cu", "cudaFree", "free")
        self.assertEqual(codes(editor.diagnostics("a.cu")), [FREE])
        editor.set("a.cu", CLEAN)
        self.assertEqual(editor.diagnostics("a.cu"), [])

    def test_content_is_the_commands(self):
        self.save("a.cu", FAULTY)
        run = subprocess.run(
            ["cuda-tidy", "--cuda-path=builtin", "--output-format=json"],
            cwd=self.folder, capture_output=True)
        [finding] = json.loads(run.stdout)["findings"]
        editor = self.start()
        editor.open("a.cu")
        [found] = editor.diagnostics("a.cu")
        self.assertEqual(
            (found["message"], found["code"], found["source"],
             found["severity"]), (finding["message"], FREE, "cuda-tidy", 2))
        related = found["relatedInformation"]
        self.assertEqual([r["message"] for r in related],
                         [n["message"] for n in finding["notes"]])
        self.assertEqual(related[0]["location"], {
            "uri": editor.uri("a.cu"),
            "range": span(FAULTY, "cudaMalloc(&values, 64)")})

    def test_link_outlives_the_cache(self):
        editor = self.start("--cache-dir=my cache")
        editor.open("a.cu", FAULTY)
        link = page(editor.diagnostics("a.cu")[0])
        self.assertIn("## Corrected code", link.read_text())
        shutil.rmtree(link.parent)
        editor.set("a.cu", FAULTY + "\n")
        link = page(editor.diagnostics("a.cu")[0])
        self.assertTrue(link.read_text().startswith("# " + FREE))

    def test_link_without_a_cache_leaves_nothing(self):
        editor = self.start("--no-cache")
        editor.open("a.cu", FAULTY)
        link = page(editor.diagnostics("a.cu")[0])
        self.assertTrue(link.is_file())
        editor.stop()
        self.assertFalse(link.parent.parent.exists())

    def test_closing_clears(self):
        editor = self.start()
        editor.open("new folder/é #1.cu", FAULTY)
        self.assertEqual(codes(editor.diagnostics("new folder/é #1.cu")),
                         [FREE])
        editor.close("new folder/é #1.cu")
        self.assertEqual(editor.diagnostics("new folder/é #1.cu"), [])

    def test_other_files_get_none(self):
        editor = self.start()
        files = {"a.md": "# Notes", "a.cpp": "int f() { return missing; }",
                 "a.ipynb": "{", "empty.cu": ""}
        for name, text in files.items():
            editor.open(name, text)
            self.assertEqual(editor.diagnostics(name), [], name)

    def test_installed_headers_get_none(self):
        editor = self.start()
        editor.open("/usr/include/opened.cuh", FAULTY)
        self.assertEqual(editor.diagnostics("/usr/include/opened.cuh"), [])

    def test_text_past_the_limit(self):
        editor = self.start()
        editor.open("a.cu", "\n" + "x" * (64 << 20))
        [found] = editor.diagnostics("a.cu")
        self.assertIn("larger than the limit of 64 MB", found["message"])

    def test_positions_count_utf16(self):
        editor = self.start()
        editor.open("a.cu", "")
        one_line = " ".join(FAULTY.split("\n")[1:])
        wide = FAULTY.replace("  free", "\t/* é 漢 😀 */ free")
        for text in [wide, wide.replace("\n", "\r\n"), "\ufeff" + wide,
                     '\ufeffextern "C" void free(void *) noexcept; /* 😀 */ ' +
                     one_line]:
            editor.set("a.cu", text)
            [found] = editor.diagnostics("a.cu")
            self.assertEqual(found["range"]["start"],
                             span(text, "free(values)")["start"], text)
            editor.replace("a.cu", "free(values)", "cudaFree(values)")
            self.assertEqual(editor.diagnostics("a.cu"), [], text)

    def test_comments_and_baseline_hide(self):
        self.save("a.cu", FAULTY)
        subprocess.run(["cuda-tidy", "--cuda-path=builtin", "--quiet",
                        "--write-baseline=known.json"], cwd=self.folder,
                       check=True)
        hidden = FAULTY.replace("(values);", "(values); // NOLINT(cuda-*)")
        for options, text, expected in [
            ([], hidden, []),
            (["--ignore-nolint"], hidden, [FREE]),
            (["--report-unused-nolint"], hidden.replace("free", "cudaFree"),
             ["cuda-nolint"]),
            (["--baseline=known.json"], "\n" + FAULTY, []),
        ]:
            editor = self.start(*options)
            editor.open("a.cu", text)
            self.assertEqual(codes(editor.diagnostics("a.cu")), expected)


class SeveralFiles(Case):
    def test_edit_updates_another_file(self):
        self.save("make.cu", HOST_MAKER)
        editor = self.start()
        editor.open("main.cu", USER)
        self.assertEqual(editor.diagnostics("main.cu"), [])
        editor.open("make.cu", MAKER)
        [found] = editor.diagnostics("main.cu")
        self.assertEqual(found["relatedInformation"][0]["location"]["uri"],
                         editor.uri("make.cu"))
        # Closed without saving, the file is again what the disk has.
        editor.close("make.cu")
        self.assertEqual(editor.diagnostics("main.cu"), [])

    def test_unsaved_header(self):
        self.save("make.cuh", HOST_MAKER)
        editor = self.start()
        editor.open("main.cu", '#include "make.cuh"\n' + USER)
        self.assertEqual(editor.diagnostics("main.cu"), [])
        editor.open("make.cuh", MAKER)
        self.assertEqual(codes(editor.diagnostics("main.cu")), [FREE])

    def test_finding_in_a_header_that_is_not_open(self):
        self.save("drop.h",
                  "#include <cstdlib>\nvoid drop(void *p) { free(p); }\n")
        editor = self.start()
        editor.open("a.cu",
                    '#include "drop.h"\n' + FAULTY.replace("free", "drop"))
        self.assertEqual(codes(editor.diagnostics("drop.h")), [FREE])
        editor.replace("a.cu", "drop(", "cudaFree(")
        self.assertEqual(editor.diagnostics("drop.h"), [])

    def test_finding_caused_in_a_source_that_is_not_open(self):
        self.save("drop.cu",
                  "#include <cstdlib>\nvoid drop(void *p) { free(p); }\n")
        editor = self.start()
        editor.open("a.cu",
                    "void drop(void *);\n" + FAULTY.replace("free", "drop"))
        self.assertEqual(codes(editor.diagnostics("drop.cu")), [FREE])

    def test_project_opened_through_a_link(self):
        self.save("real/make.cu", MAKER)
        (self.folder / "link").symlink_to("real")
        editor = self.start(within="link")
        editor.open("main.cu", USER)
        [found] = editor.diagnostics("main.cu")
        self.assertEqual(found["relatedInformation"][0]["location"]["uri"],
                         (self.folder / "link/make.cu").as_uri())

    def test_nothing_is_repeated(self):
        editor = self.start()
        editor.open("one/a.cu", FAULTY)
        editor.diagnostics("one/a.cu")
        editor.open("two/a.cu", FAULTY)
        editor.diagnostics("two/a.cu")
        editor.hints("one/a.cu")
        self.assertNotIn(PUBLISH, [m.get("method") for m in editor.unread])


if __name__ == "__main__":
    unittest.main()
