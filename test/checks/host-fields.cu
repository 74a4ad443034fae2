// With no main, a field that only ever holds pageable memory is known to, in each way that it can meet CUDA.
// RUN: %verify %t

struct Table { float *rows; };
void build(Table &t) { t.rows = (float *)malloc(64); cudaDeviceSynchronize(); }

struct View { float *data; };
__global__ void direct(float *out) { out[threadIdx.x] = 1; }
__global__ void wrapped(View v) { v.data[threadIdx.x] = 1; }

void passed(Table &t) { direct<<<1, 16>>>(t.rows); } // expect: cuda-host-pointer-on-device
void carried(Table &t) {
  View v{t.rows};
  wrapped<<<1, 16>>>(v); // expect: cuda-shallow-copy
}
void filled(Table &t) { cudaMemset(t.rows, 0, 64); } // expect: cuda-host-pointer-on-device
void copied(Table &t, const float *from) {
  cudaMemcpy(t.rows, from, 64, cudaMemcpyHostToDevice); // expect: cuda-copy-direction
}
void freed(Table &t) { cudaFree(t.rows); } // expect: cuda-mismatched-free
void either(Table &a, Table &b, bool first) {
  cudaFree(first ? a.rows : b.rows); // expect: cuda-mismatched-free
}
void onHost(Table &t) { t.rows[0] = 1; cudaDeviceSynchronize(); }
