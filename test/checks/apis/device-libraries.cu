// Library functions that device code gives a pointer to.

// REQUIRES: toolkit
// RUN: %verify-toolkit %t

#include <curand_kernel.h>
#include <mma.h>

__global__ void seed(curandState *states) { curand_init(1, threadIdx.x, 0, &states[threadIdx.x]); }

void seeds(curandState *&device) {
  curandState host[32];
  cudaMalloc(&device, sizeof(host));
  seed<<<1, 32>>>(device);
  seed<<<1, 32>>>(host); // expect: cuda-host-pointer-on-device
}

__global__ void tile(const float *in, float *out) {
  using namespace nvcuda::wmma;
  fragment<accumulator, 16, 16, 16, float> part;
  load_matrix_sync(part, in, 16, mem_row_major);
  store_matrix_sync(out, part, 16, mem_row_major);
}

void tiles(float *device) {
  float host[256] = {};
  tile<<<1, 32>>>(device, device);
  tile<<<1, 32>>>(host, device); // expect: cuda-host-pointer-on-device
  tile<<<1, 32>>>(device, host); // expect: cuda-host-pointer-on-device
}

// 256 bytes are no whole number of states.
void counted(curandState *&states) {
  cudaMalloc(&states, 256); // expect: cuda-size-mismatch
}
