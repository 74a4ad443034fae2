// The toolkit's header, with what earlier toolkits had in it.
#pragma once

// CUDA 13 removed fields from cudaDeviceProp, and added hostNumaMultinodeIpcSupported.
#define hostNumaMultinodeIpcSupported                                                              \
  hostNumaMultinodeIpcSupported, clockRate, computeMode, cooperativeMultiDeviceLaunch,             \
      deviceOverlap, kernelExecTimeoutEnabled, maxTexture1DLinear, memoryClockRate,                \
      singleToDoublePrecisionPerfRatio
#include <driver_types.h>
#undef hostNumaMultinodeIpcSupported

#include_next <cuda_runtime_api.h>
#include "../dialect/removed.h"
