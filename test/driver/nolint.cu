// RUN: %exits 1 cuda-tidy %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 cuda-tidy %s --ignore-nolint | grep warning: | count 4
// RUN: %exits 1 cuda-tidy %s --report-unused-nolint \
// RUN:   | FileCheck %s --check-prefixes=UNUSED

void touch() {
  int *a, *b, *c, *d;
  cudaMalloc(&a, 4), cudaMalloc(&b, 4), cudaMalloc(&c, 4), cudaMalloc(&d, 4);
  *a = 0; // NOLINT
  // NOLINTNEXTLINE(bugprone-*, cuda-device-pointer-on-host)
  *b = 0;
  // NOLINTBEGIN(cuda-*)
  *c = 0;
  // NOLINTEND(cuda-*)
  *d = 0; // NOLINT(cuda-pitch)
  // CHECK: :[[@LINE-1]]:3: warning: {{.*}} [cuda-device-pointer-on-host]
  // UNUSED-NOT: [cuda-nolint]
  // UNUSED: :[[@LINE-3]]:21: warning: no 'cuda-pitch' finding is suppressed here [cuda-nolint]
  // UNUSED-NOT: [cuda-nolint]
  cudaFree(a), cudaFree(b), cudaFree(c), cudaFree(d);
}

// CHECK: 1 finding in 1 file; 3 suppressed
