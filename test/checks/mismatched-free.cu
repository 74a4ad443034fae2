// RUN: %verify %t | FileCheck %s
// RUN: %exits 1 cuda-tidy --diff --fix-notes %t | FileCheck %s --check-prefix=FIX --implicit-check-not='{{^\+ }}'

#define CHECKED(call) do { if ((call) != cudaSuccess) abort(); } while (0)

void deviceMemory() {
  float *a, *b, *c;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  cudaMalloc(&c, 64);
  free(a); // expect: cuda-mismatched-free {{free is given 'a', which points to device memory that needs cudaFree}}
  // CHECK: note: 'a' points to device memory allocated here
  delete[] b; // expect: cuda-mismatched-free {{delete[] is given 'b'}}
  CHECKED(cudaFreeHost(c)); // expect: cuda-mismatched-free
  // FIX: {{^\+}} cudaFree(a);
  // FIX: {{^\+}} cudaFree(b);
  // FIX: {{^\+}} CHECKED(cudaFree(c));
}

void pinnedAndManaged() {
  float *a, *b, *c;
  cudaMallocHost(&a, 64);
  cudaHostAlloc(&b, 64, cudaHostAllocDefault);
  cudaMallocManaged(&c, 64);
  cudaFree(a); // expect: cuda-mismatched-free {{pinned host memory that needs cudaFreeHost}}
  free(b); // expect: cuda-mismatched-free
  delete c; // expect: cuda-mismatched-free {{managed memory that needs cudaFree}}
  // FIX: {{^\+}} cudaFreeHost(a);
  // FIX: {{^\+}} cudaFreeHost(b);
  // FIX: {{^\+}} cudaFree(c);
}

void hostMemory() {
  float *a = (float *)malloc(64), *b = new float[16], *c = new float;
  cudaFree(a); // expect: cuda-mismatched-free {{host memory that needs free}}
  cudaFreeHost(b); // expect: cuda-mismatched-free {{needs delete[]}}
  cudaFree((void *)c); // expect: cuda-mismatched-free {{needs delete}}
  // FIX: {{^\+}} free(a);
  // FIX: {{^\+}} delete[] b;
  // FIX: {{^\+}} delete c;
}

// No fix, since free returns no status to check.
void statusIsChecked() {
  void *h = malloc(64);
  CHECKED(cudaFree(h)); // expect: cuda-mismatched-free
}

// No fix, since it would break the caller that is right.
static void release(void *p) { cudaFree(p); } // expect: cuda-mismatched-free
void helperUsedForBoth() {
  void *d, *pinned;
  cudaMalloc(&d, 64);
  cudaMallocHost(&pinned, 64);
  release(d);
  release(pinned);
  // CHECK: :[[@LINE-1]]:{{.*}} note: in 'release', called here
}

void interior() {
  float *d;
  cudaMalloc(&d, 64);
  float *second = d + 8;
  cudaFree(second); // expect: cuda-mismatched-free {{the inside of an allocation, 32 bytes from its start}}
}

__device__ float symbol[4];
void variables() {
  float h[4];
  cudaFree(h); // expect: cuda-mismatched-free {{a variable, not to an allocation}}
  void *address;
  cudaGetSymbolAddress(&address, symbol);
  cudaFree(address); // expect: cuda-mismatched-free {{a variable}}
}

// Registering does not change who owns the memory.
void registered() {
  void *h = malloc(4096);
  cudaHostRegister(h, 4096, 0);
  cudaHostUnregister(h);
  free(h);
}

// The runtime accepts either for the other.
void streamOrdered(cudaStream_t s) {
  void *a, *b;
  cudaMallocAsync(&a, 64, s);
  cudaMalloc(&b, 64);
  cudaFree(a);
  cudaFreeAsync(b, s);
}

void chosenTogether(bool pin) {
  void *p;
  if (pin)
    cudaMallocHost(&p, 64);
  else
    p = malloc(64);
  pin ? (void)cudaFreeHost(p) : free(p);
}

void fallsBack() {
  void *p;
  bool pinned = cudaMallocHost(&p, 64) == cudaSuccess;
  if (!pinned)
    p = malloc(64);
  if (pinned)
    cudaFreeHost(p);
  else
    free(p);
}

// The start of an allocation that is not in sight may be anywhere.
void headerBefore(char *payload) { cudaFree(payload - 256); }

// A mix-up on the host alone is another tool's business.
void hostOnly(float *d) {
  float *h = new float[16]();
  cudaMemcpy(d, h, 64, cudaMemcpyHostToDevice);
  free(h);
}
