"""Reads the examples on the pages of docs/checks.

    pages.py FOLDER

writes them out as FOLDER/CHECK/faulty.cu and FOLDER/CHECK/corrected.cu. Each
`// Wrong:` comment becomes a label that expects the page's check below it.
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).resolve().parents[2] / "docs"


class Page(NamedTuple):
    check: str
    faulty: str
    corrected: str
    symptom: str  # what the page says the faulty program prints, if anything


def read_page(path):
    sections = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)",
                               path.read_text(encoding="utf-8"), re.M))

    def block(heading):
        fenced = re.search(r"^```\w+\n(.*?)^```$", sections[heading],
                           re.M | re.S)
        return fenced[1] if fenced else ""

    faulty, labels = re.subn(r"// Wrong:.*", f"// expect-next: {path.stem}",
                             block("Faulty code"))
    if not labels or not block("Corrected code"):
        sys.exit(f"{path} needs faulty code with a '// Wrong:' comment, "
                 "and corrected code")
    return Page(path.stem, faulty, block("Corrected code"),
                block("On a GPU").strip())


def read_pages():
    return [read_page(path) for path in sorted(DOCS.glob("checks/cuda-*.md"))]


def write_examples(folder):
    for page in read_pages():
        (folder / page.check).mkdir(parents=True, exist_ok=True)
        (folder / page.check / "faulty.cu").write_text(page.faulty)
        (folder / page.check / "corrected.cu").write_text(page.corrected)


if __name__ == "__main__":
    write_examples(Path(sys.argv[1]))
