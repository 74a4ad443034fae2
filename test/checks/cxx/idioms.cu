// Correct code, in styles that might be taken for faults. All of it is silent.

// RUN: %verify %t -- -I%S/Inputs

#include "standard.h"

static float *onDevice(size_t n = 16) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  return d;
}

// The last row is on the device.
void mixedTable(int n) {
  float *rows[4];
  for (int i = 0; i < 4; ++i)
    rows[i] = i == 3 ? onDevice() : new float[16];
  for (int i = 0; i < 3; ++i)
    rows[i][0] = n;
  cudaFree(rows[3]);
  for (int i = 0; i < 3; ++i)
    delete[] rows[i];
}

// Rows alternate between the host and the device.
void alternating(int n) {
  std::vector<float *> rows(2 * n);
  for (int i = 0; i < n; ++i) {
    rows[2 * i] = new float[16]();
    rows[2 * i + 1] = onDevice();
  }
  for (int i = 0; i < n; ++i) {
    cudaMemcpy(rows[2 * i + 1], rows[2 * i], 64, Up);
    delete[] rows[2 * i];
    cudaFree(rows[2 * i + 1]);
  }
}

struct Link { Link *next; float *data; };
void linkedList(int n) {
  Link *head = nullptr;
  for (int i = 0; i < n; ++i)
    head = new Link{head, onDevice()};
  while (Link *l = head) {
    head = l->next;
    fill<<<1, 16>>>(l->data);
    cudaFree(l->data);
    delete l;
  }
}

// A list is built on the device from its tail.
__global__ void walk(Link *l) { for (; l; l = l->next) l->data[0] = 1; }
Link *uploadList(const Link *l) {
  if (!l) return nullptr;
  Link staged{uploadList(l->next), onDevice()}, *d;
  cudaMalloc(&d, sizeof staged);
  cudaMemcpy(d, &staged, sizeof staged, Up);
  return d;
}
void list(Link *&d) {
  float values[16];
  Link tail{nullptr, values}, head{&tail, values};
  walk<<<1, 1>>>(d = uploadList(&head));
}

// Host pointers are turned into device pointers by their distance.
__global__ void rebase(float **rows, float *host, float *device) { rows[threadIdx.x] = device + (rows[threadIdx.x] - host); }
__global__ void touch(float **rows) { rows[threadIdx.x][0] = 1; }
void rebased(float **&table, float *&d) {
  static float h[64];
  float *rows[] = {h, h + 32};
  d = onDevice(64);
  cudaMalloc(&table, sizeof rows);
  cudaMemcpy(table, rows, sizeof rows, Up);
  rebase<<<1, 2>>>(table, h, d);
  touch<<<1, 2>>>(table);
  for (float *&row : rows)
    row += d - h;
  cudaMemcpy(table, rows, sizeof rows, Up);
  touch<<<1, 2>>>(table);
}

void patchedByOffset(Link *&d, float *values) {
  float h[16];
  Link l{nullptr, h};
  cudaMalloc(&d, sizeof l);
  cudaMemcpy(d, &l, sizeof l, Up);
  cudaMemcpy((char *)d + offsetof(Link, data), &values, sizeof values, Up);
  walk<<<1, 1>>>(d);
}

// One strided copy patches every record.
__global__ void firstOfEach(Link *l) { l[threadIdx.x].data[0] = 1; }
void patchedByStride(Link *&d, float **values) {
  float h[16];
  Link l[2] = {{nullptr, h}, {nullptr, h}};
  cudaMalloc(&d, sizeof l);
  cudaMemcpy(d, l, sizeof l, Up);
  cudaMemcpy2D(&d->data, sizeof(Link), values, sizeof(float *), sizeof(float *), 2, Up);
  firstOfEach<<<1, 2>>>(d);
}

void aligned() {
  char *raw;
  cudaMalloc(&raw, 1024 + 255);
  float *p = (float *)(((size_t)raw + 255) & ~size_t(255));
  cudaMemset(p, 0, 1024);
  cudaFree(raw);
}

// The lowest bit of the pointer says where it points.
void taggedPointer(bool gpu) {
  size_t word = gpu ? (size_t)onDevice() | 1 : (size_t)malloc(64);
  if (word & 1) cudaFree((void *)(word & ~size_t(1))); else free((void *)word);
}

