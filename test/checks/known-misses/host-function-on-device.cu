// The address of a host function is not followed into a kernel.

// XFAIL: *
// RUN: %verify-builtin %t

__global__ void apply(float (*f)(float), float *out) { *out = f(*out); }
static float twice(float x) { return 2 * x; }
void launch(float *d) { apply<<<1, 1>>>(twice, d); } // expect: cuda-host-pointer-on-device
