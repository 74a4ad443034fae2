// RUN: %verify %t | FileCheck %s
// RUN: %exits 1 cuda-tidy --diff --fix-notes %t | FileCheck %s --check-prefix=JUDGED
// RUN: %exits 1 cuda-tidy --diff %t | count 0

struct Node { int count; int *edges; float weights[4]; };

template <typename T> static T *onDevice(int n) {
  T *p;
  cudaMalloc(&p, n * sizeof(T));
  return p;
}

float subscript() {
  float *d;
  cudaMalloc(&d, 64);
  float first = d[0]; // expect: cuda-device-pointer-on-host {{the host reads 'd[0]', which is in device memory}}
  // CHECK: :[[@LINE-2]]:{{.*}} note: 'd' points to device memory allocated here
  cudaFree(d);
  return first;
}

void star(int *&d) { d = onDevice<int>(1); *d = 1; } // expect: cuda-device-pointer-on-host {{the host writes '*d'}}
void arrow(Node *&d) { d = onDevice<Node>(1); d->count = 1; } // expect: cuda-device-pointer-on-host {{'d->count'}}
void increment(int *&d) { d = onDevice<int>(4); ++d[2]; } // expect: cuda-device-pointer-on-host
void compound(int *&d) { d = onDevice<int>(4); *(d + 1) += 2; } // expect: cuda-device-pointer-on-host
void backwards(int *&d) { d = onDevice<int>(4); 2[d] = 0; } // expect: cuda-device-pointer-on-host
Node wholeRecord(Node *&d) { d = onDevice<Node>(1); return *d; } // expect: cuda-device-pointer-on-host
void assignsRecord(Node *&d) { d = onDevice<Node>(1); d[0] = Node{}; } // expect: cuda-device-pointer-on-host
void reference(int *&d) { d = onDevice<int>(4); int &r = d[1]; r = 0; } // expect: cuda-device-pointer-on-host
void condition(int *&d) { d = onDevice<int>(1); while (!*d) {} } // expect: cuda-device-pointer-on-host

void throughAnInteger(char *&d) {
  d = onDevice<char>(64);
  size_t address = (size_t)d + 16;
  *(char *)address = 0; // expect: cuda-device-pointer-on-host
}

void afterALongLoop(int *&d, int *host) {
  d = onDevice<int>(4096);
  for (int i = 0; i < 4096; ++i)
    host[i] = i;
  for (int i = 0; i < 4096; ++i)
    if (host[i] != d[i]) // expect: cuda-device-pointer-on-host {{'d[i]'}}
      abort();
}

// The first pass is right, and the second is not.
void afterASwap(float *host, float *&d) {
  float *now = host, *next = d = onDevice<float>(4);
  for (int pass = 0; pass < 2; ++pass) {
    now[0] = 1; // expect: cuda-device-pointer-on-host
    float *old = now;
    now = next;
    next = old;
  }
}

void onOneBranch(bool verbose, int *&d) {
  d = onDevice<int>(1);
  if (verbose)
    printf("%d\n", *d); // expect: cuda-device-pointer-on-host
}

static int total(const int *values, int n) {
  return n == 0 ? 0 : values[0] + total(values + 1, n - 1); // expect: cuda-device-pointer-on-host
}
int inAHelper(int *&d) {
  d = onDevice<int>(8);
  return total(d, 8);
  // CHECK: :[[@LINE-1]]:{{.*}} note: in 'total', called here
}

void copies(char *&d, char *h) { d = onDevice<char>(8); memcpy(d, h, 8); } // expect: cuda-device-pointer-on-host {{memcpy writes through 'd'}}
void clears(char *&d) { d = onDevice<char>(8); memset(d, 0, 8); } // expect: cuda-device-pointer-on-host {{memset writes}}
size_t measures(char *&d) { d = onDevice<char>(8); return strlen(d); } // expect: cuda-device-pointer-on-host {{strlen reads}}
void loads(char *&d, FILE *f) { d = onDevice<char>(8); fread(d, 1, 8, f); } // expect: cuda-device-pointer-on-host {{fread writes}}
void saves(char *&d, FILE *f) { d = onDevice<char>(8); fwrite(d, 1, 8, f); } // expect: cuda-device-pointer-on-host {{fwrite reads}}
void scans(int *&d) { d = onDevice<int>(8); scanf("%d", &d[1]); } // expect: cuda-device-pointer-on-host {{scanf writes}}
void prints(char *&d) { d = onDevice<char>(8); printf("%s\n", d); } // expect: cuda-device-pointer-on-host {{printf reads}}
void printsLater(char *&d) { d = onDevice<char>(8); printf("%d%% %*d %p %-8s", 1, 2, 3, d + 1, d); } // expect: cuda-device-pointer-on-host {{through 'd'}}
void asks(int *&d) { d = onDevice<int>(1); cudaGetDeviceCount(d); } // expect: cuda-device-pointer-on-host {{where host memory is needed}}

