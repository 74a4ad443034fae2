"""Prints labelled programs that do the same things in many disguises.

    programs.py SEED COUNT

Each program moves some arrays to the device and back. It is printed twice:
as it should be, and with one planted fault.
"""

import random
import sys

ALLOCATE = "CHECK(cudaMalloc((void **)&{d}, {n} * sizeof({T})));"
UPLOAD = "CHECK(cudaMemcpy({d}, {h}, {n} * sizeof({T}), Up));"
STEPS = {
    "obtain": "{h} = new {T}[{n}];",
    "fill": "for (int i = 0; i < {n}; ++i) {h}[i] = i;",
    "allocate": ALLOCATE,
    "upload": UPLOAD,
    "launch": "twice<<<({n} + 63) / 64, 64>>>({d}, {n});",
    "download": "CHECK(cudaMemcpy({h}, {d}, {n} * sizeof({T}), Down));",
    "read": "total += {h}[0];",
    "free": "CHECK(cudaFree({d}));",
    "delete": "delete[] {h};",
}
# The check, the step at which it reports, and the steps that are changed.
FAULTS = [
    ("copy-direction", "upload", {"upload": UPLOAD.replace("Up", "Down")}),
    ("indirection", "upload", {"upload": UPLOAD.replace("{d}", "&{d}")}),
    ("sizeof-pointer", "upload", {"upload": UPLOAD.replace("{T}", "{h}")}),
    ("size-mismatch", "upload",
     {"upload": UPLOAD.replace(" * sizeof({T})", "")}),
    ("memset-value", "upload",
     {"upload": "cudaMemset({d}, 1000, {n} * sizeof({T}));"}),
    ("host-pointer-on-device", "launch",
     {"launch": "twice<<<1, 64>>>({h}, {n});"}),
    ("device-pointer-on-host", "read", {"read": "total += {d}[0];"}),
    ("mismatched-free", "free", {"free": "free({d});"}),
    ("use-after-free", "delete", {"delete": "cudaFree({d}); delete[] {h};"}),
    ("lost-allocation", "allocate", {"free": "(void){d};"}),
    ("missing-sync", "read",
     {"obtain": "CHECK(cudaMallocHost(&{h}, {n} * sizeof({T})));",
      "download": "cudaMemcpyAsync({h}, {d}, {n} * sizeof({T}), Down);",
      "delete": "cudaFreeHost({h});"}),
]
NAMES = "d_data h_data device host gpu cpu first second p q in out".split()
NOISE = ["for (int k = 0; k < 1000; ++k) total += k;",
         "if (total > 3) puts(\"large\");",
         "switch (rand()) { case 1: total = 0; break; default: ++total; }"]
PROLOGUE = """\
#define CHECK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)
constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
double total;
template <typename T> __global__ void twice(T *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] *= 2;
}"""


class Program:
    def __init__(self, seed, fault):
        self.random = random.Random(seed)
        self.helpers, self.body = [], []
        names = self.random.sample(NAMES, 6)
        # Work on a second array might be the wait that the fault leaves out.
        alone = fault and fault[0] == "missing-sync"
        arrays = [self.array(names.pop(), names.pop(), None if i else fault)
                  for i in range(1 if alone else self.random.randint(1, 3))]
        while arrays := [steps for steps in arrays if steps]:
            self.body.append(self.random.choice(arrays).pop(0))
            if self.random.random() < 0.1:
                self.body.append(self.random.choice(NOISE))

    def array(self, device, host, fault):
        """Declares two pointers, and returns the steps that use them."""
        type_ = self.random.choice(["int", "float", "short"])
        where = {"T": type_, "n": self.random.choice(["n", "100", "(2 * n)"]),
                 "d": self.declare(device, type_),
                 "h": self.declare(host, type_)}
        check, place, changes = fault or (None, None, {})
        return [self.disguise(text + (f" // expect: cuda-{check}"
                                      if step == place else ""), where)
                for step, text in (STEPS | changes).items()]

    def declare(self, name, type_):
        declaration, use = self.random.choice([
            ("{T} *{p};", "{p}"), ("{T} *{p} = nullptr;", "{p}"),
            ("{T} *{p}[3];", "{p}[1]"),
            ("struct {{ int tag; {T} *data; }} {p};", "{p}.data"),
            ("{T} *{p}Slot, **{p} = &{p}Slot;", "{p}[0]")])
        self.body.append(declaration.format(T=type_, p=name))
        return use.format(p=name)

    def disguise(self, step, where, depth=0):
        """Returns the step, or a call of something that takes it."""
        style = self.random.choice(["inline", "function", "method", "lambda"])
        if style == "inline" or depth == 3:
            return step.format(**where)
        inner = dict(zip("dh", self.random.sample(NAMES, 2)),
                     T=where["T"], n="count")
        parameters, arguments = ["int count"], [where["n"]]
        for key in "dh":
            changes = f"&{{{key}}}" in step or f"{{{key}}} =" in step
            passing = self.random.choice(["*&", "**"] + ["*"] * (not changes))
            parameters.append(f"{where['T']} {passing}{inner[key]}")
            arguments.append("&" * (passing == "**") + where[key])
            if passing == "**":
                inner[key] = f"(*{inner[key]})"
        code = (f"({', '.join(parameters)}) {{\n"
                f"{self.disguise(step, inner, depth + 1)}\n}}")
        call, name = f"({', '.join(arguments)});", f"step{len(self.helpers)}"
        if style == "lambda":
            return f"[]{code}{call}"
        if style == "method":
            self.helpers.append(f"struct {name} {{ void run{code} }};")
            return f"{name}().run{call}"
        self.helpers.append(f"void {name}{code}")
        return name + call

    def __str__(self):
        return "\n".join([*self.helpers, "void run(int n) {", *self.body, "}"])


def main():
    first, count = map(int, sys.argv[1:])
    print(PROLOGUE)
    for seed in range(first, first + count):
        planted = FAULTS[seed % len(FAULTS)]
        for name, fault in ("right", None), ("wrong", planted):
            print(f"namespace {name}{seed} {{\n{Program(seed, fault)}\n}}")


if __name__ == "__main__":
    main()
