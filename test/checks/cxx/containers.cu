// RUN: %verify %t -- -I%S/Inputs | FileCheck %s
// RUN: %exits 1 cuda-tidy --diff %t -- -I%S/Inputs | FileCheck %s --check-prefix=FIX

#include "standard.h"

static float *onDevice() {
  float *d;
  cudaMalloc(&d, 16 * sizeof(float));
  return d;
}

void vectorData() { std::vector<float> v(16); fill<<<1, 16>>>(v.data()); } // expect: cuda-host-pointer-on-device
void vectorElement() { std::vector<float> v(16); fill<<<1, 16>>>(&v[0]); } // expect: cuda-host-pointer-on-device
void vectorIterator() { std::vector<float> v(16); fill<<<1, 16>>>(&*v.begin()); } // expect: cuda-host-pointer-on-device
void vectorParameter(std::vector<float> &v) { fill<<<1, 16>>>(v.data()); } // expect: cuda-host-pointer-on-device
void arrayData() { std::array<float, 16> a; fill<<<1, 16>>>(a.data()); } // expect: cuda-host-pointer-on-device

__global__ void first(const char *text, float *out) { *out = *text; }
void stringData(const std::string &s, float *out) { first<<<1, 1>>>(s.c_str(), out); } // expect: cuda-host-pointer-on-device

void vectorItself(float *d, std::vector<float> v) {
  cudaMemcpy(d, &v, v.size() * sizeof(float), Up); // expect: cuda-indirection {{the address of a container}}
  // FIX: {{^\+}} cudaMemcpy(d, v.data(), v.size() * sizeof(float), Up);
}

void sizeAsBytes(float *d, std::vector<float> &v) { cudaMemcpy(d, v.data(), v.size(), Up); } // expect: cuda-size-mismatch
void wrongKind(float *d) { std::vector<float> v(16); cudaMemcpy(v.data(), d, 64, Up); } // expect: cuda-copy-direction
void ownSizeAsBytes(float *d) { std::vector<float> v(100); cudaMemcpy(d, v.data(), v.size(), Up); } // expect: cuda-size-mismatch
void empty(float *d) { std::vector<float> v; cudaMemcpy(v.data(), d, 64, Down); } // expect: cuda-size-mismatch
void sizeOfTheVector(float *d) { std::vector<float> v(100); cudaMemcpy(d, v.data(), sizeof(v), Up); } // expect: cuda-sizeof-pointer {{the size of a container, not of its elements}}
void tooShort(float *d) { std::vector<float> v(8); cudaMemcpy(v.data(), d, 64, Down); } // expect: cuda-size-mismatch
void freesAVector() { std::vector<float> v(8); cudaFree(v.data()); } // expect: cuda-mismatched-free {{a container owns}}

void vectorOfVectors(float *d, std::vector<std::vector<float>> &m) {
  cudaMemcpy(d, m.data(), m.size() * m[0].size() * sizeof(float), Up); // expect: cuda-pitch {{a table of containers}}
}

void outlivesTheVector(float *d) {
  const float *h = std::vector<float>(16).data();
  cudaMemcpy(d, h, 64, Up); // expect: cuda-use-after-free
}

struct Row { int n; const float *values; };
__global__ void rows(Row *r, float *out) { *out = r[threadIdx.x].values[0]; }
void pushedRecords(Row *&d, const std::vector<std::vector<float>> &m, float *out) {
  std::vector<Row> h;
  for (const auto &row : m)
    h.push_back({int(row.size()), row.data()});
  cudaMalloc(&d, h.size() * sizeof(Row));
  cudaMemcpy(d, h.data(), h.size() * sizeof(Row), Up); // expect: cuda-shallow-copy
  rows<<<1, h.size()>>>(d, out);
}

void patchedRecords(Row *&d, const std::vector<std::vector<float>> &m, float *out) {
  std::vector<Row> h;
  for (const auto &row : m)
    h.push_back({int(row.size()), row.data()});
  for (auto &[n, values] : h) {
    float *copy;
    cudaMalloc(&copy, n * sizeof(float));
    cudaMemcpy(copy, values, n * sizeof(float), Up);
    values = copy;
  }
  cudaMalloc(&d, h.size() * sizeof(Row));
  cudaMemcpy(d, h.data(), h.size() * sizeof(Row), Up);
  rows<<<1, h.size()>>>(d, out);
}

void vectorOfDevicePointers(int n) {
  std::vector<float *> all(n);
  for (auto &p : all)
    p = onDevice();
  for (float *p : all)
    p[0] = 1; // expect: cuda-device-pointer-on-host
  for (auto it = all.begin(); it != all.end(); ++it)
    cudaFree(*it);
}

// The standard algorithms run on the host.
void sorts(float *&d) { d = onDevice(); std::sort(d, d + 16); } // expect: cuda-device-pointer-on-host
void sums(float *&d, float &s) { d = onDevice(); s = std::accumulate(d, d + 16, 0.f); } // expect: cuda-device-pointer-on-host
void copies(float *&d, std::vector<float> &v) { d = onDevice(); std::copy(v.begin(), v.end(), d); } // expect: cuda-device-pointer-on-host
void builds(float *&d) { d = onDevice(); std::vector<float> v(d, d + 16); } // expect: cuda-device-pointer-on-host
void prints(float *&d) { d = onDevice(); std::cout << d << *d; } // expect: cuda-device-pointer-on-host {{'*d'}}
void printsText(char *&d) { cudaMalloc(&d, 8); std::cout << d; } // expect: cuda-device-pointer-on-host
void makesAString(char *&d) { cudaMalloc(&d, 8); std::string s(d); } // expect: cuda-device-pointer-on-host