void allocatesIntoTheDevice(Node *&nodes, const int *edges) {
  nodes = onDevice<Node>(8);
  for (int i = 0; i < 8; ++i) {
    cudaMalloc(&nodes[i].edges, 16); // expect: cuda-device-pointer-on-host {{cudaMalloc stores its result in 'nodes[i].edges'}}
    // CHECK: :[[@LINE-1]]:{{.*}} note: allocate into a host variable, then copy that pointer to the device
    cudaMemcpy(nodes[i].edges, edges, 16, cudaMemcpyHostToDevice); // expect: cuda-device-pointer-on-host {{reads 'nodes[i].edges'}}
    // JUDGED: {{^\+}} int *nodes_edges_ptr;
    // JUDGED: {{^\+}} cudaMalloc(&nodes_edges_ptr, 16);
    // JUDGED: {{^\+}} cudaMemcpy(&nodes[i].edges, &nodes_edges_ptr, sizeof(nodes_edges_ptr), cudaMemcpyHostToDevice);
    // JUDGED: {{^\+}} cudaMemcpy(nodes_edges_ptr, edges, 16, cudaMemcpyHostToDevice);
  }
}

void allocatesAtAnAddress(int **&table) {
  table = onDevice<int *>(8);
  cudaMalloc(table + 1, 16); // expect: cuda-device-pointer-on-host {{stores its result at 'table + 1'}}
}

void freesThroughTheDevice() {
  int **table = onDevice<int *>(8);
  cudaFree(table[0]); // expect: cuda-device-pointer-on-host
  cudaFree(table);
}

// Copying a record back does not bring what its pointers point to.
int copiedBack(Node &staged, Node *&d) {
  staged.edges = onDevice<int>(4);
  d = onDevice<Node>(1);
  cudaMemcpy(d, &staged, sizeof staged, cudaMemcpyHostToDevice);
  Node back;
  cudaMemcpy(&back, d, sizeof back, cudaMemcpyDeviceToHost);
  return back.edges[0]; // expect: cuda-device-pointer-on-host
  // CHECK: :[[@LINE-2]]:{{.*}} note: the pointer is copied here from the device, as it is
}

// These only work out addresses, or look at types.
size_t readsNothing(Node *&d, int *edges) {
  d = onDevice<Node>(8);
  cudaMemcpy(&d[2].edges, &edges, sizeof edges, cudaMemcpyHostToDevice);
  cudaMemset(d->weights, 0, sizeof d->weights);
  cudaMemset(&(*(d + 1)).weights[2], 0, sizeof(float));
  Node &third = d[3];
  cudaMemset(&third.count, 0, sizeof third.count);
  decltype(d->count) gap = &d[4] - d;
  printf("%p %p\n", (void *)d, (char *)d);
  (void)d[0];
  return sizeof(*d) + gap + (d != nullptr) + (size_t)d % 256;
}

void reachable() {
  int *pinned, *managed;
  cudaMallocHost(&pinned, 64);
  cudaMallocManaged(&managed, 64);
  managed[0] = pinned[0] = 1;
  cudaFreeHost(pinned);
  cudaFree(managed);
}

void variableIsReused() {
  int *p = onDevice<int>(4);
  cudaFree(p);
  p = (int *)malloc(16);
  p[0] = 1;
  free(p);
}

// A table on the host may hold pointers to the device.
void tableOnTheHost() {
  int **rows = (int **)malloc(4 * sizeof(int *));
  for (int i = 0; i < 4; ++i)
    cudaMalloc(&rows[i], 16);
  for (int i = 0; i < 4; ++i)
    cudaFree(rows[i]);
  free(rows);
}

// A function that is not in sight may have changed the pointer.
void replace(int **);
void changedElsewhere() {
  int *p = onDevice<int>(4);
  replace(&p);
  p[0] = 1;
}

void neverRuns(int *&d) {
  const bool debug = false;
  d = onDevice<int>(4);
  if (debug)
    printf("%d\n", d[0]);
  for (int i = 0; i < 0; ++i)
    d[i] = 0;
}

// Names are not evidence.
void misleadingName(int *d_values) { d_values[0] = 1; }

struct Counted { int count; Counted() : count(1) {} };
void placedByTheHost(Counted *&d, int *&number) {
  cudaMalloc(&d, sizeof(Counted));
  cudaMalloc(&number, sizeof(int));
  new (d) Counted(); // expect: cuda-device-pointer-on-host {{constructs an object}}
  new (number) int(1); // expect: cuda-device-pointer-on-host {{constructs an object}}
}
