// RUN: %verify %t | FileCheck %s

constexpr auto Up = cudaMemcpyHostToDevice;
struct List { int n; float *values; const char *name; };
struct Outer { int tag; List inner; List *next; };

__global__ void follow(List *l) { l->values[threadIdx.x] = 0; }
__global__ void followValue(List l) { l.values[threadIdx.x] = 0; }
__global__ void followEach(List *l) { l[threadIdx.x].values[0] = 0; }
__global__ void followRows(float **rows) { rows[threadIdx.x][0] = 0; }
__global__ void followInner(Outer *o) { o->inner.values[0] = 0; }
__global__ void followNext(Outer *o) { o->next->values[0] = 0; }
__global__ void onlyCounts(List *l) { l->n += l->values != nullptr; }
__global__ void patch(List *l, float *values) { l->values = values; }

template <typename T> static void upload(T *&d, const T *h, int n = 1) {
  cudaMalloc(&d, n * sizeof(T));
  cudaMemcpy(d, h, n * sizeof(T), Up);
}

void copied(List *&d) {
  List h;
  h.values = (float *)malloc(64);
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, Up); // expect: cuda-shallow-copy {{'h' is copied to the device with a pointer to host memory inside}}
  follow<<<1, 16>>>(d);
  // CHECK: :[[@LINE-4]]:{{.*}} note: 'h.values' gets the host address here
  // CHECK: note: the device writes 'l->values[threadIdx.x]' here
  // CHECK: :[[@LINE-3]]:{{.*}} note: in kernel 'follow', launched here
}

void asAnArgument() {
  float values[16];
  List h = {16, values};
  followValue<<<1, 16>>>(h); // expect: cuda-shallow-copy {{'h'}}
}

void arrayOfRecords(List *&d, int n) {
  List *h = new List[n];
  for (int i = 0; i < n; ++i)
    h[i].values = new float[4];
  cudaMalloc(&d, n * sizeof(List));
  cudaMemcpy(d, h, n * sizeof(List), Up); // expect: cuda-shallow-copy
  followEach<<<1, n>>>(d);
}

void tableOfRows(float **&d) {
  float a[4], b[4], *rows[] = {a, b};
  cudaMalloc(&d, sizeof rows);
  cudaMemcpy(d, rows, sizeof rows, Up); // expect: cuda-shallow-copy {{'rows'}}
  followRows<<<1, 2>>>(d);
}

void innerRecord(Outer *&d) {
  Outer h{};
  h.inner.values = new float[4];
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, Up); // expect: cuda-shallow-copy
  followInner<<<1, 1>>>(d);
}

// The first level is copied properly, and the second is not.
void secondLevel(Outer *&d) {
  List list{4, new float[4]};
  Outer h{};
  cudaMalloc(&h.next, sizeof list);
  cudaMemcpy(h.next, &list, sizeof list, Up); // expect: cuda-shallow-copy {{'list'}}
  upload(d, &h);
  followNext<<<1, 1>>>(d);
}

void inManagedMemory(List *&m) {
  cudaMallocManaged(&m, sizeof(List));
  m->values = (float *)malloc(64);
  follow<<<1, 16>>>(m); // expect: cuda-shallow-copy {{the kernel is given memory that holds a pointer to host memory}}
}

__constant__ List settings;
__global__ void followSymbol() { settings.values[0] = 0; }
void inASymbol() {
  List h{4, new float[4]};
  cudaMemcpyToSymbol(settings, &h, sizeof h); // expect: cuda-shallow-copy
  followSymbol<<<1, 1>>>();
}

// The second copy undoes the patch.
void patchedTooEarly(List *&d, float *&values) {
  List h{4, new float[4]};
  cudaMalloc(&d, sizeof h);
  cudaMalloc(&values, 64);
  cudaMemcpy(&d->values, &values, sizeof values, Up);
  cudaMemcpy(d, &h, sizeof h, Up); // expect: cuda-shallow-copy
  follow<<<1, 16>>>(d);
}

struct Shape { __host__ __device__ virtual float area() const { return 0; } };
__global__ void measure(Shape *s, float *out) { *out = s->area(); }
void virtualCall(Shape *&d, float *out) {
  Shape h;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, Up); // expect: cuda-shallow-copy {{the address of the host's virtual functions}}
  measure<<<1, 1>>>(d, out);
  // CHECK: note: the object is constructed on the host; construct it in a kernel
  // CHECK: note: the device makes a virtual call here
}

void patchedBefore(List *&d, const List &h) {
  List staged = h;
  staged.name = "never read on the device";
  cudaMalloc(&staged.values, 64);
  upload(d, &staged);
  follow<<<1, 16>>>(d);
}

void patchedAfter(List *&d, float *&values) {
  List h{4, new float[4]};
  upload(d, &h);
  cudaMalloc(&values, 64);
  cudaMemcpy(&d->values, &values, sizeof values, Up);
  follow<<<1, 16>>>(d);
}

void patchedInALoop(List *&d, int n) {
  List *h = new List[n];
  for (int i = 0; i < n; ++i)
    h[i].values = new float[4];
  upload(d, h, n);
  for (int i = n - 1; i >= 0; --i) {
    float *values;
    cudaMalloc(&values, 16);
    cudaMemcpy(&d[i].values, &values, sizeof values, Up);
  }
  followEach<<<1, n>>>(d);
}

void patchedByAKernel(List *&d, float *values) {
  List h{4, new float[4]};
  upload(d, &h);
  patch<<<1, 1>>>(d, values);
  follow<<<1, 16>>>(d);
}

// The record holds the device's pointer only while it is copied.
void swappedAndRestored(List *&d) {
  List h{4, new float[4]};
  float *own = h.values;
  cudaMalloc(&h.values, 64);
  upload(d, &h);
  h.values = own;
  follow<<<1, 16>>>(d);
  h.values[0] = 1;
}

void neverFollowed(List *&d) {
  List h{4, new float[4]};
  upload(d, &h);
  onlyCounts<<<1, 1>>>(d);
}

void pointsToPinned(List *&d) {
  List h{};
  cudaMallocHost(&h.values, 64);
  upload(d, &h);
  follow<<<1, 16>>>(d);
}

// An array member travels with its record.
struct Inline { float values[16]; };
__global__ void followInline(Inline l, float *out) { *out = l.values[3]; }
void arrayMember(float *out) { followInline<<<1, 1>>>(Inline{}, out); }
