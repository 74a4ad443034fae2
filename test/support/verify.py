"""Runs cuda-tidy and demands exactly the warnings that the sources label.

    verify.py --headers=toolkit|builtin... FILE-OR-FOLDER [cuda-tidy arguments]

A label names each warning on its line, or with `expect-next` on the line
below, and may quote part of the message:

    free(d); // expect: cuda-mismatched-free {{'d'}}, cuda-use-after-free

Labels are read from every file or folder among the arguments, and from the
files that those include with quotes.
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

LABEL = re.compile(r"//\s*expect(-next)?:(.*)")
ENTRY = re.compile(r"\s*([\w-]+)\s*(?:\{\{(.*?)\}\})?\s*(?:,|$)")
INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.M)
WARNING = re.compile(
    r"^(\S.*?):(\d+):\d+: (?:warning|error): (.*) \[([\w-]+)[^\]]*\]$", re.M)
HEADERS = {"--headers=toolkit": [],
           "--headers=builtin": ["--cuda-path=builtin"]}


class Report(NamedTuple):
    file: Path
    line: int
    check: str
    text: str

    def __str__(self):
        return f"{self.file}:{self.line}: [{self.check}] {self.text}"


def read_sources(arguments):
    """Returns the text of each file that may hold labels, by path."""
    pending = []
    for argument in arguments:
        if argument == "--":
            break
        if not argument.startswith("-"):
            pending += [Path(argument), *Path(argument).rglob("*")]
    sources = {}
    while pending:
        file = pending.pop().resolve()
        if file.is_file() and file not in sources:
            sources[file] = file.read_text(encoding="utf-8", errors="replace")
            pending += [file.parent / name
                        for name in INCLUDE.findall(sources[file])]
    return sources


def labels(file, text):
    for number, line in enumerate(text.split("\n"), 1):
        label = LABEL.search(line)
        if not label:
            continue
        if not label[2].strip() or ENTRY.sub("", label[2]):
            sys.exit(f"{file}:{number}: malformed label")
        for check, quoted in ENTRY.findall(label[2]):
            yield Report(file, number + bool(label[1]), check, quoted)


def compare(expected, output):
    """Returns one line for each difference."""
    seen = [Report(Path(file).resolve(), int(line), check, text)
            for file, line, text, check in WARNING.findall(output)]
    problems = []
    # The most particular label chooses first among the warnings of its line.
    for label in sorted(expected, key=lambda label: -len(label.text)):
        for warning in seen:
            if warning[:3] == label[:3] and label.text in warning.text:
                seen.remove(warning)
                break
        else:
            problems.append(f"missing: {label}")
    return problems + [f"unexpected: {warning}" for warning in seen]


def main():
    modes = [word for word in sys.argv[1:] if word in HEADERS]
    arguments = [word for word in sys.argv[1:] if word not in HEADERS]
    sources = read_sources(arguments)
    if not modes or not sources:
        sys.exit(__doc__)
    expected = [label for file, text in sources.items()
                for label in labels(file, text)]
    for mode in modes:
        command = ["cuda-tidy", *HEADERS[mode], *arguments]
        run = subprocess.run(command, capture_output=True, encoding="utf-8",
                             errors="replace")
        problems = compare(expected, run.stdout)
        if run.returncode != (1 if expected else 0):
            problems.append(f"exit status {run.returncode}")
        if problems:
            sys.exit("\n".join(["$ " + " ".join(command),
                                run.stdout + run.stderr, *problems]))
    print(run.stdout, end="")


if __name__ == "__main__":
    main()
