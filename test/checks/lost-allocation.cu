// RUN: %verify %t | FileCheck %s

struct Pair { float *a, *b; };
__global__ void fill(float *out) { out[threadIdx.x] = 1; }

void neverFreed() {
  float *d;
  cudaMalloc(&d, 64); // expect: cuda-lost-allocation {{the device memory allocated here for 'd' is never freed}}
  fill<<<1, 16>>>(d);
}
// CHECK: note: the last pointer to it is lost when 'd' goes out of scope

void pinned() { float *p; cudaMallocHost(&p, 64); } // expect: cuda-lost-allocation {{pinned host memory}}
void managed() { float *p; cudaMallocManaged(&p, 64); } // expect: cuda-lost-allocation {{managed memory}}

static void allocate(float *out) {
  cudaMalloc(&out, 64); // expect: cuda-lost-allocation {{stored in 'out', which is passed by value}}
}
// CHECK: note: pass 'out' by reference, or return the pointer
// That 'd' is still null follows from the same fault.
void byValue() {
  float *d = nullptr;
  allocate(d);
  fill<<<1, 16>>>(d);
}

static void viaALocal(float *out) {
  float *fresh;
  cudaMalloc(&fresh, 64); // expect: cuda-lost-allocation {{stored in 'out'}}
  out = fresh;
}
void assignedToAParameter() {
  float *d = nullptr;
  viaALocal(d);
  fill<<<1, 16>>>(d);
}

static void intoARecord(Pair p) { cudaMalloc(&p.a, 64); } // expect: cuda-lost-allocation
void recordByValue() { intoARecord(Pair{}); }

void allocatedTwice() {
  float *d;
  cudaMalloc(&d, 64);
  cudaMalloc(&d, 128); // expect: cuda-lost-allocation {{overwrites the last pointer to device memory}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: 'd' points to device memory allocated here
  cudaFree(d);
}

void assignedInPlaceOfACopy(float *h) {
  float *d;
  cudaMalloc(&d, 64);
  d = h; // expect: cuda-lost-allocation
}

void overHostMemory() {
  float *p = (float *)malloc(64);
  cudaMalloc(&p, 64); // expect: cuda-lost-allocation {{last pointer to host memory}}
  cudaFree(p);
}

void eachIteration(int n) {
  float *d = nullptr;
  for (int i = 0; i < n; ++i) {
    cudaMalloc(&d, 64); // expect: cuda-lost-allocation
    fill<<<1, 16>>>(d);
  }
  cudaFree(d);
}

void holderFreed() {
  Pair *p = (Pair *)malloc(sizeof(Pair));
  cudaMalloc(&p->a, 64);
  cudaMalloc(&p->b, 64); // expect: cuda-lost-allocation
  cudaFree(p->a);
  free(p);
  // CHECK: :[[@LINE-1]]:{{.*}} note: the last pointer to it is lost here, when 'p' is freed
  // CHECK: :[[@LINE-3]]:{{.*}} note: other pointers in 'p' are freed here
}

void onlyTheTableIsFreed(int n) {
  float **rows = new float *[n];
  for (int i = 0; i < n; ++i)
    cudaMalloc(&rows[i], 64); // expect: cuda-lost-allocation
  delete[] rows;
}

static float *make() {
  float *d;
  cudaMalloc(&d, 64); // expect: cuda-lost-allocation
  return d;
}
void resultDropped() { fill<<<1, 16>>>(make()); }

// Somebody still has each of these.
float *kept;
void adopt(float *);
float *returned() { float *d; cudaMalloc(&d, 64); return d; }
Pair returnedInARecord() { Pair p{}; cudaMalloc(&p.a, 64); return p; }
size_t returnedAsANumber() { float *d; cudaMalloc(&d, 64); return (size_t)d; }
void inAGlobal() { float *d; cudaMalloc(&d, 64); kept = d; }
void inAStatic() { static float *d; if (!d) cudaMalloc(&d, 64); }
void handedOver() { float *d; cudaMalloc(&d, 64); adopt(d); }
void onTheDevice(float **table) {
  float *d;
  cudaMalloc(&d, 64);
  cudaMemcpy(table, &d, sizeof d, cudaMemcpyHostToDevice);
}
__global__ void remember(float **table, float *row) { *table = row; }
void keptByAKernel(float **table) {
  float *d;
  cudaMalloc(&d, 64);
  remember<<<1, 1>>>(table, d);
}

void swapped(int n) {
  float *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  while (n--) {
    float *t = a;
    a = b;
    b = t;
  }
  cudaFree(a);
  cudaFree(b);
}

void steppedAndBack() {
  float *d;
  cudaMalloc(&d, 64);
  d += 4;
  cudaFree(d - 4);
}

// Early exits are how errors are handled.
int leavesEarly(bool broken) {
  float *d;
  cudaMalloc(&d, 64);
  if (broken)
    return -1;
  cudaFree(d);
  return 0;
}

int leavesByGoto() {
  float *a = nullptr, *b = nullptr;
  int status = -1;
  if (cudaMalloc(&a, 64) != cudaSuccess)
    goto done;
  if (cudaMalloc(&b, 64) != cudaSuccess)
    goto done;
  status = 0;
done:
  if (a)
    cudaFree(a);
  cudaFree(b);
  return status;
}

// The flag may say that there is nothing to overwrite.
bool isFirstTime();
void guardedByAFlag(float *&d) {
  for (int i = 0; i < 2; ++i)
    if (isFirstTime())
      cudaMalloc(&d, 64);
}

void endedByAReset() { float *d; cudaMalloc(&d, 64); cudaDeviceReset(); }

// Plain host leaks are another tool's business.
void hostOnly(float *d) {
  float *h = (float *)calloc(16, sizeof(float));
  cudaMemcpy(d, h, 64, cudaMemcpyHostToDevice);
}

// The end of the program gives everything back.
int main() {
  float *d;
  cudaMalloc(&d, 64);
}
