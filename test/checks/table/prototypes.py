"""Holds the table of CUDA functions against a toolkit's prototypes.

    prototypes.py CudaFunctions.cpp TOOLKIT_INCLUDE_FOLDER
"""

import re
import subprocess
import sys
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

HEADERS = """cuda_runtime_api.h cuda.h cublas_v2.h cublasLt.h cublasXt.h
cufft.h curand.h cusparse.h cusolverDn.h""".split()
# These are installed apart from the toolkit, and checked if they are there.
OPTIONAL = {"nccl": "nccl.h", "cudnn": "cudnn.h", "npp": "npp.h",
            "nvjpeg": "nvjpeg.h", "nvrtc": "nvrtc.h"}
# What older toolkits had.
REMOVED = """cudaThreadExit cudaThreadSynchronize cudaBindTexture
cudaBindTexture2D cusparse[SDCZ]csrm[vm] cusparse[SDCZ]csr2csc
cusparse[SDCZ]dense2csr cusparse[SDCZ]csr2dense""".split()
# Templates and device functions, of which only the names are looked for.
ONLY_NAMED = {"thrust::": "thrust/*.h", "cub::Block": "cub/block/*.cuh",
              "cub::": "cub/device/*.cuh", "cuda::": "cuda/pipeline",
              "cooperative_groups::": "cooperative_groups/details/*.h",
              "__pipeline": "cuda_pipeline_primitives.h",
              "cudaLaunchKernelEx": "cuda_runtime.h",
              "nvcuda::wmma::": "crt/mma.h", "curand_": "curand_*.h",
              "atomic": "*atomic_functions.h", "__": "sm_32_intrinsics.h"}
PROTOTYPE = re.compile(r"\b((?:cu|nccl|npp|nv)\w+)\s*\(([^(){};]*)\)\s*;")
NAME = re.compile(r"(?m)^(?!\s*(?://|/?\*)).*?\b(\w+)(?:\(|$)")

INTEGER = r"(unsigned( int| char)?|int|size_t|u?int64_t)"
ADDRESS = r"(.*\*|CUdeviceptr)"
WRITABLE = r"(?!const [^*]*\* )" + ADDRESS
HANDLE = r"(cu\w+_t|CU[a-z]+)"
# What "type name" must look like, for each role.
FITS = {
    "_": ".*", "unknown": ".*",
    "out": rf"(void\*|{HANDLE}|size_t|struct \w+)\* \w+",
    "bytes": INTEGER + r" (\w*([sS]ize|[cC]ount|[bB]ytes)|width|N)",
    "count": INTEGER + " (n|rows|cols)",
    "height": INTEGER + " [hH]eight",
    "pitch": r"size_t\* p?[pP]itch",
    "free": ADDRESS + r" (\w*[pP]tr|p)",
    "dst": rf"{WRITABLE} (dst\w*|\w+Ptr|y|B)|const void\* symbol",
    "src": r"(const void\*|CUdeviceptr) (src\w*|symbol|\w+Ptr|x|A)",
    "dpitch": "size_t d?pitch", "spitch": "size_t spitch",
    "kind": "enum cudaMemcpyKind kind",
    "offset": "size_t offset",
    "value": rf"({INTEGER}|\w+Mode_t) (value|[fF]lags|mode)",
    "stream": r"(cudaStream_t|CUstream) \w+",
    "event": r"(cudaEvent_t|CUevent) \w+",
    "handle": r"(cu\w+Handle_t|curandGenerator_t) \w+",
    **dict.fromkeys(["read", "device", "host", "scalar"], ADDRESS + r" \w+"),
}


def read_rows(source):
    text = re.sub(r'"\s+"', "", re.sub(r"(?m)^\s*//.*", "", source))
    rows = re.findall(r'\{"([^"]*)",\s*"([^"]*)"\}', text)
    return [(names.split(), roles.partition("->")[0].split())
            for names, roles in rows]


def tidy(parameter):
    """Spells a parameter as `const float** name`."""
    parameter = re.sub(r"=.*|__restrict__", "", parameter).strip()
    parameter = re.sub(r"(\w+)\s*\[\w*\]$", r"*\1", parameter)
    parameter = re.sub(r"\s*\*(\s*const\b)?", "*", parameter)
    return " ".join(re.sub(r"\*+", r"\g<0> ", parameter).split())


def read_prototypes(folder, headers):
    """Returns each function's parameters, by its name without a version."""
    text = subprocess.run(
        ["clang-22", "-xc++", "-E", "-P", "-w", "-isystem", folder, "-"],
        input="".join(f"#include <{name}>\n" for name in headers),
        text=True, stdout=subprocess.PIPE, check=True).stdout
    return {re.sub(r"(_v\d)?(_64)?$", "", name):
            [tidy(p) for p in parameters.split(",") if " " in tidy(p)]
            for name, parameters in reversed(PROTOTYPE.findall(text))}


def misfits(roles, parameters):
    positional = [role for role in roles if "=" not in role]
    named = {name: role.split("=")[1] for role in roles if "=" in role
             for name in role.split("=")[0].split(",")}
    if len(positional) > len(parameters):
        yield f"{len(positional)} roles for {len(parameters)} parameters"
    for position, parameter in enumerate(parameters):
        role = (positional[position] if position < len(positional)
                else named.get(parameter.split()[-1]))
        role = role and re.match(r"\w+", role)[0]
        if role and not re.fullmatch(FITS[role], parameter):
            yield f"'{parameter}' cannot be '{role}'"
        if roles and role != "kind" and re.fullmatch(FITS["kind"], parameter):
            yield f"'{parameter}' should be 'kind'"


@cache
def names_in(folder, files):
    return {name for top in (folder, folder / "cccl")
            for file in top.glob(files)
            for name in NAME.findall(file.read_text(errors="replace"))}


def is_named(word, folder):
    """Whether a header of templates or device functions has the name."""
    files = next(glob for start, glob in ONLY_NAMED.items()
                 if word.startswith(start))
    wanted = word.replace("::wmma", "").split("::")[1] if "::" in word else word
    return any(fnmatchcase(name, wanted) for name in names_in(folder, files))


def main():
    rows = read_rows(Path(sys.argv[1]).read_text())
    folder = Path(sys.argv[2])
    present = {start: name for start, name in OPTIONAL.items()
               if (folder / name).exists()}
    absent = tuple(OPTIONAL.keys() - present.keys())
    left = read_prototypes(folder, HEADERS + list(present.values()))
    words = [(word, roles) for names, roles in rows for word in names]
    # As in the tool, an exact name comes before any glob.
    words.sort(key=lambda pair: bool(re.search(r"[*?[]", pair[0])))
    problems, checked = [], 0
    for word, roles in words:
        if word.startswith(tuple(ONLY_NAMED)):
            if not is_named(word, folder):
                problems.append(f"{word}: no header has it")
            continue
        matches = {name: left.pop(name) for name in list(left)
                   if fnmatchcase(name, word)}
        if not matches and word not in REMOVED and not word.startswith(absent):
            problems.append(f"{word}: matches no function that is not taken")
        for name, parameters in matches.items():
            checked += bool(roles)
            problems += [f"{name}: {text}"
                         for text in misfits(roles, parameters)]
    if problems:
        sys.exit("\n".join(problems))
    print(f"the roles of {checked} functions fit")


if __name__ == "__main__":
    main()
