// What toolkits 12 and 13 removed still parses.
// RUN: %verify %s
#include <cuda.h>

texture<float, cudaTextureType1D, cudaReadModeElementType> line;
texture<uchar4, 2, cudaReadModeNormalizedFloat> picture;
surface<void, 2> canvas;

__global__ void sample(float *out) {
  float4 colour = tex2D(picture, 0.5f, 0.5f);
  out[threadIdx.x] = saturate(tex1Dfetch(line, __mul24(blockIdx.x, 2)) + colour.w);
  surf2Dwrite(colour, canvas, 0, 0);
}

int main() {
  CUcontext context;
  cuCtxCreate(&context, 0, 0);
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  size_t size = properties.deviceOverlap ? properties.clockRate : 1024;
  float *data;
  cudaMallocManaged(&data, size * sizeof(float));
  cudaMemPrefetchAsync(data, size, 0);
  cudaMemAdvise(data, size, cudaMemAdviseSetReadMostly, cudaCpuDeviceId);
  line.filterMode = cudaFilterModeLinear;
  cudaBindTexture(0, line, data, size);
  sample<<<1, 32>>>(data);
  cudaThreadSynchronize();
  printf("%f", data[0]);
  cudaUnbindTexture(line);
  free(data); // expect: cuda-mismatched-free
  cudaThreadExit();
}
