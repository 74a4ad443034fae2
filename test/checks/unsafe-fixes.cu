// Each obvious edit here would break something else, so --fix makes none.

// RUN: %verify-builtin %t
// RUN: %exits 1 cuda-tidy --cuda-path=builtin --diff %t | count 0

static float *onDevice() {
  float *d;
  cudaMalloc(&d, 64);
  return d;
}

// The macro uses its argument twice.
#define ALLOCATE(p, n) cudaMalloc((void **)&p, n * sizeof(p))
void inAMacro(float *&d) { ALLOCATE(d, 4); } // expect: cuda-sizeof-pointer

// The same call is right on another path.
void eitherMemory(bool gpu) {
  float *p = gpu ? onDevice() : (float *)malloc(64);
  free(p); // expect: cuda-mismatched-free
}

// It is right in another iteration.
void mixedTable() {
  float *table[] = {onDevice(), (float *)malloc(64)};
  for (int i = 0; i < 2; ++i)
    free(table[i]); // expect: cuda-mismatched-free
}

// It is right in another instance.
template <typename T> void destroy(T *p) { delete[] p; } // expect: cuda-mismatched-free
void instances() {
  destroy(onDevice());
  destroy(new int[4]);
}

// It is right for a caller that uses no CUDA.
static void release(void *p) { free(p); } // expect: cuda-mismatched-free
void deviceCaller() { release(onDevice()); }
void hostCaller() { release(malloc(4)); }

// It may be right for the caller whose pointers are not known.
static void put(float *to, const float *from) {
  cudaMemcpy(to, from, 64, cudaMemcpyHostToDevice); // expect: cuda-copy-direction
}
void callers(float *to, const float *from, float *&d) {
  float h[16];
  cudaMemset(d = onDevice(), 0, 64);
  put(to, from);
  put(h, d);
}

// A pointer to void cannot be deleted.
void untyped() {
  void *h = new float[16];
  cudaFree(h); // expect: cuda-mismatched-free
}

// The result is used.
void resized(float *&d) { d = (float *)realloc(onDevice(), 128); } // expect: cuda-mismatched-free {{realloc}}
