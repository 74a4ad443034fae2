// What nvcc puts before every .cu file.
//
// nvcc neither overloads functions by side nor lets the side decide what a name
// means. Clang does both, and drops the statements that break its rules, so
// every function is parsed as being on both sides and the qualifiers are kept
// as annotations.
#pragma once
#pragma clang system_header
#pragma clang force_cuda_host_device begin

#undef __CUDA__
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDA_ARCH_LIST__ 750

// <new> comes first, or Clang declares an operator new for each side.
#if __has_include(<new>)
#include <new>
#include <utility>
#endif
#if __has_include(<stdlib.h>)
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#endif
#include <stddef.h>

#include "qualifiers.h"

// The toolkit's declarations of device functions are slow to parse and clash
// with the user's own, so those in this folder take their place.
#define __COMMON_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __MATH_FUNCTIONS_H__
#include <cuda_runtime.h>

#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

// What Clang turns a launch's brackets into, on the host and in a kernel.
extern "C" unsigned __cudaPushCallConfiguration(dim3 gridDim, dim3 blockDim, size_t sharedMem = 0,
                                                cudaStream_t stream = 0);
extern "C" void *cudaGetParameterBuffer(size_t alignment, size_t size);
extern "C" cudaError_t cudaLaunchDevice(void *func, void *parameterBuffer, dim3 gridDimension,
                                        dim3 blockDimension, unsigned sharedMemSize,
                                        cudaStream_t stream);

#include "intrinsics.h"
#include "math.h"
#include "textures.h"
