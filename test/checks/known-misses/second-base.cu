// A virtual call through any base but the first is not followed.

// XFAIL: *
// RUN: %verify-builtin %t

struct Named { virtual const char *name() { return ""; } };
struct Source {
  virtual float *get() = 0;
  virtual void put(float *p) { free(p); } // expect: cuda-mismatched-free
};
struct DeviceSource : Named, Source {
  float *get() override { float *d; cudaMalloc(&d, 64); return d; }
};
static void borrow(Source &s) { s.put(s.get()); }
void use() {
  DeviceSource d;
  cudaDeviceSynchronize();
  borrow(d);
}
