#include <cassert>
#include <cstdlib>

int main() {
  float *pinned, *onDevice;
  cudaMallocHost(&pinned, 64 * sizeof(float));
  cudaMalloc(&onDevice, 64 * sizeof(float));
  cudaFree(pinned);
  free(onDevice);
  assert(cudaGetLastError() == cudaSuccess);
}
