// With no caller in sight, a record parameter is not known to be a copy.

// XFAIL: *
// RUN: %verify-builtin %t

struct Pair { float *a, *b; };
void allocate(Pair p) { cudaMalloc(&p.a, 64); } // expect: cuda-lost-allocation
