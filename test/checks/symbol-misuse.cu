// RUN: %verify %t | FileCheck %s
// RUN: %exits 1 cuda-tidy --diff %t | FileCheck %s --check-prefix=FIX --implicit-check-not='{{^\+ }}'

struct Settings { int n; float scale; };
__device__ int counter;
__device__ float table[16];
__device__ float *rows;
__constant__ Settings settings;
__constant__ const int limits[2] = {1, 2};
__managed__ int shared;
int onHost;

__global__ void fill(float *out) { out[threadIdx.x] = 1; }

int reads() { return counter; } // expect: cuda-symbol-misuse {{the host reads 'counter', but 'counter' is a variable of the device}}
// CHECK: note: use cudaMemcpyFromSymbol
void writes() { settings.n = 1; } // expect: cuda-symbol-misuse {{the host writes 'settings.n'}}
// CHECK: note: use cudaMemcpyToSymbol
void inLibc(const float *h) { memcpy(table, h, 64); } // expect: cuda-symbol-misuse {{memcpy writes}}
void allocatesInto() { cudaMalloc(&rows, 64); } // expect: cuda-symbol-misuse

void copiesTo(const float *h) {
  cudaMemcpy(table, h, 64, cudaMemcpyHostToDevice); // expect: cuda-symbol-misuse {{the address that the host has for 'table' is not where}}
  // CHECK: :[[@LINE-1]]:{{.*}} note: use cudaMemcpyToSymbol
}
void copiesFrom(int *h) {
  cudaMemcpy(h, &counter, 4, cudaMemcpyDeviceToHost); // expect: cuda-symbol-misuse
  // CHECK: :[[@LINE-1]]:{{.*}} note: use cudaMemcpyFromSymbol
}
void fills() {
  cudaMemset(&counter, 0, 4); // expect: cuda-symbol-misuse
  // CHECK: :[[@LINE-1]]:{{.*}} note: use cudaGetSymbolAddress
}
void launches() { fill<<<1, 16>>>(table); } // expect: cuda-symbol-misuse

void notSymbols(int value, int *&d) {
  cudaMemcpyToSymbol("counter", &value, 4); // expect: cuda-symbol-misuse {{is a string}}
  cudaMemcpyToSymbol(&counter, &value, 4); // expect: cuda-symbol-misuse {{'&counter' is an address}}
  // FIX: {{^\+}} cudaMemcpyToSymbol(counter, &value, 4);
  cudaMemcpyToSymbol(settings.scale, &value, 4); // expect: cuda-symbol-misuse {{is only a part of one}}
  cudaMemcpyFromSymbol(&value, onHost, 4); // expect: cuda-symbol-misuse {{'onHost' is not one}}
  int *fresh;
  cudaMalloc(&fresh, 4);
  cudaMemcpyToSymbol(fresh, &value, 4); // expect: cuda-symbol-misuse {{'fresh' is not one}}
  cudaFree(fresh);
  cudaGetSymbolAddress((void **)&d, "table"); // expect: cuda-symbol-misuse {{cudaGetSymbolAddress needs}}
}

void argumentsSwapped() {
  int value;
  cudaMemcpyToSymbol(value, &counter, 4); // expect: cuda-symbol-misuse, cuda-symbol-misuse
}

// The real address is device memory like any other.
float realAddress() {
  float *d;
  cudaGetSymbolAddress((void **)&d, table);
  cudaMemset(d, 0, 64);
  fill<<<1, 16>>>(d);
  return d[0]; // expect: cuda-device-pointer-on-host
}

template <typename T> static void set(T &symbol, const T &value) { cudaMemcpyToSymbol(symbol, &value, sizeof(T)); }
void usedRightly(float *h, float *d) {
  cudaMemcpyToSymbol(table, h, sizeof(table));
  cudaMemcpyFromSymbol(h, table, 4, 60);
  cudaMemcpyToSymbol(rows, &d, sizeof d);
  set(settings, Settings{1, 2});
  // This is the overload for C, which takes the address.
  cudaMemcpyToSymbol((const void *)&counter, h, 4);
}

// Both sides can reach the one, and the host's copy of the other is right.
int reachable() { return ++shared + limits[1]; }

__global__ void onTheDevice() { table[counter] = settings.scale; }
void kernelsMay() { onTheDevice<<<1, 1>>>(); }
