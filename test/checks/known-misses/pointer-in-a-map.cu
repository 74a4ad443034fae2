// What a map holds is not followed.

// XFAIL: *
// RUN: %verify-builtin %t

#include <map>
void write(std::map<int, float *> &byId) {
  cudaMalloc(&byId[0], 64);
  byId[0][1] = 1; // expect: cuda-device-pointer-on-host
}
