// RUN: %verify %t | FileCheck %s
// RUN: %exits 1 cuda-tidy --diff %t | FileCheck %s --check-prefix=FIX --implicit-check-not='{{^\+ }}'

void floats(float *d) {
  cudaMemset(d, 1.5f, 64); // expect: cuda-memset-value {{cudaMemset sets each byte, so the elements will not be '1.5f'}}
  // CHECK: note: fill the memory with a kernel, or with thrust::fill
  cudaMemset(d, 1.0, 64); // expect: cuda-memset-value
  cudaMemset(d, 1, 64); // expect: cuda-memset-value
  cudaMemset(d, -1.0f, 64); // expect: cuda-memset-value
  cudaMemsetAsync(d, 3.4e38f, 64); // expect: cuda-memset-value {{cudaMemsetAsync}}
}

void anyFloat(double *d, double value) { cudaMemset(d, value, 64); } // expect: cuda-memset-value {{'value'}}

void wideIntegers(int *d, size_t pitch) {
  cudaMemset(d, 1000, 64); // expect: cuda-memset-value {{each byte will be 0xe8}}
  cudaMemset(d, 0x7fffffff, 64); // expect: cuda-memset-value {{each byte will be 0xff}}
  cudaMemset2D(d, pitch, 256, 64, 4); // expect: cuda-memset-value {{each byte will be 0x00}}
}

static void reset(int *d, int value) { cudaMemset(d, value, 64); } // expect: cuda-memset-value
void throughAHelper(int *d) {
  reset(d, 0);
  reset(d, 1 << 20);
  // CHECK: :[[@LINE-1]]:{{.*}} note: in 'reset', called here
}

void argumentsSwapped(float *d, int n) {
  cudaMemset(d, n * sizeof(float), 0); // expect: cuda-memset-value {{takes the value before the size}}
  // FIX: {{^\+}} cudaMemset(d, 0, n * sizeof(float));
}

// Each of these is one byte, or the same byte over and over.
void bytes(float *f, int *i, bool *flags, char *text, int unknown) {
  cudaMemset(f, 0, 64);
  cudaMemset(f, 0.0f, 64);
  cudaMemset(f, 0xff, 64);
  cudaMemset(i, -1, 64);
  cudaMemset(i, 0x7f, 64);
  cudaMemset(i, 0x3f3f3f3f, 64);
  cudaMemset(i, ~0u, 64);
  cudaMemset(i, unknown, 64);
  cudaMemset(flags, true, 64);
  cudaMemset(text, ' ', 64);
}

static void clear(float *d, float value) { cudaMemset(d, value, 64); }
void zeroThroughAHelper(float *d) { clear(d, 0); }

// The value is tested first.
void onlyIfZero(float *d, float value) {
  if (value == 0)
    cudaMemset(d, value, 64);
}
