// The marks and ranges of NVTX, which CUDA 13 has only under nvtx3/.
#ifndef NVTX_VERSION
#if __has_include(<nvtx3/nvToolsExtCuda.h>)
#include <nvtx3/nvToolsExt.h>
#else
#define NVTX_VERSION 3
#ifdef __cplusplus
extern "C" {
#endif
typedef unsigned long nvtxRangeId_t;
void nvtxMarkA(const char *message);
int nvtxRangePushA(const char *message);
int nvtxRangePop(void);
nvtxRangeId_t nvtxRangeStartA(const char *message);
void nvtxRangeEnd(nvtxRangeId_t id);
#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#ifdef __cplusplus
}
#endif
#endif
#endif
