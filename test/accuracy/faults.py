"""The faults that can be planted in a source file, each as one edit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.S
)
OPPOSITE = {
    "cudaMemcpyHostToDevice": "cudaMemcpyDeviceToHost",
    "cudaMemcpyDeviceToHost": "cudaMemcpyHostToDevice",
}
# The checks that may report each kind of fault.
KINDS = {
    "swapped kind": {"cuda-copy-direction"},
    "free for cudaFree": {"cuda-mismatched-free"},
    "double free": {"cuda-use-after-free"},
    "host write": {"cuda-device-pointer-on-host"},
    "sizeof of the pointer": {"cuda-sizeof-pointer", "cuda-size-mismatch"},
    "host twin in a launch": {"cuda-host-pointer-on-device"},
}


@dataclass(frozen=True)
class Edit:
    kind: str
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Call:
    start: int
    end: int
    arguments: list[tuple[int, str]]  # Each with its offset.


def calls(code: str, opening: str) -> Iterator[Call]:
    for match in re.finditer(opening + r"\s*\(", code):
        depth, begin, arguments = 0, match.end(), []
        for at in range(begin, len(code)):
            if depth == 0 and code[at] in ",)":
                text = code[begin:at]
                arguments.append((at - len(text.lstrip()), text.strip()))
                begin = at + 1
            depth += (code[at] in "([{") - (code[at] in ")]}")
            if depth < 0:
                yield Call(match.start(), at + 1, arguments)
                break


def uncast(text: str) -> str:
    return re.sub(r"^\([\w\s:]+\*[\s*]*\)\s*", "", text)


def in_frees(code: str) -> Iterator[Edit]:
    for call in calls(code, r"\bcudaFree"):
        whole, pointer = code[call.start:call.end], call.arguments[0][1]
        if pointer not in ("0", "NULL", "nullptr") and "++" not in pointer:
            freed = f"(__builtin_free((void *)({pointer})), cudaSuccess)"
            yield Edit("free for cudaFree", call.start, call.end, freed)
            yield Edit("double free", call.start, call.end, f"({whole}, {whole})")


def in_launches(code: str, copy: Call, device: str, host: str) -> Iterator[Edit]:
    """Looks in the rest of the function that makes the copy."""
    reachable = rf"cuda(MallocHost|Host[AR]|MallocManaged)[^;]*\b{host}\b"
    if not host.isidentifier() or re.search(reachable, code):
        return
    for launch in calls(code[copy.end:].split("\n}")[0], r">>\s?>"):
        for offset, text in launch.arguments:
            if text == device:
                at = copy.end + offset
                twin = f"(__typeof__({device})){host}"
                yield Edit("host twin in a launch", at, at + len(text), twin)


def in_copies(code: str) -> Iterator[Edit]:
    for call in calls(code, r"\bcudaMemcpy(?:Async)?"):
        if len(call.arguments) < 4 or call.arguments[3][1] not in OPPOSITE:
            continue
        (_, to), (_, source), (size_at, size), (at, kind) = call.arguments[:4]
        yield Edit("swapped kind", at, at + len(kind), OPPOSITE[kind])
        uploads = kind.endswith("Device")
        device = uncast(to if uploads else source)
        whole = code[call.start:call.end]
        written = f"(*(char *)({device}) = 0, {whole})"
        yield Edit("host write", call.start, call.end, written)
        unit = re.search(r"sizeof\s*\([\w\s:]+\)", size)
        if unit and re.fullmatch(r"\w[\w.]*(->[\w.]+)*", device):
            yield Edit("sizeof of the pointer", size_at + unit.start(),
                       size_at + unit.end(), f"sizeof({device})")
        if uploads:
            yield from in_launches(code, call, device, uncast(source))


def possible_faults(source: str) -> list[Edit]:
    code = NOT_CODE.sub(lambda m: re.sub(r"[^\n]", " ", m[0]), source)
    # What a macro's body does is reported where the macro is used.
    code = re.sub(r"(?m)^[ \t]*#[ \t]*define(.*\\\r?\n)*.*",
                  lambda m: " " * len(m[0]), code)
    return [*in_frees(code), *in_copies(code)]
