// RUN: %verify %t | FileCheck %s

// Where the GPU can reach pageable memory, only the fill still fails.
// RUN: echo 'CheckOptions: {cuda-host-pointer-on-device.PageableAccess: true}' > %t.yaml
// RUN: %exits 1 cuda-tidy --config-file=%t.yaml %t | FileCheck %s --check-prefix=PAGEABLE --implicit-check-not=warning:

__global__ void fill(float *out) { out[threadIdx.x] = 1; }
__global__ void add(float *out, const float *bias, bool useBias) {
  if (useBias)
    out[threadIdx.x] += bias[threadIdx.x];
}
__global__ void record(const void **log, const void *tag) { *log = tag; }
__global__ void count(int *total) { atomicAdd(total, 1); }
__global__ void byReference(const int &n, float *out) { *out = n; }
__device__ float fetch(const float *p) { return __ldg(p); }
__global__ void nested(float *out, const float *in) { *out = fetch(in + 1); }
__global__ void strided(float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    out[i] = 0;
}
__global__ void lastThread(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  __shared__ float tile[32];
  tile[threadIdx.x] = i;
  __syncthreads();
  if (threadIdx.x == 0)
    out[blockIdx.x] = tile[31];
}

void heap() {
  float *h = (float *)malloc(128);
  fill<<<1, 32>>>(h); // expect: cuda-host-pointer-on-device {{'h' points to host memory, which kernel 'fill' cannot reach}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: 'h' points to host memory allocated here
  // CHECK: note: the device writes 'out[threadIdx.x]' here
  free(h);
}

float table[32];
void global() { fill<<<1, 32>>>(table); } // expect: cuda-host-pointer-on-device
void stack() { float h[32]; fill<<<1, 32>>>(h); } // expect: cuda-host-pointer-on-device
void staticLocal() { static float h[64]; fill<<<1, 32>>>(&h[32]); } // expect: cuda-host-pointer-on-device
void fromAlloca() { fill<<<1, 32>>>((float *)alloca(128)); } // expect: cuda-host-pointer-on-device
void fromNew(float *&h) { h = new float[32]; fill<<<1, 32>>>(h); } // expect: cuda-host-pointer-on-device
void scalar() { int total = 0; count<<<1, 32>>>(&total); } // expect: cuda-host-pointer-on-device {{'&total'}}
void reference(float *out) { int n = 1; byReference<<<1, 1>>>(n, out); } // expect: cuda-host-pointer-on-device
void inACallee(float *out) { float h[2]; nested<<<1, 1>>>(out, h); } // expect: cuda-host-pointer-on-device {{'h'}}
void inALoop(int n) { float h[64]; strided<<<2, 32>>>(h, n); } // expect: cuda-host-pointer-on-device
void someThreads(int n) { float h[2]; lastThread<<<2, 32>>>(h, n); } // expect: cuda-host-pointer-on-device

__global__ void first(const char *text, char *out) { *out = *text; }
void literal(char *out) { first<<<1, 1>>>("text", out); } // expect: cuda-host-pointer-on-device

void bothArguments() {
  float a[32], b[32];
  add<<<1, 32>>>(a, b, true); // expect: cuda-host-pointer-on-device {{'a'}}, cuda-host-pointer-on-device {{'b'}}
}

static void launch(float *data) { fill<<<1, 32>>>(data); } // expect: cuda-host-pointer-on-device {{'data'}}
void throughAWrapper() {
  float h[32], *d;
  cudaMalloc(&d, sizeof h);
  launch(d);
  launch(h);
  // CHECK: :[[@LINE-1]]:{{.*}} note: in 'launch', called here
  cudaFree(d);
}

void fills() {
  float h[32];
  cudaMemset(h, 0, sizeof h); // expect: cuda-host-pointer-on-device {{cudaMemset uses it on the device}}
  // PAGEABLE: :[[@LINE-1]]:{{.*}} warning:
}

void noLongerRegistered(float *&h) {
  h = (float *)malloc(128);
  cudaHostRegister(h, 128, cudaHostRegisterDefault);
  fill<<<1, 32>>>(h);
  cudaDeviceSynchronize();
  cudaHostUnregister(h);
  fill<<<1, 32>>>(h); // expect: cuda-host-pointer-on-device
}

void reachable() {
  float *pinned, *managed;
  cudaMallocHost(&pinned, 128);
  cudaMallocManaged(&managed, 128);
  add<<<1, 32>>>(managed, pinned, true);
  cudaFreeHost(pinned);
  cudaFree(managed);
}

// The kernel never follows these pointers.
void notFollowed(float *out, const void **log) {
  float h[32];
  add<<<1, 32>>>(out, h, false);
  record<<<1, 1>>>(log, h);
}

// The kernel's own arrays are on the device.
__global__ void ownMemory(float *out) {
  float local[2] = {1, 2};
  float *fromHeap = (float *)malloc(8);
  fromHeap[1] = local[1];
  *out = fromHeap[1] + *"text";
  free(fromHeap);
}
void deviceSide(float *out) { ownMemory<<<1, 1>>>(out); }

// What the device does here is not what the host's parse sees.
__host__ __device__ float pick(const float *onHost, const float *onDevice) {
#ifdef __CUDA_ARCH__
  return *onDevice;
#else
  return *onHost;
#endif
}
__global__ void picks(const float *onHost, float *onDevice) { *onDevice = pick(onHost, onDevice); }
void byArchitecture(float *d) { float h = 0; picks<<<1, 1>>>(&h, d); }
