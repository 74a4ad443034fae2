// Each int becomes 0x01010101, but some programs only want it to be true.

// XFAIL: *
// RUN: %verify-builtin %t

void ones(int *d, int n) { cudaMemset(d, 1, n * sizeof(int)); } // expect: cuda-memset-value