void halo(int n) {
  float *d = onDevice(n + 2) + 1;
  cudaMemset(d - 1, 0, (n + 2) * sizeof(float));
  cudaFree(d - 1);
}

void retries(size_t bytes) {
  void *d = nullptr;
  while (cudaMalloc(&d, bytes) != cudaSuccess)
    bytes /= 2;
  cudaFree(d);
}

void stateMachine() {
  float *d = nullptr;
  for (int state = 0; state < 3; ++state)
    switch (state) {
    case 0: d = onDevice(); break;
    case 1: fill<<<1, 16>>>(d); break;
    case 2: cudaFree(d);
    }
}

void backwardGoto(int n) {
  float *d;
again:
  d = onDevice();
  fill<<<1, 16>>>(d);
  cudaFree(d);
  if (--n > 0) goto again;
}

// Each level reads the one before, which is then freed, except for the input.
__global__ void halve(float *out, const float *in) { out[threadIdx.x] = in[2 * threadIdx.x]; }
void reduction(int n) {
  float *input = onDevice(n), *current = input;
  for (int size = n / 2; size > 0; size /= 2) {
    float *next = onDevice(size);
    halve<<<1, size>>>(next, current);
    if (current != input) cudaFree(current);
    current = next;
  }
  if (current != input) cudaFree(current);
  cudaFree(input);
}

void ringOfBuffers(int n) {
  float *ring[3] = {};
  for (int i = 0; i < n; ++i) {
    float *&slot = ring[i % 3];
    cudaFree(slot);
    slot = onDevice();
    fill<<<1, 16>>>(slot);
  }
  for (float *p : ring) cudaFree(p);
}

void rotated(int n) {
  std::array<float *, 3> levels = {onDevice(), onDevice(), onDevice()};
  while (n--) std::rotate(levels.begin(), levels.begin() + 1, levels.end());
  std::for_each(levels.begin(), levels.end(), cudaFree);
}

void initialiserList() {
  float *a, *b;
  for (float **p : {&a, &b}) cudaMalloc(p, 64);
  halve<<<1, 8>>>(a, b);
  for (float *p : {a, b}) cudaFree(p);
}

struct Twin { float *a, *b; };
void pointerToMember() {
  Twin t{};
  for (auto member : {&Twin::a, &Twin::b}) cudaMalloc(&(t.*member), 64);
  halve<<<1, 8>>>(t.a, t.b);
  cudaFree(t.a), cudaFree(t.b);
}

void fieldsAsAnArray() {
  Twin t;
  for (int i = 0; i < 2; ++i) cudaMalloc((float **)&t + i, 64);
  halve<<<1, 8>>>(t.a, t.b);
  cudaFree(t.a), cudaFree(t.b);
}

void tied() {
  float *a = nullptr, *b = nullptr;
  std::tie(a, b) = std::make_tuple(onDevice(), onDevice());
  halve<<<1, 8>>>(a, b);
  cudaFree(a), cudaFree(b);
}

void stack() {
  std::vector<float *> open;
  open.push_back(onDevice());
  open.push_back(onDevice());
  cudaFree(open.back());
  open.pop_back();
  fill<<<1, 16>>>(open.back());
  cudaFree(open.front());
  open.erase(open.begin());
  for (float *p : open) cudaFree(p);
}

void erasedFromTheFront() {
  std::vector<float *> open = {onDevice(), onDevice()};
  while (!open.empty()) {
    cudaFree(open[0]);
    open.erase(open.begin());
  }
}

struct Owner {
  float *data = onDevice();
  Owner() = default;
  Owner(Owner &&other) noexcept : data(std::exchange(other.data, nullptr)) {}
  Owner &operator=(Owner &&other) noexcept { std::swap(data, other.data); return *this; }
  ~Owner() { cudaFree(data); }
};
void ownersInContainers(int n) {
  std::vector<Owner> all(2);
  all.emplace_back();
  for (int i = 0; i < n; ++i) all.push_back(Owner());
  Owner last = std::move(all.back());
  all.pop_back();
  std::swap(all[0], last);
  for (Owner &o : all) fill<<<1, 16>>>(o.data);
  all.clear();
  auto shared = std::make_shared<Owner>();
  std::weak_ptr<Owner> weak = shared;
  auto again = weak.lock();
  shared.reset();
  fill<<<1, 16>>>(again->data);
  fill<<<1, 16>>>(last.data);
}

