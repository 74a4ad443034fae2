// Complex numbers, for machines with no CUDA Toolkit.
#pragma once
#include "vector_types.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;
#define __COMPLEX(C, T, f)                                                                         \
  C make_##C(T r, T i);                                                                            \
  T cuCreal##f(C x);                                                                               \
  T cuCimag##f(C x);                                                                               \
  T cuCabs##f(C x);                                                                                \
  C cuConj##f(C x);                                                                                \
  C cuCadd##f(C x, C y);                                                                           \
  C cuCsub##f(C x, C y);                                                                           \
  C cuCmul##f(C x, C y);                                                                           \
  C cuCdiv##f(C x, C y);
__COMPLEX(cuFloatComplex, float, f);
__COMPLEX(cuDoubleComplex, double, );
#undef __COMPLEX
cuComplex make_cuComplex(float x, float y);
