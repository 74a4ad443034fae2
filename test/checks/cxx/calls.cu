// RUN: %verify %t -- -I%S/Inputs

#include "standard.h"

// Templates.

template <typename T> __global__ void zero(T *out) { out[threadIdx.x] = T(); }

// Only one of the instances is wrong.
template <typename T> void allocate(T *&d, int n) {
  cudaMalloc(&d, n * sizeof(float)); // expect: cuda-size-mismatch {{'double'}}
}
void instances(float *&f, double *&d) {
  allocate(f, 16);
  allocate(d, 16);
}

template <typename... Args> void launch(void (*kernel)(Args...), Args... args) {
  kernel<<<1, 16>>>(args...); // expect: cuda-host-pointer-on-device
}
void variadic() {
  int h[16];
  launch(zero<int>, &h[0]);
}

template <typename... Pointers> void freeAll(Pointers... all) { (cudaFree(all), ...); }
void folds() {
  float *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  freeAll(a, b);
  fill<<<1, 16>>>(b); // expect: cuda-use-after-free
}

template <bool OnDevice> struct Storage {
  float *data;
  Storage() {
    if constexpr (OnDevice)
      cudaMalloc(&data, 64);
    else
      data = new float[16];
  }
  ~Storage() { OnDevice ? (void)cudaFree(data) : delete[] data; }
};
void chosenAtCompileTime() {
  Storage<true> d;
  Storage<false> h;
  h.data[0] = 1;
  fill<<<1, 16>>>(d.data);
  d.data[0] = 1; // expect: cuda-device-pointer-on-host
}

// The branch for the other type never runs.
template <typename T> void byTypeid(void *&d) {
  cudaMalloc(&d, 16 * sizeof(T));
  if (typeid(T) == typeid(double))
    cudaMemset(d, 0, 16 * sizeof(double));
  if (typeid(T) != typeid(float))
    cudaMemset(d, 0, 16 * sizeof(double));
}
template void byTypeid<float>(void *&);

// Lambdas.

template <typename F> __global__ void each(F f) { f(threadIdx.x); }

void capturesAHostPointer(float *d) {
  float array[16], *h = array;
  each<<<1, 16>>>([=] __device__(int i) { d[i] = h[i]; }); // expect: cuda-host-pointer-on-device {{the function object holds}}
}

void capturesByReference(float *d) {
  float scale = 2;
  each<<<1, 16>>>([&] __device__(int i) { d[i] *= scale; }); // expect: cuda-host-pointer-on-device
}

struct Scaler {
  float *data, scale;
  void throughThis() { each<<<1, 16>>>([this] __device__(int i) { data[i] *= scale; }); } // expect: cuda-host-pointer-on-device
  void throughACopy() { each<<<1, 16>>>([*this] __device__(int i) { data[i] *= scale; }); }
};
void capturesThis(float *d) {
  Scaler s{d, 2};
  s.throughACopy();
  s.throughThis();
}

// An array that is captured by value travels with the lambda.
void capturesAnArray(float *d) {
  float weights[16] = {};
  each<<<1, 16>>>([=] __device__(int i) { d[i] = weights[i]; });
}

float onTheHost() {
  float *d = nullptr;
  auto obtain = [&](auto bytes) { cudaMalloc(&d, bytes); };
  auto first = [&d] { return d[0]; }; // expect: cuda-device-pointer-on-host
  obtain(64);
  float value = first();
  [d] { cudaFree(d); }();
  return value;
}

template <typename F> struct Finally {
  F action;
  ~Finally() { action(); }
};
template <typename F> Finally(F) -> Finally<F>;
void scopeGuard() {
  float *d;
  cudaMalloc(&d, 64);
  Finally guard{[&] { cudaFree(d); }};
  fill<<<1, 16>>>(d);
}

// What a std::function does may be anything.
void erased(std::vector<std::function<void()>> &cleanups) {
  float *d = nullptr;
  std::function<void()> obtain = [&] { cudaMalloc(&d, 64); };
  obtain();
  fill<<<1, 16>>>(d);
  cudaFree(d);
  float *e;
  cudaMalloc(&e, 64);
  cleanups.push_back([e] { cudaFree(e); });
}

// Virtual calls and function pointers.

struct Source {
  virtual float *get() = 0;
  virtual void put(float *p) { free(p); } // expect: cuda-mismatched-free
};
struct HostSource : Source {
  float *get() override { return (float *)malloc(64); }
};
struct DeviceSource : Source {
  float *get() override { float *d; cudaMalloc(&d, 64); return d; }
};
static void borrow(Source &s) { s.put(s.get()); }
void overrideForgotten() {
  HostSource h;
  DeviceSource d;
  borrow(h);
  borrow(d);
  cudaDeviceSynchronize();
}

// It could be any source.
void anySource(Source &s, float *&kept) { kept = s.get(), kept[0] = 1; }

