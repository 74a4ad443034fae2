// Of a large template's instances that differ only in numbers, only the first five are analysed.

// XFAIL: *
// RUN: %verify-builtin %t

#define TEN(X) X X X X X X X X X X
template <int N> __global__ void fill(float *out) { TEN(TEN(out[threadIdx.x] += N;)) }

void launch(float *d) {
  float h[16];
  fill<1><<<1, 16>>>(d);
  fill<2><<<1, 16>>>(d);
  fill<3><<<1, 16>>>(d);
  fill<4><<<1, 16>>>(d);
  fill<5><<<1, 16>>>(d);
  fill<6><<<1, 16>>>(h); // expect: cuda-host-pointer-on-device
}
