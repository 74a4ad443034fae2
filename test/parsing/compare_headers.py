"""Holds the built-in headers against a toolkit's.

    compare_headers.py BUILTIN_FOLDER TOOLKIT_INCLUDE_FOLDER

Names of parameters are compared in Clang's dumps of both. Types and values
become assertions, which Clang checks against the toolkit.
"""

import re
import subprocess
import sys
from collections import defaultdict

HEADERS = """cuda_runtime.h cuda.h cuda_profiler_api.h cuComplex.h cublas_v2.h
cublasLt.h cufft.h curand_kernel.h""".split()
SOURCE = "".join(f"#include <{name}>\n" for name in HEADERS)

# What toolkits had up to version 12, and the built-in headers keep.
REMOVED_FIELDS = """clockRate computeMode cooperativeMultiDeviceLaunch
deviceOverlap kernelExecTimeoutEnabled maxTexture1DLinear memoryClockRate
singleToDoublePrecisionPerfRatio""".split()
REMOVED_OVERLOADS = [
    ("cudaMemPrefetchAsync", ("devPtr", "count", "dstDevice", "stream")),
    ("cudaMemAdvise", ("devPtr", "count", "advice", "device")),
    ("cuCtxCreate_v4", ("pctx", "flags", "dev")),
]
# The built-in headers leave out fields of these, or their fields' types.
ABRIDGED = """cudaDeviceProp cudaFuncAttributes cudaResourceDesc
CUctxCreateParams_st""".split()
OURS = re.compile(r"(make_)?cu|CU|dim3|(make_)?u?(char|short|int|long|float"
                  r"|double|longlong)[1-4]$")
NODE = re.compile(r"([|` ]*)-(\w+) .*?(?:(\w+)(?: '([^']*)'.*| definition))?$")


def clang(folder, source, *options):
    command = ["clang-22", "-xc++", "-fsyntax-only", "-w", "-ferror-limit=0",
               "-D__CUDACC__", "-D__COMMON_FUNCTIONS_H__",
               "-D__DEVICE_FUNCTIONS_H__", "-D__host__=", "-D__device__=",
               "-isystem", folder, *options, "-"]
    return subprocess.run(command, input=source, text=True,
                          capture_output=True)


class Declarations:
    def __init__(self, folder):
        self.functions = defaultdict(list)  # name: [(type, [parameter])]
        self.enumerators, self.fields = [], []
        dump = clang(folder, SOURCE, "-Xclang", "-ast-dump").stdout
        path = []
        for line in dump.splitlines():
            if node := NODE.match(line):
                depth, kind, name, type_ = node.groups()
                del path[len(depth) // 2:]
                path.append((kind, name))
                if name and ("NamespaceDecl", None) not in path:
                    self.add(path, type_)

    def add(self, path, type_):
        kind, name = path[-1]
        owner_kind, owner = path[-2] if len(path) > 1 else (None, None)
        if kind == "FunctionDecl" and OURS.match(name):
            self.functions[name].append((type_, []))
        elif kind == "ParmVarDecl" and owner in self.functions:
            self.functions[owner][-1][1].append(name)
        elif kind == "EnumConstantDecl" and OURS.match(name):
            self.enumerators.append(name)
        elif kind == "FieldDecl" and owner and OURS.match(owner):
            self.fields.append((owner, name, type_))


def values(folder, expressions):
    """Has Clang evaluate integer expressions, by way of its messages."""
    source = SOURCE + "template <long> struct V;\n" + "".join(
        f"V<__builtin_constant_p(0) ? (long)({text}) : 0> v{index};\n"
        for index, text in enumerate(expressions))
    first = SOURCE.count("\n") + 2
    found = re.findall(r"<stdin>:(\d+):\d+: error: .*'V<(-?\d+)>'",
                       clang(folder, source).stderr)
    return {expressions[int(line) - first]: value for line, value in found}


def main(builtin, toolkit):
    ours, theirs = Declarations(builtin), Declarations(toolkit)
    problems, assertions, functions = [], [], 0
    for name, overloads in ours.functions.items():
        for type_, parameters in overloads:
            if (name, tuple(parameters)) in REMOVED_OVERLOADS:
                continue
            functions += 1
            known = [names for _, names in theirs.functions[name]]
            if parameters not in known:
                problems.append(f"{name}: {parameters} is not in {known}")
            type_ = re.sub(r"\bT\b", "int", type_)
            type_ = re.sub(r"\w+Types(?: &&)?\.\.\.", "", type_).replace(", )", ")")
            name += "<int>" * (type_ == "cudaChannelFormatDesc ()")
            assertions.append(f"(void)static_cast<Same<{type_}> *>({name});")

    fields = [field for field in ours.fields
              if field[1] not in REMOVED_FIELDS and "unnamed" not in field[2]
              and field[0] != "CUctxCreateParams_st"]
    assertions += [
        f"static_assert(__is_same(decltype({owner}::{name}), {type_}));"
        for owner, name, type_ in fields]
    source = (SOURCE + "template <class T> using Same = T;\nvoid check() {\n"
              + "\n".join(assertions) + "}\n")
    problems += re.findall(r"<stdin>.*error.*\n.*",
                           clang(toolkit, source).stderr)

    macros = re.findall(r"#define ((?:cuda|CU_)\w+) ",
                        clang(builtin, SOURCE, "-E", "-dM").stdout)
    constants = ours.enumerators + macros
    layouts = sorted({
        text for owner, name, _ in fields if owner not in ABRIDGED
        for text in (f"sizeof({owner})", f"alignof({owner})",
                     f"__builtin_offsetof({owner}, {name})")})
    expected = values(toolkit, constants + layouts)
    actual = values(builtin, constants + layouts)
    problems += [
        f"{text} is {actual.get(text)}, not {expected.get(text)}"
        for text in constants + layouts
        if text not in actual or actual[text] != expected.get(text)]

    if problems:
        sys.exit("\n".join(problems))
    print(f"{functions} functions, {len(constants)} constants and "
          f"{len(fields)} fields agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
