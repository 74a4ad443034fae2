// The macros that CUDA's headers define for every compiler.
#pragma once
#include <stddef.h>

#ifndef __CUDACC__
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#define __global__
#define __shared__
#define __constant__
#define __managed__
#endif
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define CUDARTAPI
#define CUDART_CB

// What lets one text serve C and C++.
#ifdef __cplusplus
#define __dv(value) = value
#define __CUDA_BEGIN_C extern "C" {
#define __CUDA_END_C }
#else
#define __dv(value)
#define __CUDA_BEGIN_C
#define __CUDA_END_C
#endif
