// RUN: %verify %t | FileCheck %s
// RUN: %exits 1 cuda-tidy --diff %t | FileCheck %s --check-prefix=FIX --implicit-check-not='{{^\+ }}'
// RUN: %exits 1 cuda-tidy --diff --fix-notes %t | FileCheck %s --check-prefixes=FIX,JUDGED --implicit-check-not='{{^\+ }}'

#define CHECKED(call) do { if ((call) != cudaSuccess) abort(); } while (0)

static float *onDevice() {
  float *p;
  CHECKED(cudaMalloc(&p, 64 * sizeof(float)));
  return p;
}

void upload() {
  float host[64] = {}, *device = onDevice();
  // expect-next: cuda-copy-direction {{from the device to the host, but the destination 'device' is device memory and the source 'host' is host memory}}
  cudaMemcpy(device, host, sizeof host, cudaMemcpyDeviceToHost);
  // CHECK: note: 'p' points to device memory allocated here
  // CHECK: note: in 'onDevice', called here
  // CHECK: note: 'host' is in host memory
  // FIX: {{^\+}} cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
  cudaFree(device);
}

void download() {
  float host[64], *device = onDevice();
  cudaMemset(device, 0, sizeof host);
  CHECKED(cudaMemcpy(host, device, sizeof host, cudaMemcpyHostToDevice)); // expect: cuda-copy-direction
  // FIX: {{^\+}} CHECKED(cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost));
  cudaFree(device);
}

// Nothing has been written to the source, so the kind is what was meant.
void argumentsSwapped() {
  float *host = (float *)calloc(64, sizeof(float)), *device = onDevice();
  cudaMemcpy(host, device, 256, cudaMemcpyHostToDevice); // expect: cuda-copy-direction
  // JUDGED: {{^\+}} cudaMemcpy(device, host, 256, cudaMemcpyHostToDevice);
  cudaFree(device);
  free(host);
}

// The runtime tolerates this, but its manual calls it undefined.
void betweenDeviceBuffers() {
  float *a = onDevice(), *b = onDevice();
  cudaMemcpy(a, b, 256, cudaMemcpyHostToDevice); // expect: cuda-copy-direction {{but the source 'b' is device memory}}
  // FIX: {{^\+}} cudaMemcpy(a, b, 256, cudaMemcpyDeviceToDevice);
  cudaFree(a);
  cudaFree(b);
}

// More likely, one of the two was meant to be on the device.
void betweenHostBuffers() {
  float a[64], b[64] = {};
  cudaMemcpy(a, b, sizeof a, cudaMemcpyHostToDevice); // expect: cuda-copy-direction {{but the destination 'a' is host memory}}
  // JUDGED: {{^\+}} cudaMemcpy(a, b, sizeof a, cudaMemcpyHostToHost);
}

void pinnedIsOnTheHost() {
  float *pinned, *device = onDevice();
  cudaMallocHost(&pinned, 256);
  cudaMemcpy(device, pinned, 256, cudaMemcpyDeviceToDevice); // expect: cuda-copy-direction {{'pinned' is pinned host memory}}
  // FIX: {{^\+}} cudaMemcpy(device, pinned, 256, cudaMemcpyHostToDevice);
  cudaFreeHost(pinned);
  cudaFree(device);
}

// One side is enough to see the fault, but not to mend it.
void oneSideKnown(float *unknown) {
  float host[64];
  cudaMemcpy(host, unknown, sizeof host, cudaMemcpyHostToDevice); // expect: cuda-copy-direction
}

static void move(void *to, const void *from, cudaMemcpyKind kind) {
  cudaMemcpy(to, from, 256, kind); // expect: cuda-copy-direction
}
void kindIsAnArgument() {
  float host[64] = {}, *device = onDevice();
  move(device, host, cudaMemcpyHostToDevice);
  move(host, device, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:{{.*}} note: in 'move', called here
  cudaFree(device);
}

// No fix, since it would break the caller that is right.
static void put(float *to, const float *from) {
  cudaMemcpy(to, from, 256, cudaMemcpyHostToDevice); // expect: cuda-copy-direction
}
void helperUsedBothWays() {
  float host[64] = {}, *device = onDevice();
  put(device, host);
  put(host, device);
  cudaFree(device);
}

void kindIsANumber() {
  float host[64] = {}, *device = onDevice();
  cudaMemcpy(device, host, 256, (cudaMemcpyKind)2); // expect: cuda-copy-direction
  cudaFree(device);
}

void rightKinds() {
  float host[64] = {}, other[64], *a = onDevice(), *b = onDevice();
  cudaMemcpy(a, host, 256, cudaMemcpyHostToDevice);
  cudaMemcpy(b + 1, &a[1], 252, cudaMemcpyDeviceToDevice);
  cudaMemcpy(host, b, 256, cudaMemcpyDeviceToHost);
  cudaMemcpy(other, host, 256, cudaMemcpyHostToHost);
  // The runtime works these out.
  cudaMemcpy(a, host, 256, cudaMemcpyDefault);
  cudaMemcpy(host, a, 256, cudaMemcpyDefault);
  // Nothing is copied.
  cudaMemcpy(host, a, 0, cudaMemcpyHostToDevice);
  cudaFree(a);
  cudaFree(b);
}

// Managed memory is on both sides, and so is the device's view of mapped memory.
void eitherSide() {
  float host[64] = {}, *managed, *mapped, *view, *device = onDevice();
  cudaMallocManaged(&managed, 256);
  cudaHostAlloc(&mapped, 256, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&view, mapped, 0);
  cudaMemcpy(managed, host, 256, cudaMemcpyHostToDevice);
  cudaMemcpy(device, managed, 256, cudaMemcpyHostToDevice);
  cudaMemcpy(device, view, 256, cudaMemcpyDeviceToDevice);
  cudaFreeHost(mapped);
  cudaFree(managed);
  cudaFree(device);
}

// The kind and the pointers are chosen by one condition.
void chosenTogether(bool up) {
  float host[64] = {}, *device = onDevice();
  cudaMemcpy(up ? device : host, up ? host : device, 256,
             up ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
  cudaFree(device);
}

// Names are not evidence.
void misleadingNames(float *d_in, float *h_out) {
  cudaMemcpy(h_out, d_in, 256, cudaMemcpyHostToDevice);
}
