// In a library, a function that reaches CUDA only by virtual calls is run.
// RUN: %verify %t

struct Source {
  virtual float *get() = 0;
  virtual void put(float *p) { free(p); } // expect: cuda-mismatched-free
};
struct DeviceSource : Source {
  float *get() override { float *d; cudaMalloc(&d, 64); return d; }
};
static void borrow(Source &s) { s.put(s.get()); }
void use() {
  DeviceSource d;
  borrow(d);
}
