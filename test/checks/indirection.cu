// RUN: %verify %t | FileCheck %s
// RUN: %exits 1 cuda-tidy --diff %t | FileCheck %s --check-prefix=FIX --implicit-check-not='{{^\+ }}'

struct Buffer { float *data; int n; };
__global__ void fill(float *out) { out[threadIdx.x] = 1; }

// What follows from the fault is not reported again.
void ampersandMissing(const float *h) {
  float *d;
  cudaMalloc((void **)d, 64); // expect: cuda-indirection {{cudaMalloc needs the address of a pointer, but 'd' is the pointer itself}}
  // FIX: {{^\+}} cudaMalloc((void **)&d, 64);
  cudaMemcpy(d, h, 64, cudaMemcpyHostToDevice);
  fill<<<1, 16>>>(d);
  cudaFree(d);
}

void ampersandMissingOnAField(Buffer &b) {
  cudaMallocManaged(reinterpret_cast<void **>(b.data), 64); // expect: cuda-indirection {{'b.data'}}
  // FIX: {{^\+}} cudaMallocManaged(reinterpret_cast<void **>(&b.data), 64);
}

void nullVoidPointer() {
  void *d = nullptr;
  cudaMalloc((void **)d, 64); // expect: cuda-indirection
  // FIX: {{^\+}} cudaMalloc((void **)&d, 64);
}

void notAPointer() {
  int d;
  cudaMalloc((void **)&d, sizeof d); // expect: cuda-indirection {{'&d' is the address of}}
}

static void allocate(float **out) {
  cudaMalloc((void **)&out, 64); // expect: cuda-indirection {{'out' is already the address of the caller's pointer}}
  // FIX: {{^\+}} cudaMalloc((void **)out, 64);
}
void alreadyAnAddress() {
  float *d;
  allocate(&d);
  fill<<<1, 16>>>(d);
  cudaFree(d);
}

void copiesToThePointer(const float *h, float *&keep) {
  float *d;
  cudaMalloc(&d, 16 * sizeof(float));
  keep = d;
  cudaMemcpy(&d, h, 16 * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-indirection {{'&d', the address of a pointer}}
  // CHECK: :[[@LINE-3]]:{{.*}} note: 'd' points to device memory allocated here
  // FIX: {{^\+}} cudaMemcpy(d, h, 16 * sizeof(float), cudaMemcpyHostToDevice);
}

void copiesBackToThePointer(const float *d, int n) {
  float *h = (float *)malloc(n * sizeof(float));
  cudaMemcpy(&h, d, n * sizeof(float), cudaMemcpyDeviceToHost); // expect: cuda-indirection
  // FIX: {{^\+}} cudaMemcpy(h, d, n * sizeof(float), cudaMemcpyDeviceToHost);
  free(h);
}

// A double is as large as a pointer.
void oneDouble(double *d, double *h) {
  cudaMemcpy(d, &h, sizeof(double), cudaMemcpyHostToDevice); // expect: cuda-indirection
  // FIX: {{^\+}} cudaMemcpy(d, h, sizeof(double), cudaMemcpyHostToDevice);
}

void fillsThePointer() {
  Buffer b;
  cudaMalloc(&b.data, 64);
  cudaMemset(&b.data, 0, 64); // expect: cuda-indirection
  // FIX: {{^\+}} cudaMemset(b.data, 0, 64);
  cudaFree(b.data);
}

void freesThePointer() {
  float *d;
  cudaMalloc(&d, 64);
  cudaFree(&d); // expect: cuda-indirection {{cudaFree needs the pointer, but '&d' is its address}}
  // FIX: {{^\+}} cudaFree(d);
}

void freesAnEntry() {
  float *rows[2];
  cudaMalloc(&rows[1], 64);
  cudaFree(&rows[1]); // expect: cuda-indirection
  // FIX: {{^\+}} cudaFree(rows[1]);
}

// The pointer's own value is the data.
__device__ float *current;
void copiesAPointer(float **table, Buffer *onDevice, void *untyped, float *&row) {
  cudaMalloc(&row, 64);
  float *d = row, *back;
  cudaMemcpy(&table[1], &d, sizeof d, cudaMemcpyHostToDevice);
  cudaMemcpy(&onDevice->data, &d, sizeof(float *), cudaMemcpyHostToDevice);
  cudaMemcpy(untyped, &d, 8, cudaMemcpyHostToDevice);
  cudaMemcpy(untyped, &d, sizeof(size_t), cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(current, &d, sizeof d);
  cudaMemcpy(&back, table, sizeof back, cudaMemcpyDeviceToHost);
}

void copiesATable(float **onDevice, float **rows, int n) {
  cudaMemcpy(onDevice, &rows[0], n * sizeof(float *), cudaMemcpyHostToDevice);
}

// Each of these is a place that can hold a pointer.
void otherHolders(float **out, void *erased, Buffer *b, unsigned long long &address) {
  cudaMalloc((void **)out, 64);
  cudaMalloc((void **)erased, 64);
  cudaMalloc((void **)b, 64);
  cudaMalloc((void **)&address, 64);
}

void firstElement() {
  float *d;
  cudaMalloc(&d, 64);
  cudaFree(&d[0]);
}

// A cast hides that a kernel is given the address of a device pointer.
__global__ void fillFloats(float *out) { out[threadIdx.x] = 1; }
__global__ void fillRows(float **rows) { rows[0][threadIdx.x] = 1; }
void addressInLaunch() {
  float *d, **table;
  cudaMalloc(&d, 64);
  cudaMallocManaged(&table, sizeof(float *));
  table[0] = d;
  fillFloats<<<1, 16>>>((float *)&d); // expect: cuda-indirection {{fillFloats is given '&d'}}
  // FIX: {{^\+}} fillFloats<<<1, 16>>>((float *)d);
  fillFloats<<<1, 16>>>(&d[0]);
  fillRows<<<1, 16>>>(&table[0]);
  cudaFree(table);
  cudaFree(d);
}
