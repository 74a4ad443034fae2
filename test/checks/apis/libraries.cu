// REQUIRES: toolkit
// RUN: %verify-toolkit %t -- -isystem %S/Inputs/include

#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <small_nccl.h>

template <typename T> static T *onDevice(T *&p) {
  cudaMalloc(&p, 16 * sizeof(T));
  return p;
}
__global__ void fill(float *out) { out[threadIdx.x] = 1; }

// The driver API.

void driverRight() {
  float h[16] = {};
  CUdeviceptr d;
  cuMemAlloc(&d, sizeof h);
  cuMemcpyHtoD(d, h, sizeof h);
  cuMemsetD32(d, 0x3f800000, 16);
  fill<<<1, 16>>>((float *)d);
  cuMemcpyDtoH(h, d + 32, 32);
  cuMemFree(d);
}
void driverRead(CUdeviceptr &d) { cuMemAlloc(&d, 64); *(float *)d = 1; } // expect: cuda-device-pointer-on-host
void driverSide(CUdeviceptr d, float *&e) { cuMemcpyHtoD(d, onDevice(e), 64); } // expect: cuda-copy-direction
void driverSize(CUdeviceptr &d, float *h) { cuMemAlloc(&d, 64); cuMemcpyDtoH(h, d, 128); } // expect: cuda-size-mismatch
void driverLeak() { CUdeviceptr d; cuMemAlloc(&d, 64); } // expect: cuda-lost-allocation
void driverPinned() { void *h; cuMemAllocHost(&h, 64); free(h); } // expect: cuda-mismatched-free {{needs cuMemFreeHost}}
void driverTwice(CUdeviceptr d) { cuMemFree(d); cuMemFree(d); } // expect: cuda-use-after-free

// The module's kernel is not in sight, and may be anything.
void driverLaunch(CUfunction f, CUdeviceptr &d) {
  int n = 16;
  cuMemAlloc(&d, 64);
  void *arguments[] = {&d, &n};
  cuLaunchKernel(f, 1, 1, 1, 16, 1, 1, 0, 0, arguments, nullptr);
}

// cuBLAS.

void blasArray(cublasHandle_t blas, float *y) {
  float x[16] = {}, one = 1;
  cublasSaxpy(blas, 16, &one, x, 1, y, 1); // expect: cuda-host-pointer-on-device {{cublasSaxpy uses it on the device}}
}

void scalarsOnTheHost(float *x, float *&d) {
  cublasHandle_t blas;
  cublasCreate(&blas);
  float one = 1, norm;
  cublasSscal(blas, 16, &one, x, 1);
  cublasSnrm2(blas, 16, x, 1, &norm);
  cublasSdot(blas, 16, x, 1, x, 1, onDevice(d)); // expect: cuda-device-pointer-on-host {{where host memory is needed}}
}

void scalarsOnTheDevice(float *x, float *&d) {
  cublasHandle_t blas;
  cublasCreate(&blas);
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
  float one = 1;
  cublasSnrm2(blas, 16, x, 1, onDevice(d));
  cublasSscal(blas, 16, &one, x, 1); // expect: cuda-host-pointer-on-device
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST);
  float two = 2;
  cublasSscal(blas, 16, &two, x, 1);
}

// The handle's mode is not known.
void scalarsAnywhere(cublasHandle_t blas, float *x, float *&d) {
  float norm;
  cublasSnrm2(blas, 16, x, 1, &norm);
  cublasSnrm2(blas, 16, x, 1, onDevice(d));
}

// All of these are scalars.
void rotations(cublasHandle_t blas) {
  float a = 1, b = 2, c, s;
  cublasSrotg(blas, &a, &b, &c, &s);
  cublasRotgEx(blas, &a, &b, CUDA_R_32F, &c, &s, CUDA_R_32F, CUDA_R_32F);
}

void blasCopies(float *&d, float *&e) {
  float h[16] = {};
  cublasSetMatrix(4, 4, sizeof(float), h, 4, onDevice(d), 4);
  cublasGetVector(16, sizeof *h, d, 1, h, 1);
  cublasGetVector(32, sizeof *h, d, 1, h, 1); // expect: cuda-size-mismatch
  cublasSetVector(16, sizeof *h, onDevice(e), 1, h, 1); // expect: cuda-copy-direction
}

