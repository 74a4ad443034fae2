// A kernel is given the address of a device pointer, cast to hide it.

// XFAIL: *
// RUN: %verify-builtin %t

__global__ void fill(float *out) { out[threadIdx.x] = 1; }
void launch(float *&d) {
  cudaMalloc(&d, 64);
  fill<<<1, 16>>>((float *)&d); // expect: cuda-indirection
}
