"""The suite that proves the examples on a GPU. It needs no build of the tool.

    lit test/gpu [--param build=DIR] [--param exclusive=yes]

docs/testing.md describes it.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

here = Path(__file__).resolve().parent
sys.path += [str(here), str(here.parent / "support")]

import pages  # noqa: E402
import programs  # noqa: E402

config = globals()["config"]
params = globals()["lit_config"].params
build = Path(params.get("build", here.parents[1] / "build")).resolve()
output = build / "test" / "gpu"

shutil.rmtree(output / "checks", ignore_errors=True)
pages.write_examples(output / "checks")

config.name = "gpu"
config.test_source_root = str(here)
config.test_exec_root = str(output)
config.test_format = programs.ProgramTests(
    [output / "checks", pages.DOCS / "examples", here / "fixes"],
    {page.check: page.symptom for page in pages.read_pages()})

path = os.pathsep.join([os.environ["PATH"], "/usr/local/cuda/bin"])
config.environment["PATH"] = path
if shutil.which("nvcc", path=path):
    config.available_features.add("nvcc")
if shutil.which("nvidia-smi") and b"GPU 0" in subprocess.run(
        ["nvidia-smi", "--list-gpus"], capture_output=True).stdout:
    config.available_features.add("gpu")
if params.get("exclusive") == "yes":
    config.available_features.add("exclusive")

# Programs take turns on the GPU, since some of them time themselves.
config.parallelism_group = programs.parallelism_group
globals()["lit_config"].parallelism_groups["gpu"] = 1
