// The parts of the runtime API that toolkits 12 and 13 removed, and that course
// material still uses.
#pragma once
#pragma clang system_header

#ifdef __cplusplus
#define __DEFAULT(value) = value
// A name in this namespace is found only when no other declaration is.
extern "C++" {
namespace __cuda_tidy {
inline namespace removed {
#else
#define __DEFAULT(value)
#endif

#if CUDART_VERSION >= 13000
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value);
cudaError_t cudaThreadGetLimit(size_t *pValue, enum cudaLimit limit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache cacheConfig);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *pCacheConfig);
#endif

#if CUDART_VERSION >= 12000
struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
};
struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};

cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *texref,
                            const void *devPtr, const struct cudaChannelFormatDesc *desc,
                            size_t size __DEFAULT(~0u));
cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *texref,
                              const void *devPtr, const struct cudaChannelFormatDesc *desc,
                              size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const struct textureReference *texref, cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc *desc);
cudaError_t cudaUnbindTexture(const struct textureReference *texref);
cudaError_t cudaGetTextureReference(const struct textureReference **texref, const void *symbol);

#ifdef __cplusplus
template <class T, int Mode> struct __texel {
  typedef T type;
};
template <class T> struct __texel<T, cudaReadModeNormalizedFloat> {
  typedef float type;
};
#define __NORMALISED(T, count)                                                                     \
  template <> struct __texel<T##count, cudaReadModeNormalizedFloat> {                              \
    typedef float##count type;                                                                     \
  };
#define __NORMALISED_ALL(T)                                                                        \
  __NORMALISED(T, 1);                                                                              \
  __NORMALISED(T, 2);                                                                              \
  __NORMALISED(T, 4);
__NORMALISED_ALL(char);
__NORMALISED_ALL(uchar);
__NORMALISED_ALL(short);
__NORMALISED_ALL(ushort);
#undef __NORMALISED_ALL
#undef __NORMALISED

template <class T, int Type = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture : textureReference {
  typedef typename __texel<T, Mode>::type __fetched;
  texture(int norm = 0, cudaTextureFilterMode = cudaFilterModePoint,
          cudaTextureAddressMode = cudaAddressModeClamp);
};
template <class T, int Type = 1> struct surface : surfaceReference {};

cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex, const void *devPtr,
                            size_t size = ~0u);
cudaError_t cudaBindTexture(size_t *offset, const textureReference &tex, const void *devPtr,
                            const cudaChannelFormatDesc &desc, size_t size = ~0u);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &tex, const void *devPtr,
                              size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &tex, const void *devPtr,
                              const cudaChannelFormatDesc &desc, size_t width, size_t height,
                              size_t pitch);
cudaError_t cudaBindTextureToArray(const textureReference &tex, cudaArray_const_t array,
                                   const cudaChannelFormatDesc &desc = {});
cudaError_t cudaBindTextureToMipmappedArray(const textureReference &tex,
                                            cudaMipmappedArray_const_t array,
                                            const cudaChannelFormatDesc &desc = {});
cudaError_t cudaBindSurfaceToArray(const surfaceReference &surf, cudaArray_const_t array,
                                   const cudaChannelFormatDesc &desc = {});
cudaError_t cudaUnbindTexture(const textureReference &tex);
#endif
#endif

#undef __DEFAULT
#ifdef __cplusplus
} // namespace removed
} // namespace __cuda_tidy

// Overloads must stand beside the functions that replaced them.
#if CUDART_VERSION >= 13000
template <class = void>
cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, int dstDevice,
                                 cudaStream_t stream = 0);
template <class = void>
cudaError_t cudaMemAdvise(const void *devPtr, size_t count, cudaMemoryAdvise advice, int device);
#endif
}
#endif
