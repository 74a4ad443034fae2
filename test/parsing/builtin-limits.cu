// What the built-in headers lack is said, with the cure.
// RUN: %verify-builtin %s | FileCheck %s
// CHECK: install the CUDA Toolkit's headers
#include <thrust/sort.h> // expect: cuda-incomplete-analysis {{'thrust/sort.h' was not found}}
void order(float *p) { thrust::sort(p, p + 8); }
