"""Fills the current folder with small trees and random .gitignore files."""

import random
from pathlib import Path

FOLDERS = ["a", "ab", "b c"]
FILES = ["a.cu", "ab.cu", "#b.cu", "!c.cu"]
PARTS = FOLDERS + FILES + ["*", "**", "*.cu", "a*", "?b*", "[ab]*", "[!a]*",
                           r"\#b.cu", r"\!c.cu"]
chance = random.Random(1)


def pattern():
    parts = chance.choices(PARTS, k=chance.choice([1, 1, 2, 3]))
    return (chance.choice(["", "", "", "!"]) + chance.choice(["", "", "/"])
            + "/".join(parts) + chance.choice(["", "", "/", "  "]))


def fill(folder, depth):
    folder.mkdir()
    for name in chance.sample(FILES, 2):
        (folder / name).touch()
    if depth == 0 or chance.random() < 0.2:
        end = chance.choice(["\n", "\r\n"])
        lines = [pattern() + end for _ in range(chance.randint(1, 5))]
        (folder / ".gitignore").write_bytes("".join(lines).encode())
    for name in chance.sample(FOLDERS, 2 if depth < 3 else 0):
        fill(folder / name, depth + 1)


for number in range(80):
    fill(Path(f"tree{number}"), 0)
