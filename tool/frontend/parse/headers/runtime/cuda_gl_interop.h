#pragma once
#include "cuda_runtime_api.h"
#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

__CUDA_BEGIN_C
cudaError_t cudaGraphicsGLRegisterBuffer(struct cudaGraphicsResource **resource, unsigned buffer,
                                         unsigned flags);
cudaError_t cudaGraphicsGLRegisterImage(struct cudaGraphicsResource **resource, unsigned image,
                                        unsigned target, unsigned flags);
cudaError_t cudaGLSetGLDevice(int device);
cudaError_t cudaGLRegisterBufferObject(unsigned bufObj);
cudaError_t cudaGLUnregisterBufferObject(unsigned bufObj);
cudaError_t cudaGLMapBufferObject(void **devPtr, unsigned bufObj);
cudaError_t cudaGLUnmapBufferObject(unsigned bufObj);
__CUDA_END_C
