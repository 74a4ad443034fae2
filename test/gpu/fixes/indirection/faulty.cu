#include <cassert>

int main() {
  int sent = 42, received = 0, *onDevice = nullptr;
  cudaMalloc((void **)onDevice, sizeof(int));
  cudaMemcpy(onDevice, &sent, sizeof(int), cudaMemcpyHostToDevice);
  cudaMemcpy(&received, onDevice, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(&onDevice);
  assert(received == 42);
}
