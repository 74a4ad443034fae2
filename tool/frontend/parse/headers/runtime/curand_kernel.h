// The common part of cuRAND's device API, for machines with no CUDA Toolkit.
#pragma once
#include "curand.h"

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandState, curandState_t, curandStateXORWOW_t;
typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE;
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStatePhilox4_32_10_t;

#define __GENERATOR(State)                                                                         \
  void curand_init(unsigned long long seed, unsigned long long subsequence,                        \
                   unsigned long long offset, State *state);                                       \
  unsigned curand(State *state);                                                                   \
  float curand_uniform(State *state);                                                              \
  double curand_uniform_double(State *state);                                                      \
  float curand_normal(State *state);                                                               \
  float2 curand_normal2(State *state);                                                             \
  double curand_normal_double(State *state);                                                       \
  unsigned curand_poisson(State *state, double lambda);
__GENERATOR(curandStateXORWOW_t);
__GENERATOR(curandStatePhilox4_32_10_t);
#undef __GENERATOR
float4 curand_uniform4(curandStatePhilox4_32_10_t *state);
float4 curand_normal4(curandStatePhilox4_32_10_t *state);
