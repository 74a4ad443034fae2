// CUDA's qualifiers. Lowering reads the annotations.
#pragma once

#if __has_include(<crt/host_defines.h>)
#include <crt/host_defines.h>
#endif

#undef __host__
#undef __device__
#undef __global__
#undef __shared__
#undef __constant__
#undef __managed__
#define __host__ __attribute__((annotate("host")))
#define __device__ __attribute__((annotate("device")))
// An error can cost a kernel the first attribute, and it must not pass for host code.
#define __global__ __attribute__((global, annotate("device")))
#define __shared__ __attribute__((annotate("shared")))
#define __constant__ __attribute__((annotate("constant")))
#define __managed__ __attribute__((annotate("managed")))

// Clang has a keyword for this. The macro of CUDA 12 breaks libstdc++'s own use of the word.
#undef __noinline__

// These tune the generated code, which is of no interest here.
#undef __launch_bounds__
#undef __cluster_dims__
#undef __grid_constant__
#undef __maxnreg__
#undef __device_builtin__
#undef __cudart_builtin__
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __grid_constant__
#define __maxnreg__(count)
#define __device_builtin__
#define __cudart_builtin__
