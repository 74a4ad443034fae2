#!/usr/bin/env python3
"""Times cuda-tidy and clangd from an edit to its diagnostics, and watches
cuda-tidy's memory over many edits.

The two servers get the same edits in turn, so that both meet the same load.
clangd is at its quickest: no clang-tidy, no index, and no pause after an edit.
"""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from client import Client, codes, position, span

ROOT = Path(__file__).resolve().parents[2]
WARM_UP = 3

PART = """#include "parts.h"
__global__ void scale@(float *data, float factor, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    data[i] *= factor;
}
float part@(const float *input, int n) {
  size_t bytes = n * sizeof(float);
  float *result = (float *)malloc(bytes), *data;
  CHECK(cudaMalloc(&data, bytes));
  CHECK(cudaMemcpy(data, input, bytes, cudaMemcpyHostToDevice));
  for (int round = 0; round < 4; ++round)
    scale@<<<(n + 255) / 256, 256>>>(data, round + @, n);
  CHECK(cudaMemcpy(result, data, bytes, cudaMemcpyDeviceToHost));
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += result[i];
  CHECK(cudaFree(data));
  free(result);
  return sum;
}
"""
HEADER = """#pragma once
#include <cstdio>
#include <cstdlib>
#define CHECK(call) \\
  do { if (call != cudaSuccess) { puts(#call); exit(1); } } while (0)
"""
MAIN = """#include "parts.h"
int main(int argc, char **) {
  int n = argc * 1024;
  float *input = (float *)calloc(n, sizeof(float));
@  free(input);
}
"""
THRUST = """#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
struct Square {
  __host__ __device__ float operator()(float x) const { return x * x; }
};
int main() {
  thrust::device_vector<float> values(1024);
  thrust::sequence(values.begin(), values.end());
  thrust::transform(values.begin(), values.end(), values.begin(), Square());
  thrust::sort(values.begin(), values.end());
  thrust::host_vector<float> result = values;
  printf("%f\\n", thrust::reduce(values.begin(), values.end()) + result[0]);
}
"""


def program(size):
    """The files of a program whose main calls into each of the others."""
    parts = [str(i) for i in range(1, size)]
    return {
        "parts.h": HEADER + "".join(
            f"float part{i}(const float *, int);\n" for i in parts),
        "main.cu": MAIN.replace("@", "".join(
            f'  printf("%f\\n", part{i}(input, n));\n' for i in parts)),
        **{f"part{i}.cu": PART.replace("@", i) for i in parts}}


def small():
    files = program(2)
    return {"parts.h": files["parts.h"],
            "main.cu": files["part1.cu"] + files["main.cu"].split("\n", 1)[1]}


def edit(editor, name, number):
    """Rewrites a last line, which is faulty every other time, and waits."""
    release = "delete p" if number % 2 else "cudaFree(p)"
    line = f"void edited() {{ char *p; cudaMalloc(&p, {number}); {release}; }}"
    text = editor.texts[name]
    kept = text.rindex("\n") + 1
    change = {"text": line, "range": {"start": position(text, kept),
                                      "end": position(text, len(text))}}
    editor.texts[name] = text[:kept] + line
    start = time.perf_counter()
    editor.change(name, change, wantDiagnostics=True)
    found = editor.diagnostics(name)
    return time.perf_counter() - start, [
        d for d in found if d["range"]["start"]["line"] == text.count("\n")]


def proc_files(editor, name):
    return [(folder / name).read_text() for folder in
            [Path(f"/proc/{editor.process.pid}"), *editor.workers()]]


def megabytes(editor):
    """What the server and its workers hold, counting shared pages once."""
    return sum(int(re.search(r"Pss:\s*(\d+)", text)[1])
               for text in proc_files(editor, "smaps_rollup")) / 1024


def ticks(editor):
    """The CPU time of the server and its workers, living or ended."""
    return sum(int(field) for text in proc_files(editor, "stat")
               for field in text.rpartition(")")[2].split()[11:15])


