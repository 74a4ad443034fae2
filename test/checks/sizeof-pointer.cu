// RUN: %verify %t | FileCheck %s
// RUN: %exits 1 cuda-tidy --diff %t | FileCheck %s --check-prefix=FIX --implicit-check-not='{{^\+ }}'
// RUN: %exits 1 cuda-tidy --diff --fix-notes %t | FileCheck %s --check-prefixes=FIX,JUDGED --implicit-check-not='{{^\+ }}'

constexpr auto Up = cudaMemcpyHostToDevice, Down = cudaMemcpyDeviceToHost;
struct Body { float mass, at[3], speed[3]; };

void timesACount(float *&d, int n) {
  cudaMalloc(&d, n * sizeof(d)); // expect: cuda-sizeof-pointer {{'sizeof(d)' is the size of a pointer, not of the 'float' that it points to}}
  // FIX: {{^\+}} cudaMalloc(&d, n * sizeof(*d));
}

void ofAType(Body *&d, int n) {
  cudaMalloc(&d, n * sizeof(Body *)); // expect: cuda-sizeof-pointer
  // FIX: {{^\+}} cudaMalloc(&d, n * sizeof(Body));
}

// No fix, since taking out the star would not be enough.
void ofAQualifiedType(float *d, int n) {
  cudaMemset(d, 0, n * sizeof(float *const)); // expect: cuda-sizeof-pointer
}

void oneRecord(Body *d, const Body *h) {
  cudaMemcpy(d, h, sizeof h, Up); // expect: cuda-sizeof-pointer
  // FIX: {{^\+}} cudaMemcpy(d, h, sizeof *h, Up);
}

// Alone, it may have been meant as the size of the whole array.
void wholeArray(float *d) {
  cudaMemset(d, 0, sizeof(d)); // expect: cuda-sizeof-pointer
  // JUDGED: {{^\+}} cudaMemset(d, 0, sizeof(*d));
}

// One character is surely not what was meant.
void text(char *d, const char *h) {
  cudaMemcpy(d, h, sizeof(h), Up); // expect: cuda-sizeof-pointer
}

void decayed(float *d, const float h[64]) {
  cudaMemcpy(d, h, sizeof(h), Up); // expect: cuda-sizeof-pointer {{not of the array that 'h' was declared as}}
}

void lengthOfAPointer(float *d, const float *h) {
  int n = sizeof(h) / sizeof(h[0]); // expect: cuda-sizeof-pointer {{not of the array that it points to}}
  cudaMemcpy(d, h, n * sizeof(float), Up);
  // CHECK: :[[@LINE-1]]:{{.*}} note: cudaMemcpy uses the size here
}

static void send(void *to, const void *from, size_t bytes) { cudaMemcpy(to, from, bytes, Up); }
void throughAHelper(Body *d, const Body *h, int n) {
  size_t bytes = n * sizeof(h); // expect: cuda-sizeof-pointer
  send(d, h, bytes);
  // CHECK: :[[@LINE-1]]:{{.*}} note: in 'send', called here
  // FIX: {{^\+}} size_t bytes = n * sizeof(*h);
}

struct Camera {
  float view[16];
  void upload(Camera *d) {
    cudaMemcpy(d, this, sizeof(this), Up); // expect: cuda-sizeof-pointer
    // FIX: {{^\+}} cudaMemcpy(d, this, sizeof(*this), Up);
  }
};

void wholeTable(float **d, float **h) {
  cudaMemcpy(d, h, sizeof(h), Up); // expect: cuda-sizeof-pointer
  // JUDGED: {{^\+}} cudaMemcpy(d, h, sizeof(*h), Up);
}

// Pointers are what is stored.
void pointers(float **&table, float **rows, float *row, void *&raw, char *&bytes, int n) {
  cudaMalloc(&table, n * sizeof(float *));
  cudaMemcpy(table, rows, n * sizeof(rows[0]), Up);
  cudaMemcpy(table, rows, n * sizeof(void *), Up);
  cudaMemcpy(table, &row, sizeof(row), Up);
  cudaMalloc(&raw, n * sizeof(row));
  cudaMalloc(&bytes, n * sizeof(char *));
}

// These are no pointers.
void arrays(float *d, float (&fixed)[64], float (*rows)[8]) {
  float h[64] = {};
  cudaMemcpy(d, h, sizeof(h), Up);
  cudaMemcpy(d, fixed, sizeof(fixed), Up);
  cudaMemcpy(d, rows, 4 * sizeof(*rows), Up);
}

// Addresses are kept as numbers.
void addresses(size_t *&d, int n) { cudaMalloc(&d, n * sizeof(void *)); }