void tableOnTheHost(cublasHandle_t blas, float *a, float **onTheDevice) {
  float one = 1, *table[] = {a, a};
  // expect-next: cuda-host-pointer-on-device {{'table'}}
  cublasSgemmBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, table, 2, onTheDevice, 2, &one, onTheDevice, 2, 2);
}

// cuFFT and cuRAND.

void fft(cufftHandle plan, cufftComplex *&d) {
  cufftComplex h[16];
  cufftExecC2C(plan, onDevice(d), d, CUFFT_FORWARD);
  cufftExecC2C(plan, d, h, CUFFT_INVERSE); // expect: cuda-host-pointer-on-device
}

float fftIsAsynchronous(cufftHandle plan, cufftComplex *&m) {
  cudaMallocManaged(&m, 16 * sizeof *m);
  cufftExecC2C(plan, m, m, CUFFT_FORWARD);
  return m[0].x; // expect: cuda-missing-sync
}

void generators(float *&d) {
  curandGenerator_t forDevice, forHost;
  curandCreateGenerator(&forDevice, CURAND_RNG_PSEUDO_DEFAULT);
  curandCreateGeneratorHost(&forHost, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(forDevice, 1);
  float h[16];
  curandGenerateUniform(forDevice, onDevice(d), 16);
  curandGenerateUniform(forHost, h, 16);
  curandGenerateUniform(forDevice, h, 16); // expect: cuda-host-pointer-on-device
  curandGenerateNormal(forHost, d, 16, 0, 1); // expect: cuda-device-pointer-on-host
}

// cuSPARSE and cuSOLVER.

void descriptors(cusparseDnVecDescr_t &vector) {
  float h[16];
  cusparseCreateDnVec(&vector, 16, nullptr, CUDA_R_32F);
  cusparseDnVecSetValues(vector, h); // expect: cuda-host-pointer-on-device
}

// The descriptor keeps the pointer.
void descriptorOwns(cusparseDnVecDescr_t &vector) {
  float *d;
  cusparseCreateDnVec(&vector, 16, onDevice(d), CUDA_R_32F);
}

void product(cusparseSpMatDescr_t a, cusparseDnVecDescr_t x, float *&d) {
  cusparseHandle_t sparse;
  cusparseCreate(&sparse);
  float one = 1;
  size_t bytes;
  const auto op = CUSPARSE_OPERATION_NON_TRANSPOSE;
  cusparseSpMV_bufferSize(sparse, op, &one, a, x, &one, x, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &bytes);
  cusparseSpMV(sparse, op, &one, a, x, &one, x, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, nullptr);
  cusparseSpMV(sparse, op, onDevice(d), a, x, &one, x, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, nullptr); // expect: cuda-device-pointer-on-host
}

// A descriptor is a handle, not an array.
void handlesAreNoArrays(cusparseHandle_t sparse, int *rows, int *columns, int *order, void *work) {
  cusparseMatDescr_t general = nullptr;
  cusparseCreateMatDescr(&general);
  cusparseXcsrsort(sparse, 4, 4, 8, general, rows, columns, order, work);
}

void solver(cusolverDnHandle_t solver, float *a, float *work) {
  int size, info;
  cusolverDnSgetrf_bufferSize(solver, 4, 4, a, 4, &size);
  cusolverDnSgetrf(solver, 4, 4, a, 4, work, nullptr, &info); // expect: cuda-host-pointer-on-device {{'&info'}}
}

// NCCL.

void collectives(ncclComm_t all, cudaStream_t s) {
  float h[16], *d;
  ncclMemAlloc((void **)&d, 64);
  ncclAllReduce(d, d, 16, ncclFloat, ncclSum, all, s);
  // Only the root has anything to send.
  ncclBroadcast(nullptr, d, 16, ncclFloat, 0, all, s);
  ncclAllReduce(d, h, 16, ncclFloat, ncclSum, all, s); // expect: cuda-host-pointer-on-device
  ncclMemFree(d);
  ncclSend(d, 16, ncclFloat, 1, all, s); // expect: cuda-use-after-free
}
