"""Demands that each CUDA block of a page is part of the file it is from."""

import re
import sys
from pathlib import Path

page = Path(sys.argv[1])
parts = re.findall(r"^From \[.*?\]\((.*?)\)|^```cuda\n(.*?)^```$",
                   page.read_text(), re.M | re.S)
assert parts, f"{page} has no excerpts"
for link, excerpt in parts:
    if link:
        source = page.parent / link
    elif "".join(excerpt.split()) not in "".join(source.read_text().split()):
        sys.exit(f"{source} does not hold:\n{excerpt}")
