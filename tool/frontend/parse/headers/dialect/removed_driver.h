// The form that cuCtxCreate had up to CUDA 12.
#pragma once
#pragma clang system_header

#if defined(__cplusplus) && CUDA_VERSION >= 13000
extern "C++" CUresult cuCtxCreate(CUcontext *pctx, unsigned flags, CUdevice dev);
#endif
