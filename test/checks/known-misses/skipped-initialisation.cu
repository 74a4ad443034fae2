// A pointer that is unset on only some paths is not reported.

// XFAIL: *
// RUN: %verify-builtin %t

int main(int count, char **) {
  float *d;
  if (count > 1)
    cudaMalloc(&d, 64);
  cudaFree(d); // expect: cuda-unallocated-pointer
}