void assigns(float *&d, std::vector<float> &v) { d = onDevice(); v.assign(d, d + 16); } // expect: cuda-device-pointer-on-host
void swaps(float *&d) { d = onDevice(); float x = 0; std::swap(d[0], x); } // expect: cuda-device-pointer-on-host
void pushes(float *&d, std::vector<float> &v) { d = onDevice(); v.push_back(d[0]); } // expect: cuda-device-pointer-on-host
void inAPair(float *&d) { auto p = std::make_pair(d = onDevice(), 3); p.first[0] = 1; } // expect: cuda-device-pointer-on-host
void inATuple(float *&d) { auto t = std::make_tuple(d = onDevice(), 3); std::get<0>(t)[0] = 1; } // expect: cuda-device-pointer-on-host

// What is known of a parameter's size changes with it.
void parameterGrows(const float *d, std::vector<float> &v, int n) {
  cudaMemcpy(v.data(), d, v.size() * sizeof(float), Down);
  v.resize(v.size() + n);
  v.push_back(0);
  cudaMemcpy(v.data(), d, v.size() * sizeof(float), Down);
}

void sizesAreRight(float *d, char *text, const std::string &s, int n) {
  std::vector<float> v;
  v.resize(n);
  cudaMemcpy(v.data(), d, n * sizeof(float), Down);
  v.push_back(0);
  cudaMemcpy(d, v.data(), (n + 1) * sizeof(float), Up);
  v.insert(v.end(), 8, 0.f);
  cudaMemcpy(d, &v.front(), (n + 9) * sizeof(v[0]), Up);
  std::vector<float> other(4);
  other.swap(v);
  cudaMemcpy(d, other.data(), other.size() * sizeof(float), Up);
  std::array<float, 16> a{};
  cudaMemcpy(d, &a, sizeof a, Up);
  // A string's data ends with a null.
  cudaMemcpy(text, s.c_str(), s.size() + 1, Up);
}

// Each of these keeps the pointer.
void keptByOthers(std::map<int, float *> &byId, std::vector<std::pair<float *, int>> &pairs) {
  byId[1] = onDevice();
  byId.emplace(2, onDevice());
  pairs.emplace_back(onDevice(), 16);
  auto [a, b] = std::make_pair(onDevice(), onDevice());
  cudaFree(a);
  cudaFree(b);
}

// Smart pointers.

struct Free { void operator()(void *p) const { cudaFree(p); } };
using Owner = std::unique_ptr<float[], Free>;

void uniqueWithNoDeleter() {
  std::unique_ptr<float> p(onDevice()); // expect: cuda-mismatched-free
}
// CHECK: note: a smart pointer takes it over here; give that a deleter

void sharedWithNoDeleter() {
  std::shared_ptr<float> p(onDevice()); // expect: cuda-mismatched-free
}

void uniqueSubscript() { Owner p(onDevice()); p[0] = 1; } // expect: cuda-device-pointer-on-host
void madeOnTheHost() { auto p = std::make_unique<float[]>(16); fill<<<1, 16>>>(p.get()); } // expect: cuda-host-pointer-on-device

void usedAfterReset() {
  Owner p(onDevice());
  float *raw = p.get();
  p.reset();
  fill<<<1, 16>>>(raw); // expect: cuda-use-after-free
}

void deleters(std::vector<Owner> &kept) {
  Owner a(onDevice()), b = std::move(a);
  a.reset(onDevice());
  kept.push_back(std::move(a));
  cudaFree(Owner(onDevice()).release());
  std::unique_ptr<float, decltype(&cudaFree)> c(onDevice(), &cudaFree);
  std::shared_ptr<float> d(onDevice(), cudaFree), e;
  {
    std::shared_ptr<float> inner(onDevice(), [](float *p) { cudaFree(p); });
    e = inner;
  }
  fill<<<1, 16>>>(b.get());
  fill<<<1, 16>>>(c.get());
  fill<<<1, 16>>>(d.get());
  fill<<<1, 16>>>(e.get());
}

// Allocators.

template <typename T> struct ManagedAllocator {
  using value_type = T;
  T *allocate(size_t n) { T *p; cudaMallocManaged(&p, n * sizeof(T)); return p; }
  void deallocate(T *p, size_t) { cudaFree(p); }
};
float managedVector() {
  std::vector<float, ManagedAllocator<float>> v(16);
  fill<<<1, 16>>>(v.data());
  cudaDeviceSynchronize();
  v[1] = v[0];
  fill<<<1, 16>>>(v.data());
  return v[0]; // expect: cuda-missing-sync
}

template <typename T> struct DeviceAllocator {
  using value_type = T;
  T *allocate(size_t n) { T *p; cudaMalloc(&p, n * sizeof(T)); return p; }
  void deallocate(T *p, size_t) { cudaFree(p); }
};
void hostConstructsTheElements() {
  std::vector<float, DeviceAllocator<float>> v(16); // expect: cuda-device-pointer-on-host {{the container writes}}
}

// This one leaves the elements alone.
template <typename T> struct LazyAllocator {
  using value_type = T;
  T *allocate(size_t n) { T *p; cudaMalloc(&p, n * sizeof(T)); return p; }
  void deallocate(T *p, size_t) { cudaFree(p); }
  void construct(T *) {}
};
void nothingIsConstructed() {
  std::vector<float, LazyAllocator<float>> v(16);
  fill<<<1, 16>>>(v.data());
}