struct Shape {
  __host__ __device__ virtual float area() const { return 0; }
  __host__ __device__ float scale() const { return factor; }
  float factor = 1;
};
__global__ void construct(Shape **slot) { *slot = new Shape; }
__global__ void measure(Shape **slot, float *out) { *out = (*slot)->area(); }
__global__ void notVirtual(Shape *s, float *out) { *out = s->scale(); }
void tablesOfTheDevice(Shape **&slot, Shape *&copy, float *out) {
  cudaMalloc(&slot, sizeof(Shape *));
  construct<<<1, 1>>>(slot);
  measure<<<1, 1>>>(slot, out);
  Shape h;
  cudaMalloc(&copy, sizeof h);
  cudaMemcpy(copy, &h, sizeof h, Up);
  notVirtual<<<1, 1>>>(copy, out);
}

static void *deviceAllocate(size_t bytes) { void *d; cudaMalloc(&d, bytes); return d; }
static void deviceFree(void *d) { cudaFree(d); }
struct Backend { void *(*allocate)(size_t); void (*release)(void *); };
void tableOfFunctions() {
  const Backend backends[] = {{malloc, free}, {deviceAllocate, deviceFree}};
  char *h = (char *)backends[0].allocate(8), *d = (char *)backends[1].allocate(8);
  *h = 0;
  *d = 0; // expect: cuda-device-pointer-on-host
  backends[0].release(h);
  backends[1].release(d);
}

void kernelByPointer(bool fast) {
  float h[16];
  auto kernel = fast ? fill : zero<float>;
  kernel<<<1, 16>>>(h); // expect: cuda-host-pointer-on-device
}

// Flags and enums that choose a space.

enum class Where { Host, Device, Pinned };
struct Tensor {
  Where where;
  float *data;
  explicit Tensor(Where w) : where(w) {
    switch (w) {
    case Where::Host: data = new float[16]; break;
    case Where::Device: cudaMalloc(&data, 64); break;
    default: cudaMallocHost(&data, 64);
    }
  }
  ~Tensor() {
    if (where == Where::Device) cudaFree(data);
    else if (where == Where::Host) delete[] data;
    else cudaFreeHost(data);
  }
  void clear() {
    if (where != Where::Device) memset(data, 0, 64);
    else cudaMemset(data, 0, 64);
  }
  void toDevice() {
    if (where != Where::Host)
      return;
    float *d;
    cudaMalloc(&d, 64);
    cudaMemcpy(d, data, 64, Up);
    delete[] std::exchange(data, d);
    where = Where::Device;
  }
};
void anyPlace(Where w) {
  Tensor t(w);
  t.clear();
  t.toDevice();
  fill<<<1, 16>>>(t.data);
}

float wrongPlace() {
  Tensor t(Where::Host);
  t.toDevice();
  return t.data[0]; // expect: cuda-device-pointer-on-host
}

void testInverted(bool gpu) {
  float *p = gpu ? (float *)deviceAllocate(64) : (float *)malloc(64);
  if (gpu)
    p[0] = 1; // expect: cuda-device-pointer-on-host
  gpu ? deviceFree(p) : free(p);
}

void byBitsAndStrings(unsigned flags, const std::string &mode, const char *name) {
  float *p = (float *)(flags & 4 ? deviceAllocate(64) : malloc(64));
  if (!(flags & 4))
    p[0] = 1;
  flags & 4 ? deviceFree(p) : free(p);
  p = (float *)(mode == "gpu" ? deviceAllocate(64) : malloc(64));
  mode == "gpu" ? deviceFree(p) : free(p);
  p = (float *)(strcmp(name, "gpu") == 0 ? deviceAllocate(64) : malloc(64));
  !strcmp(name, "gpu") ? deviceFree(p) : free(p);
}

// The flag that the helper goes by may well say where its argument is.
extern bool useGpu;
static void clearAnywhere(float *p) {
  if (useGpu)
    cudaMemset(p, 0, 64);
  else
    memset(p, 0, 64);
}
void helperChoosesASide() {
  float *d = (float *)deviceAllocate(64);
  clearAnywhere(d);
  deviceFree(d);
}

// So may the answer of a function that is not in sight.
bool isOnDevice(const void *);
void asksElsewhere() {
  float *d = (float *)deviceAllocate(64);
  if (isOnDevice(d))
    cudaMemset(d, 0, 64);
  else
    memset(d, 0, 64);
  deviceFree(d);
}

// A function that has both the making and the use in sight is no such helper.
void choosesBySize(int n) {
  float *d = (float *)deviceAllocate(64);
  if (n > 100)
    cudaMemset(d, 0, 64);
  else
    for (int i = 0; i < n; ++i)
      d[i] = 0; // expect: cuda-device-pointer-on-host
  deviceFree(d);
}

// The program asks where the memory is.
static void release(void *p) {
  cudaPointerAttributes at;
  cudaPointerGetAttributes(&at, p);
  at.type == cudaMemoryTypeDevice ? deviceFree(p) : free(p);
}
void byAsking() {
  release(malloc(64));
  release(deviceAllocate(64));
}
