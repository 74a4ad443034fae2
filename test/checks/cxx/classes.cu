// RUN: %verify %t -- -I%S/Inputs

#include "standard.h"

// Each fault has a class of its own, since a place is reported only once.
template <int> struct Careless {
  float *data;
  Careless() { cudaMalloc(&data, 64); }
  ~Careless() { cudaFree(data); }
};

struct Copied {
  float *data;
  Copied() { cudaMalloc(&data, 64); }
  ~Copied() { cudaFree(data); } // expect: cuda-use-after-free
};
void copyConstructed() { Copied a, b = a; }

struct Passed {
  float *data;
  Passed() { cudaMalloc(&data, 64); }
  ~Passed() { cudaFree(data); } // expect: cuda-use-after-free
};
__global__ void takes(Passed p) { p.data[0] = 1; }
void passedToAKernel() {
  Passed p;
  takes<<<1, 1>>>(p);
}

struct HalfMoved {
  float *data;
  HalfMoved() { cudaMalloc(&data, 64); }
  HalfMoved(HalfMoved &&other) : data(other.data) {}
  ~HalfMoved() { cudaFree(data); } // expect: cuda-use-after-free
};
void moveForgetsToClear() { HalfMoved a, b = std::move(a); }

struct Forgetful {
  float *first, *second;
  Forgetful() {
    cudaMalloc(&first, 64);
    cudaMalloc(&second, 64); // expect: cuda-lost-allocation
  }
  ~Forgetful() { cudaFree(first); }
};
void destructorMissesOne() { Forgetful f; }

struct Leaky {
  float *data;
  Leaky() { cudaMalloc(&data, 64); }
  Leaky &operator=(Leaky &&other) {
    data = std::exchange(other.data, nullptr); // expect: cuda-lost-allocation
    return *this;
  }
  ~Leaky() { cudaFree(data); }
};
void moveAssignmentForgetsToFree() { Leaky a; a = Leaky(); }

struct Indexed {
  float *data;
  Indexed() { cudaMalloc(&data, 64); }
  ~Indexed() { cudaFree(data); }
  __host__ __device__ float &operator[](int i) { return data[i]; }
};
void subscriptOnTheHost() {
  Indexed v;
  v[0] = 1; // expect: cuda-device-pointer-on-host
}

struct Resettable {
  float *data;
  Resettable() { cudaMalloc(&data, 64); }
  ~Resettable() { cudaFree(data); } // expect: cuda-use-after-free {{after the device was reset}}
};
void resetBeforeTheDestructor() {
  Resettable r;
  cudaDeviceReset();
}

class Buffer {
public:
  Buffer() = default;
  explicit Buffer(size_t n) : n_(n) {
    if (cudaMalloc(&data_, n * sizeof *data_) != cudaSuccess)
      throw std::runtime_error("no memory");
  }
  Buffer(const Buffer &other) : Buffer(other.n_) {
    cudaMemcpy(data_, other.data_, n_ * sizeof(float), cudaMemcpyDeviceToDevice);
  }
  Buffer(Buffer &&other) noexcept { swap(*this, other); }
  Buffer &operator=(Buffer other) noexcept {
    swap(*this, other);
    return *this;
  }
  ~Buffer() { cudaFree(data_); }
  friend void swap(Buffer &a, Buffer &b) noexcept {
    using std::swap;
    swap(a.data_, b.data_);
    swap(a.n_, b.n_);
  }
  operator float *() const { return data_; }

private:
  float *data_ = nullptr;
  size_t n_ = 0;
};

void outlivesItsOwner() {
  float *raw = Buffer(16);
  fill<<<1, 16>>>(raw); // expect: cuda-use-after-free
}

static Buffer make(bool large) {
  Buffer small(16), big(1024);
  if (large)
    return big;
  return small;
}
struct Layer { Buffer weights{16}, bias{16}; };
struct Dense : Layer { Buffer extra[2]; };
void ruleOfFive(bool large) {
  Buffer a(16), b = a, c = std::move(a);
  a = b;
  b = b;
  c = make(large);
  Dense d, e = d;
  e.extra[1] = c;
  const Buffer &extended = Buffer(16);
  fill<<<1, 16>>>(a);
  fill<<<1, 16>>>(b);
  fill<<<1, 16>>>(e.bias);
  fill<<<1, 16>>>(e.extra[1]);
  fill<<<1, 16>>>(extended);
  fill<<<1, 16>>>(Buffer(16));
}

void exceptions() {
  float *d = nullptr;
  try {
    Buffer b(16);
    cudaMalloc(&d, 64);
    fill<<<1, 16>>>(b);
  } catch (...) {
    cudaFree(d);
    throw;
  }
  cudaFree(d);
}

// Copies know that they do not own.
struct View {
  float *data;
  bool owns = true;
  View() { cudaMalloc(&data, 64); }
  View(const View &other) : data(other.data), owns(false) {}
  ~View() { if (owns) cudaFree(data); }
};
__global__ void looks(View v) { v.data[0] = 1; }
void copiesDoNotOwn() {
  View v;
  looks<<<1, 1>>>(v);
  looks<<<1, 1>>>(v);
}

struct Counted {
  float *data;
  int *owners = new int(1);
  Counted() { cudaMalloc(&data, 64); }
  Counted(const Counted &other) : data(other.data), owners(other.owners) { ++*owners; }
  ~Counted() {
    if (--*owners == 0) {
      cudaFree(data);
      delete owners;
    }
  }
};
void referenceCounted() {
  Counted a;
  { Counted b = a; }
  fill<<<1, 16>>>(a.data);
}

// The destructors never run.
void exits() {
  Careless<0> a, b = a;
  exit(0);
}

// The compiler builds the result in place.
static Careless<1> named() { Careless<1> c; return c; }
void copyIsElided() {
  Careless<1> c = named();
  fill<<<1, 16>>>(c.data);
}

struct Managed {
  void *operator new(size_t bytes) { void *p; cudaMallocManaged(&p, bytes); return p; }
  void operator delete(void *p) { cudaFree(p); }
};
struct Cell : Managed { float value = 0; };
void ownOperatorNew() {
  Cell *onHeap = new Cell, onStack;
  fill<<<1, 1>>>(&onHeap->value);
  fill<<<1, 1>>>(&onStack.value); // expect: cuda-host-pointer-on-device
  delete onHeap;
}

struct Plain { float value; Plain() : value(1) {} };
void placementNew(void *&device, void *&managed) {
  cudaMalloc(&device, sizeof(Plain));
  cudaMallocManaged(&managed, sizeof(Plain));
  new (managed) Plain;
  new (device) Plain; // expect: cuda-device-pointer-on-host
}

void placementNewOfAScalar(void *&device) {
  cudaMalloc(&device, sizeof(int));
  new (device) int(1); // expect: cuda-device-pointer-on-host
}
