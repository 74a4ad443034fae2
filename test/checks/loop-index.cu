// RUN: %verify %t | FileCheck %s
// RUN: %exits 1 cuda-tidy --diff %t | FileCheck %s --check-prefix=FIX --implicit-check-not='{{^\+ }}'
// RUN: %exits 1 cuda-tidy --diff --fix-notes %t | FileCheck %s --check-prefixes=FIX,JUDGED --implicit-check-not='{{^\+ }}'

__global__ void use(float *row) { row[threadIdx.x] = 0; }

void byTheLength(float **rows, const int *lengths, int n) {
  for (int i = 0; i < n; ++i) {
    int length = lengths[i];
    cudaMalloc(&rows[length], length * sizeof(float)); // expect: cuda-loop-index {{indexed by 'length', which is the length of the row}}
    // CHECK: :[[@LINE-3]]:{{.*}} note: the loop counts with 'i'
    // FIX: {{^\+}} cudaMalloc(&rows[i], length * sizeof(float));
  }
}

void byAConstantLength(float **rows, float **host) {
  const int width = 3;
  for (int r = 0; r < 8; ++r)
    cudaMemcpy(rows[width], host[r], sizeof(float) * width, cudaMemcpyHostToDevice); // expect: cuda-loop-index {{'width'}}
  // FIX: {{^\+}} cudaMemcpy(rows[r], host[r],
}

void rowOfAnArray(float **rows, int width) {
  float host[8][16] = {};
  for (int r = 0; r < 8; ++r)
    cudaMemcpy(rows[r], host[width], width * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-loop-index {{length of the row}}
  // FIX: {{^\+}} cudaMemcpy(rows[r], host[r], width
}

void allocatesOneEntry(float **rows) {
  for (int i = 0; i < 8; ++i)
    cudaMalloc(&rows[0], 64); // expect: cuda-loop-index {{every iteration allocates into the same entry, since '0' does not change}}
  // FIX: {{^\+}} cudaMalloc(&rows[i], 64);
}

void copiesToOneEntry(float (*host)[16]) {
  float *rows[8];
  for (int i = 0; i < 8; ++i)
    cudaMalloc(&rows[i], 64);
  int i = 0;
  for (int k = 0; k < 8; ++k)
    cudaMemcpy(rows[i], host[k], 64, cudaMemcpyHostToDevice); // expect: cuda-loop-index {{copies to the same entry}}
  // FIX: {{^\+}} cudaMemcpy(rows[k], host[k], 64,
  for (i = 0; i < 8; ++i)
    cudaFree(rows[i]);
}

void freesOneEntry() {
  float *rows[8];
  for (int i = 0; i < 8; ++i)
    cudaMalloc(&rows[i], 64);
  for (int i = 0; i < 8; ++i)
    cudaFree(rows[1]); // expect: cuda-loop-index {{frees the same entry}}
  // FIX: {{^\+}} cudaFree(rows[i]);
}

// With two loops, which counter was meant takes judgement.
void outerCounter(float *(*grid)[4]) {
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 4; ++j)
      cudaMalloc(&grid[i][i], 64); // expect: cuda-loop-index
  // JUDGED: {{^\+}} cudaMalloc(&grid[i][j], 64);
}

void byTheCount(float **&rows, int n) {
  rows = new float *[n];
  for (int i = 0; i < n; ++i)
    cudaMalloc(&rows[n], 64); // expect: cuda-loop-index {{'n' is past the end}}
  // FIX: {{^\+}} cudaMalloc(&rows[i], 64);
}

void oneTooMany(float **&rows, int n) {
  rows = (float **)malloc(n * sizeof(float *));
  for (int i = 0; i <= n; ++i)
    cudaMalloc(&rows[i], 64); // expect: cuda-loop-index {{'i' runs past the end}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: this loop goes on too long
}

// The second loop has the same cause.
void sizedForElements(float **&rows) {
  rows = (float **)malloc(8 * sizeof(float));
  for (int i = 0; i < 8; ++i)
    cudaMalloc(&rows[i], 64); // expect: cuda-loop-index {{past the end}}
  // CHECK: :[[@LINE-3]]:{{.*}} note: the table is sized for entries of 4 bytes, but each has 8
  for (int i = 0; i < 8; ++i)
    cudaFree(rows[i]);
}

struct Layers { float *weights[4]; float *spare[4]; };
void leavesAField(Layers &l) {
  for (int i = 0; i < 5; ++i)
    cudaMalloc(&l.weights[i], 64); // expect: cuda-loop-index {{runs past the end}}
}

// A last field of one element stands for as many as were allocated.
struct Header { int n; float *rows[1]; };
void flexibleField(Header *h) {
  for (int i = 0; i < 5; ++i)
    cudaMalloc(&h->rows[i], 64);
}

void indexVaries(float **a, float **b, float **c, float **d, const int *order, int n, int first) {
  int used = 0;
  for (int i = 0; i < n; ++i) {
    cudaMalloc(&a[order[i]], 64);
    cudaMalloc(&b[used++], 64);
    cudaMalloc(&c[first + i], 64);
    cudaMalloc(&d[n - 1 - i], 64);
  }
}

// In a triangle, each row is as long as its number.
void triangle(float **rows, int n) {
  for (int i = 1; i < n; ++i)
    cudaMalloc(&rows[i], i * sizeof(float));
}

// Pools by size class are indexed by a length on purpose.
void sizeClasses(float **pools) {
  for (int size = 1; size < 64; size *= 2)
    cudaMalloc(&pools[size], size * sizeof(float));
}

// One entry is scratch space for every iteration.
void scratch(float (*host)[16], int n) {
  float *buffers[2];
  for (int i = 0; i < n; ++i) {
    cudaMalloc(&buffers[0], 64);
    cudaMemcpy(buffers[0], host[i], 64, cudaMemcpyHostToDevice);
    use<<<1, 16>>>(buffers[0]);
    cudaFree(buffers[0]);
  }
}

void doubleBuffer(float (*host)[16], int n) {
  float *buffers[2];
  cudaMalloc(&buffers[0], 64);
  cudaMalloc(&buffers[1], 64);
  for (int i = 0; i < n; ++i) {
    cudaMemcpy(buffers[i % 2], host[i], 64, cudaMemcpyHostToDevice);
    use<<<1, 16>>>(buffers[i & 1]);
  }
  for (int i = 2; i-- > 0;)
    cudaFree(buffers[i]);
}

// The guard keeps the loop inside the table.
void guarded(float **&rows) {
  rows = new float *[4];
  for (int i = 0; i < 100; ++i) {
    if (i == 4)
      break;
    cudaMalloc(&rows[i], 64);
  }
}

// So does the second half of the condition.
void twoTests(float **&rows, int n) {
  rows = new float *[4];
  for (int i = 0; i < 100 && i < n && i < 4; ++i)
    cudaMalloc(&rows[i], 64);
}

// Every entry is copied to every other.
void allPairs() {
  float *buffers[4];
  for (int i = 0; i < 4; ++i)
    cudaMalloc(&buffers[i], 64);
  for (int to = 0; to < 4; ++to)
    for (int from = 0; from < 4; ++from)
      cudaMemcpyPeer(buffers[to], to, buffers[from], from, 64);
  for (float *buffer : buffers)
    cudaFree(buffer);
}
