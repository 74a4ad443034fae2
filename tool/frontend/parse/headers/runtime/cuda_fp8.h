// The floating-point types of one byte and less, for machines with no CUDA Toolkit.
#pragma once
#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t, __nv_fp4_storage_t;

#ifdef __cplusplus
extern "C++" {
#define __NARROW(Name)                                                                             \
  struct Name {                                                                                    \
    Name() = default;                                                                              \
    template <class T> explicit Name(T);                                                           \
    template <class T> explicit operator T() const;                                                \
    unsigned char __x;                                                                             \
  }
__NARROW(__nv_fp8_e4m3);
__NARROW(__nv_fp8_e5m2);
__NARROW(__nv_fp8_e8m0);
__NARROW(__nv_fp4_e2m1);
#undef __NARROW
__nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x);
}
#endif