def start(command, path):
    editor = Client(command, path.parent, stderr=subprocess.DEVNULL)
    editor.initialize()
    editor.open(path.name, path.read_text() + "\n")
    return editor, editor.diagnostics(path.name)


def measure(title, path, options, scratch):
    (scratch / "clangd").mkdir(exist_ok=True)
    (scratch / "clangd/compile_commands.json").write_text(json.dumps([{
        "directory": str(path.parent), "file": path.name,
        "arguments": ["clang++", "--cuda-host-only", *options.flags,
                      "--cuda-path=" + options.cuda_path, "-isystem",
                      options.cuda_path + "/include/cccl", "-c", path.name]}]))
    ours, _ = start(
        [options.program, "--lsp", f"--cache-dir={scratch}/cache",
         "--cuda-path=" + options.cuda_path, "--", *options.flags], path)
    clangd, found = start(
        [options.clangd, f"--compile-commands-dir={scratch}/clangd",
         "--clang-tidy=false", "--background-index=false",
         "--pch-storage=memory"], path)
    errors = [d["message"] for d in found if d["severity"] == 1]
    assert not errors, f"clangd cannot parse {path}: {errors}"

    def edit_ours(number):
        seconds, found = edit(ours, path.name, number)
        assert codes(found) == ["cuda-mismatched-free"] * (number % 2), found
        # Hints wait for the analysis of the whole program.
        start = time.perf_counter()
        ours.hints(path.name, span("", ""))
        ours.unread.clear()
        return seconds, seconds + time.perf_counter() - start

    def edit_both(numbers):
        return [(*edit_ours(n), edit(clangd, path.name, n)[0])
                for n in numbers]

    edit_both(range(1, WARM_UP + 1))
    before = ticks(ours), ticks(clangd)
    times = edit_both(range(WARM_UP + 1, WARM_UP + options.edits + 1))
    cpu = (ticks(ours) - before[0]) / (ticks(clangd) - before[1])
    mine, whole, theirs = map(statistics.median, zip(*times))
    clangd.stop()
    memory = [megabytes(ours)]
    for number in range(options.memory_edits):
        edit_ours(WARM_UP + options.edits + 1 + number)
        if (number + 1) % (options.memory_edits // 4) == 0:
            memory.append(megabytes(ours))
    ours.stop()
    print(f"| {title} | {mine * 1000:.1f} | {theirs * 1000:.1f} | "
          f"{mine / theirs:.2f} | {cpu:.2f} | {whole * 1000:.1f} | "
          f"{', '.join(f'{m:.0f}' for m in memory)} |", flush=True)


def main():
    cases = {"small": (small(), "main.cu"),
             "thrust": ({"main.cu": THRUST}, "main.cu"),
             "program": (program(100), "part50.cu"),
             "program-main": (program(100), "main.cu")}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", default=cases, metavar="INPUT",
                        help=f"a CUDA file, or one of: {', '.join(cases)}")
    parser.add_argument("--program", default=ROOT / "build/bin/cuda-tidy")
    parser.add_argument("--clangd", default="clangd-22")
    parser.add_argument("--cuda-path", default="/usr/local/cuda")
    parser.add_argument("--flag", action="append", default=[], dest="flags")
    parser.add_argument("--edits", type=int, default=40)
    parser.add_argument("--memory-edits", type=int, default=1000)
    options = parser.parse_args()

    print("| Input | cuda-tidy, ms | clangd, ms | Ratio | CPU ratio "
          "| Whole program, ms | MB, by quarter |\n" + "|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        for title in options.inputs:
            path = Path(title).resolve()
            if title in cases:
                files, name = cases[title]
                path = scratch / title / name
                path.parent.mkdir(parents=True)
                for name, text in files.items():
                    path.with_name(name).write_text(text)
            measure(title, path, options, scratch)


if __name__ == "__main__":
    main()
