// RUN: %verify %t | FileCheck %s

constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
struct Pair { float *a, *b; };
__global__ void fill(float *out) { out[threadIdx.x] = 1; }
__global__ void fillBoth(Pair p) { *p.a = *p.b = 1; }
__global__ void optional(float *out, const float *bias) { *out = bias ? *bias : 0; }
__global__ void flagged(float *out, const float *bias, bool useBias) {
  if (useBias)
    *out = *bias;
}

// The later use has the same cause.
void neverSet(const float *h) {
  float *d;
  cudaMemcpy(d, h, 64, Up); // expect: cuda-unallocated-pointer {{cudaMemcpy is given 'd', which was never given a value}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: it starts here with no value, and nothing is allocated for it
  fill<<<1, 16>>>(d);
}

void null(const float *d) {
  float *h = NULL;
  cudaMemcpy(h, d, 64, Down); // expect: cuda-unallocated-pointer {{'h', which is null}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: it is null from here on
}

void fills() { float *d = 0; cudaMemset(d, 0, 64); } // expect: cuda-unallocated-pointer
void frees() { float *d; cudaFree(d); } // expect: cuda-unallocated-pointer {{cudaFree is given 'd'}}
void launches() { float *d = nullptr; fill<<<1, 16>>>(d); } // expect: cuda-unallocated-pointer {{kernel 'fill' uses 'd', which is null}}

void oneFieldForgotten() {
  Pair p = {};
  cudaMalloc(&p.a, 4);
  fillBoth<<<1, 1>>>(p); // expect: cuda-unallocated-pointer {{uses a pointer that is null}}
  cudaFree(p.a);
}

void allocatedTooLate(const float *h) {
  float *d;
  cudaMemcpy(d, h, 64, Up); // expect: cuda-unallocated-pointer
  cudaMalloc(&d, 64);
  cudaFree(d);
}

void aliasTakenTooEarly() {
  float *d = nullptr, *alias = d;
  cudaMalloc(&d, 64);
  fill<<<1, 16>>>(alias); // expect: cuda-unallocated-pointer
  cudaFree(d);
}

void clearedAfterAFree() {
  float *d;
  cudaMalloc(&d, 64);
  cudaFree(d);
  d = nullptr;
  fill<<<1, 16>>>(d); // expect: cuda-unallocated-pointer
}

void shadowed() {
  float *d = nullptr;
  {
    float *d;
    cudaMalloc(&d, 64);
    cudaFree(d);
  }
  fill<<<1, 16>>>(d); // expect: cuda-unallocated-pointer
}

// Null means nothing to do, or nothing to add.
void nullIsAllowed(float *out) {
  float *none = nullptr;
  optional<<<1, 1>>>(out, none);
  flagged<<<1, 1>>>(out, none, false);
  cudaMemcpy(none, none, 0, Up);
  cudaFree(none);
  cudaFree(0);
}

// The caller knows whether the kernel will look.
void callerDecides(float *out, bool useBias) { flagged<<<1, 1>>>(out, nullptr, useBias); }

void allocatedWhenNeeded(const float *h, int n) {
  float *d = nullptr;
  if (n > 0)
    cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d, h, n * sizeof(float), Up);
  if (n)
    fill<<<1, n>>>(d);
  cudaFree(d);
}

void allocatedOnTheFirstPass(int n) {
  float *d = nullptr;
  for (int i = 0; i < n; ++i) {
    if (i == 0)
      cudaMalloc(&d, 64);
    fill<<<1, 16>>>(d);
  }
  cudaFree(d);
}

void grows(const int *sizes, int n) {
  float *d = nullptr;
  int capacity = 0;
  for (int i = 0; i < n; ++i) {
    if (sizes[i] > capacity) {
      cudaFree(d);
      capacity = sizes[i];
      cudaMalloc(&d, capacity * sizeof(float));
    }
    cudaMemset(d, 0, sizes[i] * sizeof(float));
  }
  cudaFree(d);
}

// A function that is not in sight may set it.
void obtain(float **);
void setElsewhere() { float *d; obtain(&d); fill<<<1, 16>>>(d); }

// In a library, anyone may have set a global.
float *workspace;
void usesAGlobal() { fill<<<1, 16>>>(workspace); }
