// A false alarm: a grid-stride loop is taken to run even with no elements.

// XFAIL: *
// RUN: %verify-builtin %t

__global__ void clear(float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    out[i] = 0;
}
void launch() {
  float h[1];
  clear<<<1, 32>>>(h, 0);
}
