// RUN: %verify %t

constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
__global__ void fill(float *out) { out[threadIdx.x] = 1; }
__global__ void scale(float *out, float by) { out[threadIdx.x] *= by; }

// Other shapes of copy.

void asyncKind(float *&d, cudaStream_t s) {
  float h[16];
  cudaMalloc(&d, 64);
  cudaMemcpyAsync(h, d, 64, Up, s); // expect: cuda-copy-direction
}

void kindIn2D(float *&d) {
  float h[4][4] = {};
  size_t pitch;
  cudaMallocPitch(&d, &pitch, sizeof h[0], 4);
  cudaMemcpy2D(d, pitch, h, sizeof h[0], sizeof h[0], 4, Down); // expect: cuda-copy-direction
}

void peer(float *&d) {
  float h[16];
  cudaMalloc(&d, 64);
  cudaMemcpyPeer(d, 1, h, 0, 64); // expect: cuda-copy-direction
}

void toAnArray(cudaArray_t array, float *&d) {
  float h[16] = {};
  cudaMalloc(&d, 64);
  cudaMemcpy2DToArray(array, 0, 0, h, 16, 16, 4, Up);
  cudaMemcpy2DFromArray(h, 16, array, 0, 0, 16, 4, Down);
  cudaMemcpy2DToArray(array, 0, 0, d, 16, 16, 4, Up); // expect: cuda-copy-direction
}

static cudaMemcpy3DParms volume(float *h, cudaPitchedPtr &d) {
  cudaMemcpy3DParms job = {0};
  job.extent = make_cudaExtent(10 * sizeof(float), 10, 10);
  cudaMalloc3D(&d, job.extent);
  job.srcPtr = make_cudaPitchedPtr(h, 10 * sizeof(float), 10, 10);
  job.dstPtr = d;
  job.kind = Up;
  return job;
}
void rightIn3D(cudaPitchedPtr &d) {
  static float h[1000];
  cudaMemcpy3DParms job = volume(h, d);
  cudaMemcpy3D(&job);
}
void kindIn3D(cudaPitchedPtr &d) {
  static float h[1000];
  cudaMemcpy3DParms job = volume(h, d);
  job.kind = Down; // expect: cuda-copy-direction
  cudaMemcpy3D(&job);
}
void widthIn3D(cudaPitchedPtr &d) {
  static float h[1000];
  cudaMemcpy3DParms job = volume(h, d);
  job.extent.width = 10; // expect: cuda-pitch
  cudaMemcpy3DAsync(&job, 0);
}
float readsIn3D(cudaPitchedPtr &d) {
  cudaMalloc3D(&d, make_cudaExtent(40, 10, 10));
  return *(float *)d.ptr; // expect: cuda-device-pointer-on-host
}

// With an array, the extent is in elements.
void arrayIn3D(cudaArray_t array) {
  static float h[1000];
  cudaMemcpy3DParms job = {};
  job.srcPtr = make_cudaPitchedPtr(h, 10 * sizeof(float), 10, 10);
  job.dstArray = array;
  job.extent = make_cudaExtent(10, 10, 10);
  job.kind = Up;
  cudaMemcpy3D(&job);
}

// Symbols.

__constant__ float weights[8];
__device__ float *current;
__global__ void throughCurrent() { current[0] = 1; }

void pastASymbol(const float *h) {
  cudaMemcpyToSymbol(weights, h, 4 * sizeof(float), 6 * sizeof(float)); // expect: cuda-size-mismatch
}
void symbolFromTheDevice(float *&d) {
  cudaMalloc(&d, 32);
  cudaMemcpyToSymbolAsync(weights, d, 32, 0, cudaMemcpyDeviceToDevice, 0);
  cudaMemcpyToSymbol(weights, d, 32); // expect: cuda-copy-direction
}
void symbolHoldsAHostPointer() {
  float array[4], *h = array;
  cudaMemcpyToSymbol(current, &h, sizeof h); // expect: cuda-shallow-copy
  throughCurrent<<<1, 1>>>();
}
void sizeOfASymbol() {
  size_t bytes;
  float h[4];
  cudaGetSymbolSize(&bytes, weights);
  cudaMemcpyFromSymbol(h, weights, bytes); // expect: cuda-size-mismatch
}

