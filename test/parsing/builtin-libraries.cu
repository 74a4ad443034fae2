// Half precision, cooperative groups, cuBLAS and cuRAND parse with and without a toolkit.
// RUN: %verify %s
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <device_launch_parameters.h>
namespace cg = cooperative_groups;

__global__ void mix(half2 *pairs, __nv_bfloat16 *coarse, curandState *states) {
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  unsigned i = block.thread_rank();
  curand_init(1, i, 0, &states[i]);
  pairs[i] = __hfma2(pairs[i], __floats2half2_rn(curand_uniform(&states[i]), 1), pairs[0]);
  pairs[i].x += __float2half(2);
  coarse[i] = __float2bfloat16(cg::reduce(warp, __low2float(pairs[i]), cg::plus<float>()));
  cg::sync(block);
}

void scale(cublasHandle_t handle, int n) {
  float *device, two = 2;
  cudaMalloc(&device, n * sizeof(float));
  cublasSscal(handle, n, &two, device, 1);
  free(device); // expect: cuda-mismatched-free
}
