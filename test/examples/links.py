"""Demands that each link between the project's pages leads somewhere."""

import re
import sys
from pathlib import Path


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.M)}


def broken_links(page):
    text = re.sub(r"`.*?`", "", prose(page))
    for link in re.findall(r"\]\((?!https?:)(.*?)\)", text):
        name, _, anchor = link.partition("#")
        goal = page.parent / name if name else page
        if not goal.exists() or (anchor and anchor not in anchors(goal)):
            yield f"{page}: {link} leads nowhere"


root = Path(sys.argv[1])
pages = [root / "README.md", *root.glob("docs/**/*.md")]
sys.exit("\n".join(line for page in pages for line in broken_links(page)) or 0)