void destroyedAndRebuilt() {
  Owner o;
  o.~Owner();
  new (&o) Owner;
  fill<<<1, 16>>>(o.data);
}

void aliasingConstructor() {
  auto whole = std::make_shared<Owner>();
  std::shared_ptr<float> part(whole, whole->data);
  whole.reset();
  fill<<<1, 16>>>(part.get());
}

void movedVector(float *d) {
  std::vector<float> kept;
  const float *h;
  {
    std::vector<float> made(16);
    h = made.data();
    kept = std::move(made);
  }
  cudaMemcpy(d, h, 64, Up);
}

void reserved(float *d) {
  std::vector<float> v;
  v.reserve(16);
  cudaMemcpy(v.data(), d, 64, Down);
}

void grownByAnAlgorithm(float *d, const float *from) {
  std::vector<float> v(1);
  std::copy(from, from + 15, std::back_inserter(v));
  cudaMemcpy(d, v.data(), 64, Up);
}

void registeredVector(std::vector<float> &given) {
  std::vector<float> v(16);
  cudaHostRegister(v.data(), 64, 0);
  fill<<<1, 16>>>(v.data());
  cudaHostRegister(given.data(), 64, 0);
  fill<<<1, 16>>>(given.data());
  cudaDeviceSynchronize();
  cudaHostUnregister(v.data());
}

// The kernel works on the first half while the host works on the second.
void splitWork(float *&m) {
  cudaMallocManaged(&m, 32 * sizeof(float));
  fill<<<1, 16>>>(m);
  for (int i = 16; i < 32; ++i) m[i] = 1;
}

// The size is read on the host, and only the data is written on the device.
struct Sized { int n; float data[16]; };
__global__ void fillSized(Sized *s) { s->data[threadIdx.x] = s->n; }
int otherField(Sized *&m) {
  cudaMallocManaged(&m, sizeof *m);
  fillSized<<<1, 16>>>(m);
  return m->n;
}

// A header and a flexible tail.
struct Packet { int n; float values[1]; };
void flexibleTail(Packet *&d, const float *h, int n) {
  cudaMalloc(&d, sizeof(Packet) + (n - 1) * sizeof(float));
  cudaMemcpy(d->values, h, n * sizeof(float), Up);
}

// Two adjacent fields are copied at once.
void adjacentFields(float **d) {
  Twin t{};
  cudaMemcpy(d, &t.a, 2 * sizeof(float *), Up);
}

void bitset(unsigned *&d, int bits) {
  cudaMalloc(&d, (bits + 31) / 32 * sizeof(unsigned));
  cudaMemset(d, 0, (bits + 7) / 8);
}

void wordsOfBytes(unsigned *&d, const char *text, int n) {
  cudaMalloc(&d, n * sizeof(char) + 3);
  cudaMemcpy(d, text, n * sizeof(char), Up);
}

void unsignedWraps(float *&d, const float *h) {
  d = onDevice(16);
  unsigned char small = 250;
  small += 10;
  cudaMemcpy(d, h, small * sizeof(float), Up);
}

void negativeRemainder(int n) {
  float *d = nullptr;
  if (n % 2 != 0) d = onDevice();
  if (n % 2 == 1 || n % 2 == -1) fill<<<1, 16>>>(d);
  cudaFree(d);
}

void rowsOfOneBlock(int n) {
  float **rows = new float *[n];
  rows[0] = onDevice(n * 16);
  for (int i = 1; i < n; ++i) rows[i] = rows[i - 1] + 16;
  cudaFree(rows[0]);
  delete[] rows;
}

void padded(float *&d, const float *h, int n) {
  int room = (n + 31) & ~31;
  d = onDevice(room);
  cudaMemcpy(d, h, n * sizeof(float), Up);
  cudaMemset(d + n, 0, (room - n) * sizeof(float));
}

void variableLength(const float *d, int n) {
  float row[n], square[n][n];
  cudaMemcpy(row, d, sizeof row, Down);
  cudaMemcpy(square, d, n * n * sizeof(float), Down);
}

struct Base { virtual ~Base() {} };
struct Derived : Base { Owner owner; };
void deletedThroughTheBase() {
  delete static_cast<Base *>(new Derived);
  std::unique_ptr<Base> one = std::make_unique<Derived>();
}
