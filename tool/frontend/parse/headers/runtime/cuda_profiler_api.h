#pragma once
#include "driver_types.h"

__CUDA_BEGIN_C
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);
__CUDA_END_C
