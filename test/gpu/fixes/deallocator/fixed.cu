#include <cassert>
#include <cstdlib>

int main() {
  float *pinned, *onDevice;
  cudaMallocHost(&pinned, 64 * sizeof(float));
  cudaMalloc(&onDevice, 64 * sizeof(float));
  cudaFreeHost(pinned);
  cudaFree(onDevice);
  assert(cudaGetLastError() == cudaSuccess);
}
