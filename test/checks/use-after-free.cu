// RUN: %verify %t | FileCheck %s

constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
struct Holder { float *data; };
__global__ void fill(float *out) { out[threadIdx.x] = 1; }
__global__ void follow(Holder *h) { h->data[0] = 1; }

static float *fresh() {
  float *d;
  cudaMalloc(&d, 64);
  return d;
}

// The later use has the same cause.
void copies(float *h) {
  float *d = fresh();
  cudaFree(d);
  cudaMemcpy(h, d, 64, Down); // expect: cuda-use-after-free {{cudaMemcpy reads through 'd' after it was freed}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: it is freed here
  fill<<<1, 16>>>(d);
}

void launches() {
  float *d = fresh(), *half = d + 8;
  cudaFree(d);
  fill<<<1, 8>>>(half); // expect: cuda-use-after-free {{kernel 'fill' uses}}
  // CHECK: note: the device writes 'out[threadIdx.x]' here
}

void twice() {
  float *d = fresh(), *alias = d;
  cudaFree(d);
  d = nullptr;
  cudaFree(alias); // expect: cuda-use-after-free {{cudaFree frees 'alias' after it was freed}}
}

void eachIteration() {
  float *d = fresh();
  for (int i = 0; i < 3; ++i)
    cudaFree(d); // expect: cuda-use-after-free
  // CHECK: note: an earlier iteration freed it
}

static void release(float *p) { cudaFree(p); p = nullptr; }
void inAHelper() {
  float *d = fresh();
  release(d);
  if (d)
    cudaMemset(d, 0, 64); // expect: cuda-use-after-free
  // CHECK: :[[@LINE-3]]:{{.*}} note: in 'release', called here
}

float managed() {
  float *m;
  cudaMallocManaged(&m, 64);
  cudaFree(m);
  return m[0]; // expect: cuda-use-after-free {{the host reads 'm[0]'}}
}

void hostMemoryGivenToCuda(float *d) {
  float *h = (float *)calloc(16, 4);
  free(h);
  cudaMemcpy(d, h, 64, Up); // expect: cuda-use-after-free
}

void parameter(float *d) {
  cudaFree(d);
  fill<<<1, 16>>>(d); // expect: cuda-use-after-free
}

void stillOnTheDevice(Holder *&d) {
  Holder h{fresh()};
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, Up);
  cudaFree(h.data);
  follow<<<1, 1>>>(d); // expect: cuda-use-after-free
}

void afterAReset() {
  float *d = fresh();
  cudaDeviceReset();
  cudaFree(d); // expect: cuda-use-after-free {{after the device was reset}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: this frees every allocation
}

float pinnedAfterAReset() {
  float *h;
  cudaMallocHost(&h, 64);
  cudaDeviceReset();
  return h[0]; // expect: cuda-use-after-free
}

void freeThenNull() {
  float *d = fresh();
  cudaFree(d);
  d = nullptr;
  cudaFree(d);
}

void allocatedAgain(int n) {
  float *d = fresh();
  for (int i = 0; i < n; ++i) {
    fill<<<1, 16>>>(d);
    cudaFree(d);
    d = fresh();
  }
  cudaFree(d);
}

void freedOnOnePathOnly(bool early) {
  float *d = fresh();
  if (early)
    cudaFree(d);
  if (!early) {
    fill<<<1, 16>>>(d);
    cudaFree(d);
  }
}

void freedInTheLastIteration(int n) {
  float *d = fresh();
  for (int i = 0; i <= n; ++i) {
    fill<<<1, 16>>>(d);
    if (i == n)
      cudaFree(d);
  }
}

// The two may be one allocation.
void inPlace(bool same) {
  float *in = fresh(), *out = same ? in : fresh();
  cudaFree(in);
  if (out != in)
    cudaFree(out);
}

// Other rows are still alive.
void oneRowFreed(int n) {
  float **rows = new float *[n];
  for (int i = 0; i < n; ++i)
    rows[i] = fresh();
  for (int i = 0; i < n; ++i) {
    fill<<<1, 16>>>(rows[i]);
    cudaFree(rows[i]);
  }
  delete[] rows;
}

// Each iteration has a pointer of its own, though nothing is known of it.
float *take();
void rowsFromElsewhere(int n) {
  float **rows = new float *[n];
  for (int i = 0; i < n; ++i)
    rows[i] = take();
  for (int i = 0; i < n; ++i)
    cudaFree(rows[i]);
  delete[] rows;
}

// A reset leaves host memory alone, and what is allocated after it.
float survivesAReset() {
  float *h = (float *)calloc(16, 4);
  cudaDeviceReset();
  float *d = fresh();
  cudaMemcpy(d, h, 64, Up);
  cudaFree(d);
  return h[0];
}

// Plain host memory is another tool's business.
float hostOnly() {
  float *h = (float *)calloc(16, 4);
  cudaDeviceSynchronize();
  free(h);
  return h[0];
}
