"""Deletes and corrupts the lines of fixtures, and analyses the results.

    corrupt.py FOLDER COUNT SEED FIXTURE...

Writes COUNT damaged copies to FOLDER, each in a folder of its own, or with a
COUNT of 0 one for each line and kind of damage. cuda-tidy must neither crash
nor hang on any, and must call each incomplete at most once.
"""

import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

TOKEN = re.compile(rb"\w+|<<<|>>>|\S")
JUNK = b"""( ) { } [ ] ; , * & <<< >>> :: " ' /* # ... auto template __global__
undeclared \0 \xff""".split()


def with_token(line, rng, change):
    tokens = list(TOKEN.finditer(line))
    token, other = rng.choice(tokens), rng.choice(tokens)
    return line[:token.start()] + change(token[0], other[0]) + line[token.end():]


DAMAGE = [
    lambda line, rng: b"",
    lambda line, rng: line + b"\n" + line,
    lambda line, rng: line[:rng.randrange(len(line))],
    lambda line, rng: with_token(line, rng, lambda old, other: b""),
    lambda line, rng: with_token(line, rng, lambda old, other: other),
    lambda line, rng: with_token(line, rng, lambda old, _: rng.choice(JUNK)),
    lambda line, rng: with_token(line, rng, lambda old, _: old + b"x"),
]


def main(folder, count, seed, *fixtures):
    rng = random.Random(int(seed))
    texts = {Path(name): [line.split(b"//")[0].rstrip()
                          for line in Path(name).read_bytes().splitlines()]
             for name in sorted(fixtures)}
    cases = [(path, number, damage) for path, lines in texts.items()
             for number, line in enumerate(lines) if line for damage in DAMAGE]
    if int(count):
        cases = rng.sample(cases, int(count))
    for index, (path, number, damage) in enumerate(cases):
        lines = texts[path].copy()
        lines[number] = damage(lines[number], rng)
        copy = Path(folder, f"{index}-line{number + 1}", path.name)
        copy.parent.mkdir(parents=True)
        copy.write_bytes(b"\n".join(lines) + b"\n")

    run = subprocess.run(["cuda-tidy", "--cuda-path=builtin", folder],
                         capture_output=True, text=True, errors="replace")
    gaps = re.findall(r"^(\S.*?):\d+:\d+: warning: (.*) \[cuda-incomplete-",
                      run.stdout, re.M)
    problems = [f"{file}: {text}" for file, text in gaps
                if re.search("^(parsing|analysing) this file", text)]
    problems += [f"{file}: incomplete {times} times" for file, times
                 in Counter(file for file, _ in gaps).items() if times > 1]
    if problems or run.returncode != 1:
        sys.exit("\n".join(problems) + run.stderr)
    print(f"{len(cases)} damaged files, {len(gaps)} incomplete, no crash")


if __name__ == "__main__":
    main(*sys.argv[1:])
