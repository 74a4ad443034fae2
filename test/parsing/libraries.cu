// The toolkit's C++ libraries parse in nvcc's dialect, wherever the toolkit keeps them.
// REQUIRES: toolkit
// RUN: %verify-toolkit %s
#include <cooperative_groups.h>
#include <cub/cub.cuh>
#include <cuda_fp16.h>
#include <thrust/device_vector.h>
#include <thrust/random.h>
#include <thrust/sort.h>

// Thrust 3 no longer has these names.
struct Twice : thrust::unary_function<int, int> {
  __device__ int operator()(int x) const { return 2 * thrust::identity<int>()(x); }
};
thrust::random::experimental::normal_distribution<float> noise(0, 1);

__global__ void sum(half *values) {
  __shared__ cub::BlockReduce<float, 32>::TempStorage scratch;
  auto tile = cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block());
  values[0] = cub::BlockReduce<float, 32>(scratch).Sum(__half2float(values[tile.thread_rank()]));
}

int main() {
  thrust::device_vector<int> keys(32);
  thrust::sort(keys.begin(), keys.end(), [] __device__(int a, int b) { return a > b; });
  half *values;
  cudaMalloc(&values, 32 * sizeof(half));
  sum<<<1, 32>>>(values);
  free(values); // expect: cuda-mismatched-free
}
