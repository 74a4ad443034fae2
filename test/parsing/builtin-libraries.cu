// Half precision, cooperative groups, tensor cores and the common libraries parse with and
// without a toolkit.
// RUN: %verify %s
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cufft.h>
#include <curand_kernel.h>
#include <device_launch_parameters.h>
#include <mma.h>
#include <nvToolsExt.h>
#include <omp.h>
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

__global__ void multiply(const half *a, float *c) {
  using namespace nvcuda;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.0f);
  wmma::load_matrix_sync(left, a, 16);
  wmma::load_matrix_sync(right, a, 16);
  wmma::mma_sync(sum, left, right, sum);
  wmma::store_matrix_sync(c, sum, 16, wmma::mem_row_major);
}

__global__ void widen(const __nv_fp8_e4m3 *in, float *out) { *out = float(*in); }

void launch(const __nv_fp8_e4m3 *in, float *out) {
  cudaLaunchAttribute attribute = {cudaLaunchAttributeClusterDimension};
  attribute.val.clusterDim.x = 2;
  cudaLaunchConfig_t config = {.gridDim = 1, .blockDim = 1, .attrs = &attribute, .numAttrs = 1};
  cudaLaunchKernelEx(&config, widen, in, out);
}

void transform(cufftHandle plan) {
  cufftComplex *signal;
  cudaMalloc(&signal, (nvtxRangePush("transform") + omp_get_num_procs()) * sizeof(cufftComplex));
  cufftExecC2C(plan, signal, signal, CUFFT_FORWARD);
  free(signal); // expect: cuda-mismatched-free
}
