// The CUDA runtime, driver and libraries. docs/functions.md explains the roles.
// An exact name comes before any glob, and globs are tried in order.

#include "models/Model.h"

namespace cudatidy::models {

static constexpr Row Rows[] = {
    // Allocation.
    {"cudaMalloc cuMemAlloc", "out bytes -> device"},
    {"cudaMallocAsync cuMemAllocAsync cudaMallocFromPoolAsync "
     "cuMemAllocFromPoolAsync",
     "out bytes *=_ -> device"},
    {"cudaMallocPitch cuMemAllocPitch", "out pitch bytes height *=_ -> device"},
    {"cudaMalloc3D", "out _ -> device allocate-3d"},
    {"cudaMallocManaged cuMemAllocManaged", "out bytes _ -> managed"},
    {"cudaMallocHost cudaHostAlloc cuMemAllocHost cuMemHostAlloc",
     "out bytes *=_ -> pinned"},
    {"cudaFree cuMemFree", "free -> device wait-device"},
    {"cudaFreeAsync cuMemFreeAsync", "free stream -> device"},
    {"cudaFreeHost cuMemFreeHost", "free -> pinned wait-device"},
    {"thrust::device_malloc", "_ -> device"},
    {"thrust::device_free", "free -> device wait-device"},
    {"cudaHostRegister cuMemHostRegister", "_ _ _ -> register"},
    {"cudaHostUnregister cuMemHostUnregister", "_ -> unregister"},
    {"cudaHostGetDevicePointer cuMemHostGetDevicePointer", "out _ _ -> alias"},
    {"cudaPointerGetAttributes", "out _ -> attributes"},
    {"cudaDeviceReset cudaThreadExit", "-> reset"},
    {"cudaSetDevice", "_ -> set-device"},

    // Copies and fills.
    {"cudaMemcpy", "dst src bytes kind -> blocking"},
    {"cudaMemcpyAsync", "dst src bytes kind stream -> async"},
    {"cudaMemcpy2D", "dst dpitch src spitch bytes height kind -> blocking"},
    {"cudaMemcpy2DAsync",
     "dst dpitch src spitch bytes height kind stream -> async"},
    {"cudaMemcpy3D", "read -> copy-3d blocking"},
    {"cudaMemcpy3DAsync", "read stream -> copy-3d async"},
    {"cudaMemcpyPeer", "dst:device _ src:device _ bytes -> blocking"},
    {"cudaMemcpyPeerAsync", "dst:device _ src:device _ bytes stream -> async"},
    {"cudaMemcpyToSymbol", "dst:symbol src bytes offset kind -> blocking"},
    {"cudaMemcpyToSymbolAsync",
     "dst:symbol src bytes offset kind stream -> async"},
    {"cudaMemcpyFromSymbol", "dst src:symbol bytes offset kind -> blocking"},
    {"cudaMemcpyFromSymbolAsync",
     "dst src:symbol bytes offset kind stream -> async"},
    {"cudaGetSymbolAddress", "out src:symbol -> symbol-address"},
    {"cudaGetSymbolSize", "out src:symbol -> symbol-size"},
    {"cudaMemcpyToArray", "_ _ _ src bytes kind -> blocking"},
    {"cudaMemcpyToArrayAsync", "_ _ _ src bytes kind stream -> async"},
    {"cudaMemcpyFromArray", "dst _ _ _ bytes kind -> blocking"},
    {"cudaMemcpy2DToArray", "_ _ _ src spitch bytes height kind -> blocking"},
    {"cudaMemcpy2DToArrayAsync",
     "_ _ _ src spitch bytes height kind stream -> async"},
    {"cudaMemcpy2DFromArray", "dst dpitch _ _ _ bytes height kind -> blocking"},
    {"cudaMemcpy2DFromArrayAsync",
     "dst dpitch _ _ _ bytes height kind stream -> async"},
    {"cudaMemset", "dst:device value bytes"},
    {"cudaMemsetAsync", "dst:device value bytes stream -> async"},
    {"cudaMemset2D", "dst:device dpitch value bytes height"},
    {"cudaMemset2DAsync",
     "dst:device dpitch value bytes height stream -> async"},
    {"cuMemcpy", "dst src bytes -> blocking"},
    {"cuMemcpyAsync", "dst src bytes stream -> async"},
    {"cuMemcpyHtoD", "dst:device src:host bytes -> blocking"},
    {"cuMemcpyHtoDAsync", "dst:device src:host bytes stream -> async"},
    {"cuMemcpyDtoH", "dst:host src:device bytes -> blocking"},
    {"cuMemcpyDtoHAsync", "dst:host src:device bytes stream -> async"},
    {"cuMemcpyDtoD", "dst:device src:device bytes -> blocking"},
    {"cuMemcpyDtoDAsync", "dst:device src:device bytes stream -> async"},
    {"cuMemsetD8", "dst:device _ bytes"},
    {"cuMemsetD8Async", "dst:device _ bytes stream -> async"},
    {"cuMemsetD16* cuMemsetD32* cuMemsetD2D*", "device *=_"},
    {"cudaMemPrefetchAsync cuMemPrefetchAsync cudaMemAdvise cuMemAdvise",
     "*=_"},
    {"cudaBindTexture cudaBindTexture2D", "unknown _ unknown *=_"},

    // Launches, streams and events.
    {"cudaLaunchKernel cudaLaunchCooperativeKernel",
     "_ _ _ _ _ stream -> launch"},
    {"cudaLaunchKernelEx", "*=_ -> launch"},
    {"cudaGraphLaunch cuGraphLaunch", "_ _ -> launch-graph async"},
    {"cudaDeviceSynchronize cudaThreadSynchronize cuCtxSynchronize",
     "*=_ -> wait-device"},
    {"cudaStreamSynchronize cuStreamSynchronize", "stream -> wait-stream"},
    {"cudaEventSynchronize cuEventSynchronize", "event -> wait-event"},
    {"cudaStreamQuery cuStreamQuery cudaEventQuery cuEventQuery", "_ -> poll"},
    {"cudaEventRecord cuEventRecord cudaEventRecordWithFlags",
     "event stream *=_ -> record"},
    {"cudaStreamWaitEvent cuStreamWaitEvent", "stream event _ -> stream-waits"},
    {"cudaStreamBeginCapture* cuStreamBeginCapture*",
     "stream -> begin-capture"},
    {"cudaStreamEndCapture cuStreamEndCapture", "stream -> end-capture"},
    {"cudaStreamCreateWithFlags cudaStreamCreateWithPriority cuStreamCreate "
     "cuStreamCreateWithPriority",
     "out value *=_ -> create"},
    {"cudaStreamCreate cudaEventCreate cudaEventCreateWithFlags cuEventCreate",
     "out *=_ -> create"},
    {"cudaGetLastError cudaPeekAtLastError cudaGetErrorString cudaGetErrorName "
     "cudaStreamDestroy cudaEventDestroy cuStreamDestroy "
     "cuEventDestroy cudaFuncSet*",
     "*=_"},
    {"cudaGetDevice* cudaDeviceGet* cudaEventElapsedTime cudaMemGetInfo "
     "cudaOccupancy*",
     "*=host?"},

    // cuBLAS. A handle's mode says where scalars are.
    {"cublasCreate cusparseCreate", "out -> create-host"},
    {"cublasSetPointerMode cusparseSetPointerMode", "handle value -> set-mode"},
    {"cublasSetStream cublasDestroy cublasSetMathMode cusparseSetStream "
     "cusparseDestroy",
     "*=_"},
    {"cublasSetVector", "count bytes src:host _ dst:device _ -> blocking"},
    {"cublasGetVector", "count bytes src:device _ dst:host _ -> blocking"},
    {"cublasSetMatrix",
     "count count bytes src:host _ dst:device _ -> blocking"},
    {"cublasGetMatrix",
     "count count bytes src:device _ dst:host _ -> blocking"},
    {"cublasSetVectorAsync",
     "count bytes src:host _ dst:device _ stream -> async"},
    {"cublasGetVectorAsync",
     "count bytes src:device _ dst:host _ stream -> async"},
    {"cublasSetMatrixAsync",
     "count count bytes src:host _ dst:device _ stream -> async"},
    {"cublasGetMatrixAsync",
     "count count bytes src:device _ dst:host _ stream -> async"},
    {"cublasXt* cublasSet* cublasGet* cublasLog* cublas*Grouped* "
     "cublas*[Rr]otg* cublas*[Rr]otmg*",
     ""},
    {"cublas?geqrfBatched cublas?getrsBatched cublas?gelsBatched",
     "handle info=host *=device? -> async"},
    {"cublas?getrfBatched cublas?getriBatched cublas?geam",
     "handle alpha,beta=scalar *=device? -> async"},
    {"cublas[SDCZHI][a-z]* cublas*Ex",
     "handle=handle alpha,beta,result,c,s,param=scalar *=device -> async"},
    {"cublasLtMatmul",
     "A,B,D=device C,workspace=device? stream=stream -> async"},

    // cuFFT, cuRAND, cuSPARSE, cuSOLVER and NCCL.
    {"cufftExec*", "_ device device *=_ -> async"},
    {"cufftSetWorkArea", "_ device?"},
    {"curandCreateGenerator", "out _ -> create-device"},
    {"curandCreateGeneratorHost", "out _ -> create-host"},
    {"curandSet* curandDestroyGenerator curandGenerateSeeds", "*=_"},
    {"curandGenerate*", "handle scalar *=_ -> async"},
    {"cusparseCreateCsr cusparseCreateCsc cusparseCreateCoo "
     "cusparseCreateConstCsr cusparseCreateConstCsc cusparseCreateConstCoo "
     "cusparseCreateSpVec cusparseCreateDnVec cusparseCreateConstDnVec "
     "cusparseCreateDnMat cusparseCreateConstDnMat",
     "unknown *=device?"},
    {"cusparseCsrSetPointers cusparseDnVecSetValues cusparseDnMatSetValues",
     "_ *=device?"},
    {"cusparseSpMV cusparseSpMM cusparseSDDMM",
     "handle alpha,beta=scalar externalBuffer=device? *=_ -> async"},
    {"cusparse*uffer[Ss]ize* cusolver*uffer[Ss]ize*", ""},
    {"cusparseX???2??? cusparseXcoosortBy* cusparseXcs[rc]sort "
     "cusparseCsr2cscEx2 "
     "cusparse[SDCZ]gtsv2* cusparse[SDCZ]csrm[vm] cusparse[SDCZ]bsrm[vm] "
     "cusparse[SDCZ]csr2csc cusparse[SDCZ]dense2csr cusparse[SDCZ]csr2dense",
     "handle alpha,beta=scalar *=device? -> async"},
    {"cusolverDn[SDCZ]getr[fs] cusolverDn[SDCZ]potr[fs] cusolverDn[SDCZ]geqrf "
     "cusolverDn[SDCZ]gesvd cusolverDn[SD]syevd",
     "_ *=device? -> async"},
    {"ncclAllReduce ncclAllGather ncclReduceScatter ncclSend ncclRecv "
     "ncclBcast",
     "sendbuff,recvbuff,buff=device stream=stream *=_ -> async"},
    {"ncclBroadcast ncclReduce", "device? device? stream=stream *=_ -> async"},
    {"ncclMemAlloc", "out bytes -> device"},
    {"ncclMemFree", "free -> device"},

    // Thrust and CUB.
    {"thrust::min_element thrust::max_element thrust::minmax_element "
     "thrust::find thrust::find_if thrust::find_if_not thrust::remove "
     "thrust::remove_if thrust::unique thrust::partition "
     "thrust::stable_partition thrust::lower_bound thrust::upper_bound",
     "*=range -> first blocking"},
    {"thrust::*sort* thrust::*reduce* thrust::*_scan* thrust::*copy* "
     "thrust::*fill* thrust::transform thrust::transform_if thrust::for_each* "
     "thrust::count thrust::count_if thrust::sequence thrust::tabulate "
     "thrust::generate* thrust::gather* thrust::scatter* thrust::replace* "
     "thrust::reverse thrust::inner_product thrust::equal thrust::merge* "
     "thrust::unique_by_key thrust::adjacent_difference thrust::set_* "
     "thrust::all_of thrust::any_of thrust::none_of thrust::binary_search",
     "*=range -> blocking"},
    {"cub::Device[A-Z]*::*",
     "d_temp_storage=device? stream=stream *=device? -> size-query async"},

    // Device functions that take a pointer.
    {"atomic[A-Z]* __stcs __stcg __stwb __stwt", "write *=_"},
    {"__ldg __ldcs __ldca __ldcg __ldcv __ldlu", "read"},
    {"nvcuda::wmma::load_matrix_sync", "unknown read *=_"},
    {"nvcuda::wmma::store_matrix_sync", "write *=_"},
    {"cuda::memcpy_async cooperative_groups::*memcpy_async",
     "__source,_src,src=read?"},
    {"__pipeline_memcpy_async", "write read? *=_"},
    {"cub::BlockLoad::Load", "read?"},
    {"cub::BlockStore::Store", "write?"},
    {"curand_init curand_uniform* curand_normal*", "state=write *=_"},

    // Any other call may keep, change or wait for whatever it is given.
    {"cuda[A-Z]* cu[A-Z][a-z]* cublas* cufft* curand[A-Z]* cusparse* cusolver* "
     "cudnn* nccl* npp* nvrtc* nvjpeg* thrust::* cub::*",
     ""},
};

llvm::ArrayRef<Row> cudaFunctions() { return Rows; }

} // namespace cudatidy::models
