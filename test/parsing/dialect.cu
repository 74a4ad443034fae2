%%writefile dialect.cu
// What nvcc accepts and Clang does not. The last line shows that main was read to its end.
// RUN: %verify %s
#include <algorithm>
#include <iostream>
using namespace std;

#if !defined(__NVCC__) || !defined(__CUDACC__) || __CUDACC_VER_MAJOR__ < 12 || defined(__CUDA_ARCH__)
__global__ void unexpected() { this is not code; }
#endif

struct Counter {
  __device__ Counter() : value(1) {}
  int value;
};

int onHost(int);
__device__ int onDevice(int x) { return onHost(x); }

__device__ float lane(float x) {
  __shared__ Counter counters[32];
  auto twice = [] __device__(float y) { return 2 * y; };
  asm volatile("add.f32 %0, %0, %1;" : "+f"(x) : "f"(1.0f));
  return twice(x) + counters[0].value;
}

__global__ void __launch_bounds__(128) parent(float *data, int n);

template <class T> __global__ void child(T *data) {
  register int i = min(threadIdx.x, 31) + max(1.0f, 2.0);
  __stcs(data + i, __ldg(data) + __expf(rsqrtf(2)) + __shfl_down_sync(~0u, *data, 1));
  atomicAdd(data, isfinite(*data) ? clock() : clock64());
  __syncthreads();
}

__global__ void parent(float *data, int n) {
  float narrowed[] = {n, lane(n)};
  dim3 where = blockIdx;
  child<<<where.x, warpSize>>>(data);
  printf("%f", narrowed[0]);
  assert(n > 0);
}

int main() {
  float *device;
  cudaMalloc(&device, 64 * sizeof(float));
  parent << <1, max(onDevice(1), 2) >> >(device, 64);
  cudaDeviceSynchronize();
  free(device); // expect: cuda-mismatched-free
}
