// Half precision, for machines with no CUDA Toolkit.
#pragma once
#define __CUDA_FP16_H__
#include "vector_types.h"

#ifdef __cplusplus
extern "C++" {
#define __H half
#define __T __half
#define __T2 __half2
#include "short_float.h"
typedef __half half;
typedef __half2 half2;
}
#endif
