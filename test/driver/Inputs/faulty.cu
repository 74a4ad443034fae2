#include <cstdlib>

int main() {
  float *device;
  cudaMalloc(&device, 64);
  device[0] = 1;
  free(device);
}
