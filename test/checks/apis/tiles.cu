// A kernel may follow a pointer only through a library that moves a tile for it.
// REQUIRES: toolkit
// RUN: %verify-toolkit %t

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>
#include <cuda/pipeline>
#include <cuda_pipeline.h>

__global__ void byPipeline(const float *in) {
  __shared__ float tile[32];
  auto pipe = cuda::make_pipeline();
  cuda::memcpy_async(tile, in, sizeof tile, pipe);
}
__global__ void byGroup(const float *in) {
  __shared__ float tile[32];
  cooperative_groups::memcpy_async(cooperative_groups::this_thread_block(), tile, in, sizeof tile);
}
__global__ void byPrimitive(const float *in) {
  __shared__ float tile[4];
  __pipeline_memcpy_async(tile, in, sizeof tile);
}
__global__ void byBlock(const float *in, float *out) {
  float items[4];
  cub::BlockLoad<float, 32, 4>().Load(in, items);
  cub::BlockStore<float, 32, 4>().Store(out, items);
}

void right(float *&d) {
  cudaMalloc(&d, 128 * sizeof(float));
  byPipeline<<<1, 1>>>(d);
  byGroup<<<1, 32>>>(d);
  byPrimitive<<<1, 1>>>(d);
  byBlock<<<1, 32>>>(d, d);
}
void wrong(float *d) {
  float h[128];
  byPipeline<<<1, 1>>>(h); // expect: cuda-host-pointer-on-device
  byGroup<<<1, 32>>>(h); // expect: cuda-host-pointer-on-device
  byPrimitive<<<1, 1>>>(h); // expect: cuda-host-pointer-on-device
  byBlock<<<1, 32>>>(h, d); // expect: cuda-host-pointer-on-device
  byBlock<<<1, 32>>>(d, h); // expect: cuda-host-pointer-on-device
}
