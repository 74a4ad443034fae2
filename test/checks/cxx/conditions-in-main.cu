// A branch decides something, though both of its arms run straight on to the end of main.
// RUN: %verify %t

int main(int count, char **) {
  float *device;
  cudaMalloc(&device, 64);
  if (count == 1)
    cudaFree(device);
  cudaMemset(device, 0, 64); // expect: cuda-use-after-free
}
