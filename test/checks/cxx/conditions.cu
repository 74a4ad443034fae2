// One condition, tested twice in different ways. All of it is correct.

// RUN: %verify %t -- -I%S/Inputs

#include "standard.h"

static float *onDevice() {
  float *d;
  cudaMalloc(&d, 64);
  return d;
}

// A union whose tag says which member is in use.
struct Either { int tag; union { float *host; float *device; }; };
void taggedUnion(int tag) {
  Either e{tag};
  if (tag > 0) e.device = onDevice(); else e.host = new float[16];
  if (e.tag <= 0) e.host[0] = 1;
  if (e.tag >= 1) cudaFree(e.device); else delete[] e.host;
}

// Flags that are packed into bits.
struct Bits { unsigned onDevice : 1, owns : 1; float *data; };
void bitFields(bool gpu) {
  Bits b{gpu, 1, gpu ? onDevice() : new float[16]};
  b.owns = 1;
  if (b.onDevice) cudaFree(b.data); else delete[] b.data;
}

void flagsInAWord(bool gpu, bool zero) {
  unsigned flags = 0;
  if (gpu) flags |= 1;
  if (zero) flags |= 2;
  float *p = gpu ? onDevice() : new float[16];
  if (flags & 1) cudaFree(p); else delete[] p;
}

void conjunction(bool gpu, int n) {
  bool offload = gpu && n > 1000;
  float *p = offload ? onDevice() : new float[16];
  if (!gpu || n <= 1000) p[0] = 1;
  if (gpu && n > 1000) cudaFree(p); else delete[] p;
}

void byAFraction(float share) {
  float *p = share > 0.5f ? onDevice() : new float[16];
  if (share > 0.5f) cudaFree(p); else delete[] p;
}

struct Options { bool gpu() const; };
void byAGetter(const Options &o) {
  float *p = o.gpu() ? onDevice() : new float[16];
  if (o.gpu()) cudaFree(p); else delete[] p;
}

void byTheEnvironment() {
  float *p = getenv("GPU") ? onDevice() : new float[16];
  if (getenv("GPU")) cudaFree(p); else delete[] p;
}

void unrelatedCallBetween(const Either *e) {
  float *p = e->tag ? onDevice() : new float[16];
  std::cout << "working" << std::endl;
  if (e->tag) cudaFree(p); else delete[] p;
}

void disjunction(int mode) {
  bool gpu = mode == 1 || mode == 2;
  float *p = gpu ? onDevice() : new float[16];
  if (mode == 1 || mode == 2) cudaFree(p); else delete[] p;
}

void negatedDisjunction(char c) {
  float *p = c == 'g' || c == 'G' ? onDevice() : new float[16];
  if (c != 'g' && c != 'G') delete[] p; else cudaFree(p);
}

static bool isWorthIt(int n, bool gpu) { return gpu && n > 100; }
void byAPredicate(int n, bool gpu) {
  float *p = isWorthIt(n, gpu) ? onDevice() : new float[16];
  if (isWorthIt(n, gpu)) cudaFree(p); else delete[] p;
}

// A number of devices is never negative.
void byTheNumberOfDevices() {
  int n = 0;
  cudaGetDeviceCount(&n);
  float *p = n ? onDevice() : new float[16];
  if (n > 0) cudaFree(p); else delete[] p;
}

void byTheLoopsBounds(int rows, int columns) {
  float *d = rows > 0 && columns > 0 ? onDevice() : nullptr;
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j)
      fill<<<1, 16>>>(d);
  cudaFree(d);
}

void byAProduct(int rows, int columns) {
  float *d = rows * columns != 0 ? onDevice() : nullptr;
  if (rows && columns) fill<<<1, 16>>>(d);
  cudaFree(d);
}

void operandsSwapped(int rank, int root, const float *d) {
  float *h = nullptr;
  if (rank == root) h = new float[16];
  if (root == rank) cudaMemcpy(h, d, 64, Down);
  delete[] h;
}

void flagSetInALoop(int n) {
  float *d = onDevice();
  bool freed = false;
  for (int i = 0; i < n; ++i)
    if (!freed && rand()) {
      cudaFree(d);
      freed = true;
    }
  if (!freed) cudaFree(d);
}

void byParity(int n) {
  float *a = onDevice(), *b = onDevice();
  for (int i = 0; i < n; ++i) std::swap(a, b);
  float *result = n % 2 ? a : b;
  cudaFree(n % 2 ? b : a);
  fill<<<1, 16>>>(result);
  cudaFree(result);
}

void byComparingPointers(bool managed) {
  float *h, *d;
  if (managed) cudaMallocManaged(&h, 64), d = h;
  else h = (float *)calloc(16, 4), d = onDevice();
  if (d != h) cudaMemcpy(d, h, 64, Up);
  if (d != h) free(h);
  cudaFree(d);
}
