"""A lit format that makes two tests of each example: compile, and run.

A correct program verifies its own results, and must exit with 0 both plainly
and under compute-sanitizer. A faulty one must fail, in the way that its page
says. If its only fault is slowness, it must succeed and be slower than the
corrected program beside it.
"""

import re
import signal
import subprocess
import tempfile
from pathlib import Path

import lit.formats
import lit.Test

SANITIZER = ["compute-sanitizer", "--leak-check=full", "--error-exitcode=1"]
SLOW = {"cuda-copy-in-loop"}
UNCOMPILABLE = {"cuda-incomplete-analysis"}
LEAST_SLOWDOWN = 3
# These can disturb whoever else is using the GPU.
INTRUSIVE = re.compile(r"cudaDeviceReset|cudaMallocManaged|__managed__")


class Failure(Exception):
    pass


class Program:
    def __init__(self, source, symptom):
        self.source = source
        self.symptom = symptom
        text = source.read_text()
        labels = " ".join(re.findall(r"// expect-next:(.*)", text))
        self.checks = set(re.findall(r"cuda-[\w-]+", labels))
        self.faulty = bool(self.checks) or source.stem == "faulty"
        self.intrusive = bool(INTRUSIVE.search(text))


class Session:
    """Runs the commands of one test, and keeps their transcript."""

    def __init__(self, program, scratch, environment):
        self.program = program
        self.binary = str(Path(scratch, "program"))
        self.environment = environment
        self.transcript = ""

    def call(self, command, succeeds):
        """Returns the output. `succeeds` is None if either outcome will do."""
        run = subprocess.run(
            command, cwd=self.program.source.parent, env=self.environment,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
            errors="replace", timeout=300)
        output = run.stdout
        if run.returncode < 0:
            output += signal.strsignal(-run.returncode) + "\n"
        self.transcript += f"$ {' '.join(command)}\n{output}"
        if succeeds not in (None, run.returncode == 0):
            raise Failure(f"exit status {run.returncode}")
        return output

    def nvcc(self, source, *flags, succeeds=True):
        return self.call(["nvcc", "-std=c++17", *flags, source, "-o",
                          self.binary], succeeds)

    def milliseconds(self):
        return min(
            float(re.search(r"([\d.]+) ms", self.call([self.binary], True))[1])
            for _ in range(3))

    def expect_symptom(self, output):
        if self.program.symptom not in output:
            raise Failure(f"the page promises: {self.program.symptom}")

    def compile(self):
        compiles = self.program.checks != UNCOMPILABLE
        output = self.nvcc(self.program.source.name, "-c", succeeds=compiles)
        if not compiles:
            self.expect_symptom(output)

    def run(self):
        self.nvcc(self.program.source.name, "-arch=native")
        if not self.program.faulty:
            self.call([self.binary], True)
            self.call([*SANITIZER, self.binary], True)
        elif self.program.checks == SLOW:
            slow = self.milliseconds()
            self.nvcc("corrected.cu", "-arch=native")
            if slow < LEAST_SLOWDOWN * self.milliseconds():
                raise Failure(f"not {LEAST_SLOWDOWN} times as slow")
        else:
            output = self.call([self.binary], False)
            if self.program.symptom not in output:
                self.expect_symptom(self.call([*SANITIZER, self.binary], None))


def parallelism_group(test):
    return "gpu" if test.path_in_suite[-1] == "run" else None


class ProgramTests(lit.formats.TestFormat):
    def __init__(self, folders, symptoms):
        self.programs = {
            (folder.name, source.parent.name, source.stem):
                Program(source, symptoms.get(source.parent.name, ""))
            for folder in folders for source in sorted(folder.glob("*/*.cu"))}

    def getTestsInDirectory(self, suite, path_in_suite, lit_config, config):
        if path_in_suite:
            return
        for name, program in self.programs.items():
            yield lit.Test.Test(suite, (*name, "compile"), config)
            if program.checks != UNCOMPILABLE:
                yield lit.Test.Test(suite, (*name, "run"), config)

    def execute(self, test, lit_config):
        *name, step = test.path_in_suite
        program = self.programs[tuple(name)]
        needs = {"nvcc"}
        if step == "run":
            needs |= {"gpu", "exclusive"} if program.intrusive else {"gpu"}
        if lacking := needs - test.config.available_features:
            return lit.Test.UNSUPPORTED, f"needs {', '.join(sorted(lacking))}"
        with tempfile.TemporaryDirectory() as scratch:
            session = Session(program, scratch, test.config.environment)
            try:
                getattr(session, step)()
            except Failure as failure:
                return lit.Test.FAIL, f"{session.transcript}error: {failure}"
            return lit.Test.PASS, session.transcript
