// RUN: %verify %t | FileCheck %s
// RUN: %exits 1 cuda-tidy --diff --fix-notes %t | FileCheck %s --check-prefix=JUDGED
// RUN: %exits 1 cuda-tidy --diff %t | count 0

constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
struct Point { float x, y, z; };
struct Particle { Point at; float mass; int id; };

void allocatesACount(float *&d) {
  cudaMalloc(&d, 10); // expect: cuda-size-mismatch {{'10' is a number of elements, but cudaMalloc needs a number of bytes}}
  // JUDGED: {{^\+}} cudaMalloc(&d, 10 * sizeof(float));
}

void allocatesVectorsByCount(float3 *&d) { cudaMalloc(&d, 100); } // expect: cuda-size-mismatch {{number of elements}}

void copiesACount(int *&d, const int *h, int n) {
  cudaMalloc(&d, (n + 1) * sizeof(int));
  cudaMemcpy(d, h, n + 1, Up); // expect: cuda-size-mismatch {{'n + 1' is a number of elements}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: 'd' has '(n + 1) * sizeof(int)' bytes
  // JUDGED: {{^\+}} cudaMemcpy(d, h, (n + 1) * sizeof(int), Up);
}

void fillsACount(int *&d) {
  cudaMalloc(&d, 256 * sizeof(int));
  cudaMemset(d, 0, 256); // expect: cuda-size-mismatch
}

// Four bytes might be one element, but here they are spelled as the count.
void smallCount(int *&d, const int *h) {
  const int n = 4;
  cudaMalloc(&d, n * sizeof(int));
  cudaMemcpy(d, h, n, Up); // expect: cuda-size-mismatch
}

void scaledTwice(float *&d, int n) {
  size_t bytes = n * sizeof(float);
  cudaMalloc(&d, bytes * sizeof(float)); // expect: cuda-size-mismatch {{multiplies a number of bytes by the element's size again}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: a factor of 4 comes from here
}

void narrowerType(double *&d, int n) {
  cudaMalloc(&d, n * sizeof(float)); // expect: cuda-size-mismatch {{'sizeof(float)' is 4 bytes, but each 'double' that cudaMalloc is for has 8}}
  // JUDGED: {{^\+}} cudaMalloc(&d, n * sizeof(double));
}

void widerType(float *d, float *h, int n) { cudaMemcpy(d, h, n * sizeof(double), Up); } // expect: cuda-size-mismatch
void tableOfElements(float **&d, int n) { cudaMalloc(&d, n * sizeof(float)); } // expect: cuda-size-mismatch
void otherRecord(Particle *&d, int n) { cudaMalloc(&d, n * sizeof(Point)); } // expect: cuda-size-mismatch

// The two copies have one cause.
void allocationTooSmall(float *&d, float *h, int n) {
  cudaMalloc(&d, n);
  cudaMemcpy(d, h, n * sizeof(float), Up); // expect: cuda-size-mismatch {{runs past the end of 'd'}}
  cudaMemcpy(h, d, n * sizeof(float), Down);
  // CHECK: :[[@LINE-1]]:{{.*}} note: cudaMemcpy runs past its end too
}

void pastTheSource(float *d) {
  float h[8] = {};
  size_t bytes = 16 * sizeof(float);
  cudaMemcpy(d, h, bytes, Up); // expect: cuda-size-mismatch {{cudaMemcpy reads 64 bytes at 'h'}}
  // CHECK: note: 'h' has 32 bytes
  // CHECK: :[[@LINE-3]]:{{.*}} note: the size of the copy is computed here
}

void pastByAnOffset(float *&d, float *h, int n) {
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d + 1, h, n * sizeof(float), Up); // expect: cuda-size-mismatch
}

void intoOneNumber(int *d) {
  int result;
  cudaMemcpy(&result, d, 4 * sizeof(int), Down); // expect: cuda-size-mismatch
}

void bytesAsAnOffset(float *&d, float *h, int n) {
  size_t half = n * sizeof(float);
  cudaMalloc(&d, 2 * half);
  cudaMemcpy(d + half, h, half, Up); // expect: cuda-size-mismatch {{'half' is a number of bytes, but it is added to a pointer}}
  // CHECK: :[[@LINE-3]]:{{.*}} note: it is made a number of bytes here
}

__global__ void clear(float *d, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    d[i] = 0;
}
void bytesAsALength(float *&d, int n) {
  int bytes = n * sizeof(float);
  cudaMalloc(&d, bytes);
  clear<<<(n + 255) / 256, 256>>>(d, bytes); // expect: cuda-size-mismatch {{kernel 'clear' uses as many elements of 'd' as it has bytes}}
  // CHECK: note: 'bytes' is made a number of bytes here
}

// A short search that nothing counts is followed to its end.
void afterASearch(float *&d, const float *h) {
  int n = 1;
  while (n < 3)
    n *= 2;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d, h, 8 * sizeof(float), Up); // expect: cuda-size-mismatch {{runs past the end}}
}

void byteBuffers(char *&text, void *&raw, const char *h, int n) {
  cudaMalloc(&text, n);
  cudaMalloc(&raw, n * sizeof(double));
  cudaMemcpy(text, h, n, Up);
  cudaMemcpy(raw, h, n, Up);
}

// The same memory, counted in another unit.
void reinterpreted(float4 *&wide, float *&flat, double *&pairs, int *&same, Point *&points, int n) {
  cudaMalloc(&wide, 4 * n * sizeof(float));
  cudaMalloc(&flat, n * sizeof(float4));
  cudaMalloc(&pairs, n * 2 * sizeof(float));
  cudaMalloc(&same, n * sizeof(float));
  cudaMalloc(&points, 3 * n * sizeof(float));
}

void partialCopies(float *&d, float *h, int n, int m) {
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d, h, m * sizeof(float), Up);
  cudaMemcpy(d + n / 2, h, (n - n / 2) * sizeof(float), Up);
  cudaMemcpy(h, d + n - 1, sizeof(float), Down);
  cudaMemcpy(h, d, 4, Down);
  clear<<<(n + 255) / 256, 256>>>(d, n);
}

void lastChunkIsShort(float *&d, float *h) {
  const int n = 1000000, chunk = 65536;
  cudaMalloc(&d, n * sizeof(float));
  for (int at = 0; at < n; at += chunk)
    cudaMemcpy(d + at, h + at, (n - at < chunk ? n - at : chunk) * sizeof(float), Up);
}

// One allocation is cut into several arrays.
void arena(double *&d, const double *values, const int *keys, int n) {
  cudaMalloc(&d, n * sizeof(double) + n * sizeof(int));
  cudaMemcpy(d, values, n * sizeof(double), Up);
  cudaMemcpy((char *)d + n * sizeof(double), keys, n * sizeof(int), Up);
}

// A round size is room for as many as fit.
void pools(Point *&points, float3 *&vectors) {
  cudaMalloc(&points, 1000);
  cudaMalloc(&vectors, 1 << 20);
}

// The size of an int is a stride here, not a unit.
__global__ void packed(float *d) { d[threadIdx.x * sizeof(int)] = 0; }
void strideOfAnotherType(float *&d) {
  cudaMalloc(&d, 1024 * sizeof(float));
  packed<<<1, 32>>>(d);
}
