#include <cassert>

__global__ void twice(int *value) { *value *= 2; }

int main() {
  int value = 21, *onDevice;
  cudaMalloc(&onDevice, sizeof(int));
  cudaMemcpy(onDevice, &value, sizeof(int), cudaMemcpyHostToDevice);
  twice<<<1, 1>>>(onDevice);
  cudaMemcpy(&value, onDevice, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(onDevice);
  assert(value == 42);
}
