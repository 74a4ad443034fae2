"""Correct programs of any size. A new stamp keeps them out of the cache."""

TOP = """#include <cstdlib>
const int stamp = {};
__global__ void scale(float *values, int count) {{
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    values[i] *= stamp;
}}
"""
STEP = """\
  float *host{0} = (float *)malloc(count * sizeof(float)), *device{0};
  for (int i = 0; i < count; ++i)
    host{0}[i] = i + {0};
  cudaMalloc(&device{0}, count * sizeof(float));
  cudaMemcpy(device{0}, host{0}, count * sizeof(float), cudaMemcpyDefault);
  if (count > {0})
    scale<<<count / 256 + 1, 256>>>(device{0}, count);
  cudaFree(device{0});
  free(host{0});
"""
MAIN = "int main(int count, char **) {{\n{}}}\n"


def programs(folder, size, stamp):
    for number in range(size):
        (folder / str(number)).mkdir()
        (folder / str(number) / "main.cu").write_text(
            TOP.format(stamp) + MAIN.format(STEP.format(number)))


def step_function(number):
    return f"void step{number}(int count) {{\n{STEP.format(number)}}}\n"


def calls(size):
    return MAIN.format("".join(f"  step{n}(count);\n" for n in range(size)))


def functions(folder, size, stamp):
    (folder / "main.cu").write_text(
        TOP.format(stamp) + "".join(map(step_function, range(size)))
        + calls(size))


def files(folder, size, stamp):
    top = TOP.format(stamp).replace("__global__", "static __global__")
    (folder / "steps.h").write_text(
        "".join(f"void step{n}(int);\n" for n in range(size)))
    for number in range(size):
        (folder / f"step{number}.cu").write_text(top + step_function(number))
    (folder / "main.cu").write_text(
        top + '#include "steps.h"\n' + calls(size))


def lines(folder, size, stamp):
    steps = "".join(map(STEP.format, range(size // STEP.count("\n"))))
    (folder / "main.cu").write_text(TOP.format(stamp) + MAIN.format(steps))


ALL = [("programs", programs, 30), ("files in a program", files, 30),
       ("functions in a file", functions, 200),
       ("lines in a function", lines, 900)]
