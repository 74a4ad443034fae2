"""Writes copies of sources, each with one line damaged, into folders here."""

import argparse
import random
import re
import shutil
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--count", type=int, required=True)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("sources", type=Path, nargs="+")
arguments = parser.parse_args()
chance = random.Random(arguments.seed)
TOKEN = re.compile(rb"\w+|\s+|.")


def damage(line, text):
    tokens = TOKEN.findall(line)
    at = chance.randrange(len(tokens))
    other = chance.choice([chance.choice(TOKEN.findall(text)),
                           chance.choice(b"{ } ( ) * & <<< ; \"".split()),
                           chance.randbytes(3)])
    return chance.choice([
        [], [line, line], tokens[:at], tokens[:at] + tokens[at + 1:],
        tokens[:at] + [other] + tokens[at + 1:],
        chance.sample(tokens, len(tokens))])


for number in range(arguments.count):
    source = chance.choice(arguments.sources)
    text = source.read_bytes()
    lines = text.split(b"\n")
    at = chance.choice([i for i, line in enumerate(lines)
                        if line.strip()[:2] not in (b"", b"//")])
    lines[at] = b"".join(damage(lines[at], text))
    folder = Path(str(number))
    folder.mkdir()
    (folder / source.name).write_bytes(b"\n".join(lines))
    for header in source.parent.glob("*.cuh"):
        shutil.copy(header, folder)
