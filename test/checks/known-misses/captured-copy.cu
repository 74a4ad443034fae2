// A miss: the closure's copy of the pointer is still held when main ends.

// XFAIL: *
// RUN: %verify-builtin %t

int main() {
  float *taps = nullptr;
  auto reserve = [taps]() mutable {
    cudaMalloc(&taps, 64); // expect: cuda-lost-allocation
  };
  reserve();
  cudaFree(taps);
}
