// The common real-valued part of cuBLAS, for machines with no CUDA Toolkit.
#pragma once
#define CUBLAS_API_H_
#define CUBLAS_V2_H_
#include "cuComplex.h"
#include "cuda_bf16.h"
#include "cuda_runtime_api.h"

typedef struct cublasContext *cublasHandle_t;
typedef enum {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;
typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_32I = 72,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;
typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
} cublasGemmAlgo_t;

// The toolkit gives these functions the name of their current version.
#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasGetPointerMode cublasGetPointerMode_v2
#define cublasSaxpy cublasSaxpy_v2
#define cublasSscal cublasSscal_v2
#define cublasScopy cublasScopy_v2
#define cublasSswap cublasSswap_v2
#define cublasSdot cublasSdot_v2
#define cublasSnrm2 cublasSnrm2_v2
#define cublasSasum cublasSasum_v2
#define cublasSgemv cublasSgemv_v2
#define cublasSger cublasSger_v2
#define cublasSgemm cublasSgemm_v2
#define cublasDaxpy cublasDaxpy_v2
#define cublasDscal cublasDscal_v2
#define cublasDcopy cublasDcopy_v2
#define cublasDswap cublasDswap_v2
#define cublasDdot cublasDdot_v2
#define cublasDnrm2 cublasDnrm2_v2
#define cublasDasum cublasDasum_v2
#define cublasDgemv cublasDgemv_v2
#define cublasDger cublasDger_v2
#define cublasDgemm cublasDgemm_v2
#define cublasIsamax cublasIsamax_v2
#define cublasIsamin cublasIsamin_v2
#define cublasIdamax cublasIdamax_v2
#define cublasIdamin cublasIdamin_v2

__CUDA_BEGIN_C
cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t streamId);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *streamId);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t *mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasSetVector(int n, int elemSize, const void *x, int incx, void *devicePtr,
                               int incy);
cublasStatus_t cublasGetVector(int n, int elemSize, const void *x, int incx, void *y, int incy);
cublasStatus_t cublasSetMatrix(int rows, int cols, int elemSize, const void *A, int lda, void *B,
                               int ldb);
cublasStatus_t cublasGetMatrix(int rows, int cols, int elemSize, const void *A, int lda, void *B,
                               int ldb);
cublasStatus_t cublasSetMatrixAsync(int rows, int cols, int elemSize, const void *A, int lda,
                                    void *B, int ldb, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(int rows, int cols, int elemSize, const void *A, int lda,
                                    void *B, int ldb, cudaStream_t stream);

#define __BLAS(name, ...) cublasStatus_t name(cublasHandle_t handle, __VA_ARGS__);
#define __SHAPES cublasOperation_t transa, cublasOperation_t transb, int m, int n
#define __PRECISION(T, S, s)                                                                       \
  __BLAS(cublas##S##axpy, int n, const T *alpha, const T *x, int incx, T *y, int incy);            \
  __BLAS(cublas##S##scal, int n, const T *alpha, T *x, int incx);                                  \
  __BLAS(cublas##S##copy, int n, const T *x, int incx, T *y, int incy);                            \
  __BLAS(cublas##S##swap, int n, T *x, int incx, T *y, int incy);                                  \
  __BLAS(cublas##S##dot, int n, const T *x, int incx, const T *y, int incy, T *result);            \
  __BLAS(cublas##S##nrm2, int n, const T *x, int incx, T *result);                                 \
  __BLAS(cublas##S##asum, int n, const T *x, int incx, T *result);                                 \
  __BLAS(cublasI##s##amax, int n, const T *x, int incx, int *result);                              \
  __BLAS(cublasI##s##amin, int n, const T *x, int incx, int *result);                              \
  __BLAS(cublas##S##gemv, cublasOperation_t trans, int m, int n, const T *alpha, const T *A,       \
         int lda, const T *x, int incx, const T *beta, T *y, int incy);                            \
  __BLAS(cublas##S##ger, int m, int n, const T *alpha, const T *x, int incx, const T *y, int incy, \
         T *A, int lda);                                                                           \
  __BLAS(cublas##S##geam, __SHAPES, const T *alpha, const T *A, int lda, const T *beta,            \
         const T *B, int ldb, T *C, int ldc);                                                      \
  __BLAS(cublas##S##gemm, __SHAPES, int k, const T *alpha, const T *A, int lda, const T *B,        \
         int ldb, const T *beta, T *C, int ldc);                                                   \
  __BLAS(cublas##S##gemmBatched, __SHAPES, int k, const T *alpha, const T *const Aarray[],         \
         int lda, const T *const Barray[], int ldb, const T *beta, T *const Carray[], int ldc,     \
         int batchCount);                                                                          \
  __BLAS(cublas##S##gemmStridedBatched, __SHAPES, int k, const T *alpha, const T *A, int lda,      \
         long long strideA, const T *B, int ldb, long long strideB, const T *beta, T *C, int ldc,  \
         long long strideC, int batchCount);
__PRECISION(float, S, s);
__PRECISION(double, D, d);
#define __GEMM_EX(Compute)                                                                         \
  __BLAS(cublasGemmEx, __SHAPES, int k, const void *alpha, const void *A, cudaDataType Atype,      \
         int lda, const void *B, cudaDataType Btype, int ldb, const void *beta, void *C,           \
         cudaDataType Ctype, int ldc, Compute computeType, cublasGemmAlgo_t algo);                 \
  __BLAS(cublasGemmStridedBatchedEx, __SHAPES, int k, const void *alpha, const void *A,            \
         cudaDataType Atype, int lda, long long strideA, const void *B, cudaDataType Btype,        \
         int ldb, long long strideB, const void *beta, void *C, cudaDataType Ctype, int ldc,       \
         long long strideC, int batchCount, Compute computeType, cublasGemmAlgo_t algo);
__GEMM_EX(cublasComputeType_t);
#ifdef __cplusplus
extern "C++" {
__GEMM_EX(cudaDataType);
}
#endif
#undef __GEMM_EX
#undef __PRECISION
#undef __SHAPES
#undef __BLAS
__CUDA_END_C
