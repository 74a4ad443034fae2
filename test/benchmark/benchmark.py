#!/usr/bin/env python3
"""Times cuda-tidy on a tree against clang-tidy and a bare Clang parse.

docs/performance.md gives the method. The tree is only read.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import shapes

TIDY_CHECKS = "-*,bugprone-*,clang-analyzer-*"


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: int  # Of the largest process.
    status: int


class Unit(NamedTuple):
    language: str
    file: str
    flags: list


def measure(command, text=b"", cores=None):
    """Runs a command, and counts its child processes too."""
    with tempfile.TemporaryFile() as source:
        source.write(text)
        source.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdin=source, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            preexec_fn=cores and (lambda: os.sched_setaffinity(0, cores)))
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start,
                usage.ru_maxrss >> 10, process.returncode)


def tool(cache, *words, **how):
    command = [options.build / "bin/cuda-tidy", f"--cache-dir={cache}",
               f"--cuda-path={options.cuda_path}", "--exit-zero", *words]
    cost = measure(command, **how)
    if cost.status != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return cost


def median(run, times):
    return sorted(run() for _ in range(times))[times // 2]


def plan():
    lines = subprocess.run(
        [options.build / "bin/cuda-tidy-probe", "plan", options.tree],
        check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    rows = [line.split("\t") for line in lines]
    return [Unit(row[0], row[1], row[2:]) for row in rows
            if os.path.exists(row[1])]


def sample(units, size):
    """Evenly spaced from a seeded start, so that each folder has its share."""
    size = min(size, len(units))
    start = random.Random(options.seed).random()
    return [units[int((start + i) * len(units) / size)] for i in range(size)]


def clang_flags(unit):
    include = options.cuda_path / "include"
    flags = ["-x", unit.language, "-w", "-ferror-limit=0", *unit.flags,
             f"-isystem{include}", f"-isystem{include}/cccl"]
    if unit.language == "cuda":
        flags += ["--cuda-host-only", "-nocudalib", "-fgpu-rdc",
                  f"--cuda-path={options.cuda_path}"]
    return flags


def bare_parse(unit):
    return measure(["clang-22", "-fsyntax-only", *clang_flags(unit),
                    unit.file])


def clang_tidy(unit):
    return measure(["clang-tidy-22", "--quiet", "--config={}",
                    f"--checks={TIDY_CHECKS}", unit.file, "--",
                    *clang_flags(unit)])


def row(name, cost, *ratios):
    print(f"{name:32}{cost.cpu:9.3f} s{cost.megabytes:6} MB  "
          + ", ".join(ratios), flush=True)


def whole_tree_baseline(name, costs, count):
    times = [cost.cpu for cost in costs]
    total = statistics.mean(times) * count
    spread = statistics.stdev(times) if times[1:] else 0
    error = spread * count * (1 / len(times) - 1 / count) ** 0.5
    row(name, Cost(total, 0, max(cost.megabytes for cost in costs), 0),
        f"±{error / total:.0%} from {len(times)} files",
        f"{sum(cost.status != 0 for cost in costs)} with errors")
    return total


def edited(name, cache, units, bare):
    """Each file gains a function, so its program has to be analysed again."""
    costs, ratios = [], []
    for unit in units:
        text = Path(unit.file).read_bytes() + b"\nvoid edited(void) {}\n"
        costs.append(median(lambda: tool(
            cache, f"--stdin-filename={unit.file}", text=text), 3))
        ratios.append((bare.get(unit.file) or bare_parse(unit)).cpu
                      / costs[-1].cpu)
    if costs:
        row(name, statistics.median_low(costs),
            f"{statistics.median(ratios):.1f}x a bare parse (the median of "
            f"{len(ratios)} files, from {min(ratios):.1f}x "
            f"to {max(ratios):.1f}x)")


def against_clang(cache):
    units = plan()
    chosen = sample(units, options.sample)
    print(f"{options.tree}: {len(units)} files to parse")
    cold = tool(cache, options.tree)
    warm = median(lambda: tool(cache, options.tree), 5)
    parses = {unit.file: bare_parse(unit) for unit in chosen}
    bare = whole_tree_baseline("clang -fsyntax-only", parses.values(),
                               len(units))
    tidy = whole_tree_baseline("clang-tidy", list(map(clang_tidy, chosen)),
                               len(units))
    for name, cost in ("empty cache", cold), ("nothing changed", warm):
        row(f"Whole tree, {name}", cost, f"{tidy / cost.cpu:.1f}x clang-tidy",
            f"{bare / cost.cpu:.1f}x a bare parse")
    thrust = [unit for unit in units if unit.language == "cuda"
              and b"<thrust/" in Path(unit.file).read_bytes()]
    edited("One edited file", cache,
           [unit for unit in chosen
            if unit.language == "cuda" and unit not in thrust], parses)
    edited("One edited file, with Thrust", cache, sample(thrust, 3), parses)


def two_cores(scratch):
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        sys.exit("this needs two cores")
    one, two = (tool(f"{scratch}/{count}", options.tree, cores=cores[:count])
                for count in (1, 2))
    print(f"Two cores against one: {one.wall / two.wall:.2f}x in wall time "
          f"({one.wall:.2f} s and {two.wall:.2f} s)")


def scaling(scratch):
    def cost_of(write, size):
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            write(Path(folder), size, next(stamps))
            return tool(f"{scratch}/cache", folder)

    stamps = iter(range(1000))
    for name, write, size in shapes.ALL:
        small, large = (median(lambda: cost_of(write, size * factor), 3)
                        for factor in (1, 10))
        row(f"{size * 10} {name}", large,
            f"{large.cpu / small.cpu:.1f}x the time of {size}")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("tree", nargs="?", default=".")
parser.add_argument("--only", choices=["clang", "cores", "scaling"],
                    help="one part; 'cores' needs an idle machine")
parser.add_argument("--sample", type=int, default=20,
                    help="how many files clang and clang-tidy are run on")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--cuda-path", type=Path, default="/usr/local/cuda")
parser.add_argument("--build", type=Path,
                    default=Path(__file__).resolve().parents[2] / "build")
options = parser.parse_args()
for part, run in [("clang", against_clang), ("cores", two_cores),
                  ("scaling", scaling)]:
    if options.only in (None, part):
        with tempfile.TemporaryDirectory() as scratch:
            run(scratch)