// Mapped, managed and stream-ordered memory.

float mapped() {
  float *h, *view;
  cudaHostAlloc(&h, 64, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&view, h, 0);
  fill<<<1, 16>>>(view);
  float early = h[0]; // expect: cuda-missing-sync
  cudaFreeHost(h);
  fill<<<1, 16>>>(view); // expect: cuda-use-after-free
  return early;
}

float registered() {
  static float h[1024];
  float *view;
  cudaHostRegister(h, sizeof h, cudaHostRegisterMapped);
  cudaHostGetDevicePointer(&view, h, 0);
  fill<<<1, 16>>>(view);
  cudaDeviceSynchronize();
  cudaHostUnregister(h);
  return h[0];
}

__managed__ float everywhere[16];
float managedVariable() {
  fill<<<1, 16>>>(everywhere);
  return everywhere[0]; // expect: cuda-missing-sync
}

void streamOrdered(cudaStream_t s, cudaMemPool_t pool) {
  float *a, *b;
  cudaMallocAsync(&a, 64, s);
  cudaMallocFromPoolAsync(&b, 64, pool, s);
  b[0] = 1; // expect: cuda-device-pointer-on-host
  fill<<<1, 16, 0, s>>>(a);
  cudaFreeAsync(a, s);
  cudaFreeAsync(b, s);
  fill<<<1, 16, 0, s>>>(a); // expect: cuda-use-after-free
}

// Launches by a call.

void launchByACall(float *d) {
  float array[16], *h = array, by = 2;
  void *right[] = {&d, &by}, *wrong[] = {&h, &by};
  cudaLaunchKernel((void *)scale, 1, 16, right, 0, 0);
  cudaLaunchKernel((void *)scale, dim3(1), dim3(16), wrong); // expect: cuda-host-pointer-on-device
}

void argumentIsNoAddress(float *&d) {
  cudaMalloc(&d, 64);
  void *arguments[] = {d};
  cudaLaunchKernel((void *)fill, 1, 16, arguments, 0, 0); // expect: cuda-device-pointer-on-host
}

// A texture keeps the pointer.
cudaTextureObject_t texture() {
  cudaResourceDesc resource = {};
  cudaTextureDesc how = {};
  cudaMalloc(&resource.res.linear.devPtr, 64);
  cudaTextureObject_t made;
  cudaCreateTextureObject(&made, &resource, &how, nullptr);
  return made;
}

// Several devices.

void resetsTheOtherDevice() {
  float *d;
  cudaSetDevice(0);
  cudaMalloc(&d, 64);
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaSetDevice(0);
  cudaFree(d);
}

void resetsItsOwnDevice(int id) {
  float *d;
  cudaSetDevice(id);
  cudaMalloc(&d, 64);
  cudaSetDevice(id + 1);
  cudaSetDevice(id);
  cudaDeviceReset();
  cudaFree(d); // expect: cuda-use-after-free
}

void resetsEachInTurn(int devices) {
  float *d[16];
  for (int i = 0; i < devices; ++i) {
    cudaSetDevice(i);
    cudaMalloc(&d[i], 64);
  }
  for (int i = 0; i < devices; ++i) {
    cudaSetDevice(i);
    cudaFree(d[i]);
    cudaDeviceReset();
  }
}

// A directive has the device run the statement, or swaps the addresses in it.
void offloaded(float *&d, float *&back) {
  static float h[16];
  cudaMalloc(&d, 64);
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < 16; ++i)
    d[i] = 0;
#pragma acc host_data use_device(h)
  { fill<<<1, 16>>>(h); }
  cudaMalloc(&back, 64);
#pragma omp target teams distribute parallel for is_device_ptr(back)
  for (int i = 0; i < 16; ++i)
    back[i] = 0;
}

void hostThreads(float *&d) {
  cudaMalloc(&d, 64);
#pragma omp parallel for
  for (int i = 0; i < 16; ++i)
    d[i] = 0; // expect: cuda-device-pointer-on-host
}
