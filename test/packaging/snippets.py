"""snippets.py PAGE HEADING [N]: prints the Nth code block under a heading."""

import re
import sys
from pathlib import Path


def snippets(page, heading):
    text = Path(page).read_text()
    section = re.split(rf"^#+ {re.escape(heading)}\n", text, flags=re.M)[1]
    section = re.split(r"^##+ ", section, flags=re.M)[0]
    return re.findall(r"^```\w*\n(.*?)^```$", section, flags=re.M | re.S)


if __name__ == "__main__":
    page, heading, number = (sys.argv[1:] + ["1"])[:3]
    sys.stdout.write(snippets(page, heading)[int(number) - 1])
