"""The lit suite for every folder of test/ but unit/ and gpu/.

    lit test/PART [--param build=DIR]

docs/testing.md lists the substitutions and features.
"""

import atexit
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import lit.formats

config = globals()["config"]
params = globals()["lit_config"].params

tests = Path(__file__).resolve().parent
root = tests.parent
build = Path(params.get("build", root / "build")).resolve()
llvm_tools = params.get("llvm_tools", "/usr/lib/llvm-22/bin")

config.name = "cuda-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs", "gpu", "node_modules", "unit"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test" / "lit")

# One cache for the run, so that tests share precompiled headers but never see
# what an earlier build or the user left behind.
cache = tempfile.mkdtemp(prefix="cuda-tidy-test-")
atexit.register(shutil.rmtree, cache, ignore_errors=True)
config.environment["XDG_CACHE_HOME"] = cache

path = [str(build / "bin"), llvm_tools, os.environ["PATH"]]
nvcc = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc")
if nvcc:
    config.available_features.add("toolkit")
    path.append(os.path.dirname(nvcc))
    # This nvcc may be a script or a link, so it is asked where it lives.
    steps = subprocess.run([nvcc, "--dryrun", "-E", "-x", "cu", os.devnull],
                           capture_output=True, text=True, check=True).stderr
    home = Path(re.findall(r"_HERE_=(.*)", steps)[0]).resolve().parent
    config.substitutions.append(("%toolkit", str(home)))
config.environment["PATH"] = os.pathsep.join(path)

verify = f"{sys.executable} {tests}/support/verify.py"
toolkit, builtin = "--headers=toolkit", "--headers=builtin"
config.substitutions += [
    ("%verify-toolkit", f"{verify} {toolkit}"),
    ("%verify-builtin", f"{verify} {builtin}"),
    ("%verify", f"{verify} {toolkit if nvcc else ''} {builtin}"),
    ("%exits", f"{tests}/support/exits"),
    ("%python", sys.executable),
    ("%root", str(root)),
    ("%build", str(build)),
]
