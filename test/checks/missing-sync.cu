// RUN: %verify %t | FileCheck %s

__global__ void fill(int *out) { out[threadIdx.x] = 1; }
__global__ void copy(int *out, const int *in) { out[threadIdx.x] = in[threadIdx.x]; }

static void managed(int *&p) { cudaMallocManaged(&p, 64 * sizeof(int)); }
static void pinned(int *&p) { cudaMallocHost(&p, 64 * sizeof(int)); }

int afterALaunch(int *&m) {
  managed(m);
  fill<<<1, 64>>>(m);
  int first = m[0]; // expect: cuda-missing-sync {{the host reads 'm[0]' while the device may still be writing it}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: this returns before it is done, and nothing waits for it
  return first;
}

// Asking for errors does not wait.
void inALoop(int *&m) {
  managed(m);
  fill<<<1, 64>>>(m);
  if (cudaGetLastError() != cudaSuccess)
    return;
  for (int i = 0; i < 64; ++i)
    printf("%d\n", m[i]); // expect: cuda-missing-sync
}

void changesTheInput(int *&m, int *d) {
  managed(m);
  copy<<<1, 64>>>(d, m);
  m[3] = 0; // expect: cuda-missing-sync {{may still be reading it}}
}

void afterADownload(int *&h, int *d, int *out, cudaStream_t s) {
  pinned(h);
  cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, s);
  memcpy(out, h, 256); // expect: cuda-missing-sync {{memcpy reads}}
}

void refillsTheStage(int *&h, int *d, int n) {
  pinned(h);
  for (int i = 0; i < n; ++i) {
    h[0] = i; // expect: cuda-missing-sync
    cudaMemcpyAsync(d, h, 256, cudaMemcpyHostToDevice);
  }
}

int waitsTooEarly(int *&m) {
  managed(m);
  cudaDeviceSynchronize();
  fill<<<1, 64>>>(m);
  return *m; // expect: cuda-missing-sync
}

static void finish() { cudaDeviceSynchronize(); }
void elsewhere();
int waits(int *&m, int *d, int *h) {
  managed(m);
  fill<<<1, 64>>>(m);
  finish();
  m[0]++;
  // A blocking copy waits for the default stream.
  fill<<<1, 64>>>(m);
  cudaMemcpy(h, d, 4, cudaMemcpyDeviceToHost);
  m[0]++;
  fill<<<1, 64>>>(m);
  cudaStreamSynchronize(0);
  m[0]++;
  // So does a free.
  fill<<<1, 64>>>(m);
  cudaFree(d);
  m[0]++;
  // And a function that is not in sight may.
  fill<<<1, 64>>>(m);
  elsewhere();
  return m[0];
}

// Both sides only read.
int readsTheInput(int *&h, int *d) {
  pinned(h);
  copy<<<1, 64>>>(d, h);
  cudaMemcpyAsync(d, h, 256, cudaMemcpyHostToDevice);
  return h[0];
}

void otherHalf(int *&h, int *d) {
  pinned(h);
  cudaMemcpyAsync(d, h, 32 * sizeof(int), cudaMemcpyHostToDevice);
  for (int i = 32; i < 64; ++i)
    h[i] = i;
}

// A copy to pageable memory is done when the call returns.
int pageable(int *d) {
  int h[64];
  cudaMemcpyAsync(h, d, sizeof h, cudaMemcpyDeviceToHost);
  return h[0];
}

// Volatile memory is how people poll on purpose.
void polls(int *&h) {
  pinned(h);
  fill<<<1, 1>>>(h);
  while (!*(volatile int *)h) {}
}

// The caller decides whether to wait, and whether to look.
int waitsIfItLooks(int *&m, bool look) {
  managed(m);
  fill<<<1, 64>>>(m);
  if (look)
    cudaDeviceSynchronize();
  return look ? m[0] : 0;
}
