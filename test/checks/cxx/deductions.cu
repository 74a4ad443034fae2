// What the engine must work out, or must not presume, to stay silent on correct
// code. Each faulty twin shows that the silence is not blindness.

// RUN: %verify %t

#include <algorithm>

__global__ void clear(float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    out[i] = 0;
}

// A grid-stride loop over no elements never runs.
void noElements() { clear<<<1, 32>>>(nullptr, 0); }
void someElements() {
  clear<<<1, 32>>>(nullptr, 8); // expect: cuda-unallocated-pointer
}

// A function that is handed to an algorithm may wait.
float waitsThroughAlgorithm(float *&pinned) {
  cudaStream_t lanes[1];
  cudaStreamCreate(&lanes[0]);
  cudaMallocHost(&pinned, 128);
  clear<<<1, 32, 0, lanes[0]>>>(pinned, 32);
  std::for_each(lanes, lanes + 1, cudaStreamSynchronize);
  return pinned[0];
}

// Floats that are known are compared.
static void fillZero(float *d, float value) {
  if (value == 0)
    cudaMemset(d, (int)value, 64);
}
static void fillOthers(float *d, float value) {
  if (value != 0)
    cudaMemset(d, (int)value, 64); // expect: cuda-memset-value
}
void fills(float *d) {
  fillZero(d, 2.5f);
  fillOthers(d, 2.5f);
}

// Each thread of the host fills its own entry, so the entries differ.
int threadNumber();
void entryPerThread(float *host) {
  float **table = new float *[4];
  cudaMalloc(&table[threadNumber()], 64);
  for (int id = 0; id < 4; ++id)
    cudaMemcpy(host + 16 * id, table[id], 64, cudaMemcpyDeviceToHost);
  for (int id = 0; id < 4; ++id)
    cudaFree(table[id]);
  delete[] table;
}

// A method that either side may run is not taken to run on the host.
struct View {
  float *cells;
  void allocate() { cudaMalloc(&cells, 64); }
  __host__ __device__ float at(int i) const { return cells[i]; }
  float first() const;
};
float View::first() const {
  return cells[0]; // expect: cuda-device-pointer-on-host
}

struct Point {
  float x, y;
};
struct Marker : Point {
  float weight, label;
};
void sizedAsBase(Marker *&markers, int n) {
  cudaMalloc(&markers, n * sizeof(Point)); // expect: cuda-size-mismatch
}

void configured(float *device) {
  float host[32];
  cudaLaunchConfig_t config = {dim3(1), dim3(32)};
  cudaLaunchKernelEx(&config, clear, device, 32);
  cudaLaunchKernelEx(&config, clear, host, 32); // expect: cuda-host-pointer-on-device
}

// The subclass that puts the field on the device overrides the host's method.
struct Store {
  int *slots = nullptr;
  virtual void wipe() { memset(slots, 0, 64); }
};
struct DeviceStore : Store {
  DeviceStore() { cudaMalloc(&slots, 64); }
  void wipe() override { cudaMemset(slots, 0, 64); }
};
Store *makeStore() { return new DeviceStore; }

// An arm that is not taken yet is not one that is never taken.
int main() {
  float *d = nullptr;
  for (int step = 0; step < 4; ++step) {
    if (step == 0)
      cudaMalloc(&d, 128);
    clear<<<1, 32>>>(d, 32);
    if (step == 3 && cudaFree(d) != cudaSuccess)
      exit(1);
  }
}

// Every thread runs, so a fault that only some of them have is one.
__global__ void choose(const float *a, const float *b, float *out) {
  const float *from = threadIdx.x < 16 ? a : b;
  out[threadIdx.x] = from[threadIdx.x];
}
__global__ void chooseAndSkip(const float *a, const float *b, float *out) {
  const float *from = threadIdx.x < 16 ? a : b;
  if (threadIdx.x < 16)
    out[threadIdx.x] = from[threadIdx.x];
}
void halves(float *&device) {
  float host[32] = {};
  cudaMalloc(&device, sizeof(host));
  choose<<<1, 32>>>(device, host, device); // expect: cuda-host-pointer-on-device
  chooseAndSkip<<<1, 32>>>(device, host, device);
}

// The tag stands for the comparison, so the inline bytes never cover a pointer.
void tagged(size_t n) {
  union {
    char small[16];
    char *far;
  } blob;
  int tag = n > 16 ? 1 : 0;
  if (tag == 1)
    cudaMalloc(&blob.far, n);
  if (n <= 16)
    memset(blob.small, 0, n);
  if (tag != 0)
    cudaFree(blob.far);
}
