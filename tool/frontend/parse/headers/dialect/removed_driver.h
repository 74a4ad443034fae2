// The form that cuCtxCreate had up to CUDA 12, or else the one that it has since.
#pragma once
#pragma clang system_header

#if defined(__cplusplus) && CUDA_VERSION >= 13000
extern "C++" CUresult cuCtxCreate(CUcontext *pctx, unsigned flags, CUdevice dev);
#elif defined(__cplusplus)
#if CUDA_VERSION < 12050
typedef struct CUctxCreateParams_st {
} CUctxCreateParams;
#endif
extern "C++" CUresult cuCtxCreate(CUcontext *pctx, CUctxCreateParams *ctxCreateParams,
                                  unsigned flags, CUdevice dev);
#endif
