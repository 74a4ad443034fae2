// Clang's headers come from the program, not from the machine, and __FILE__ holds no folder, so
// that a cache serves at another path.
// RUN: %verify %s
int main() {
  float *device;
  cudaMalloc(&device, 64);
#if __has_include(<stdatomic.h>) && !__has_include(<altivec.h>)
  if constexpr (sizeof(__FILE__) == sizeof("self-contained.cu"))
    free(device); // expect: cuda-mismatched-free
#endif
}
