// The bfloat16 type, for machines with no CUDA Toolkit.
#pragma once
#define __CUDA_BF16_H__
#include "cuda_fp16.h"

#ifdef __cplusplus
extern "C++" {
#define __H bfloat16
#define __T __nv_bfloat16
#define __T2 __nv_bfloat162
#include "short_float.h"
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
}
#endif
