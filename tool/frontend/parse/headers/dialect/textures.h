// Reading textures and surfaces, through objects and through the references
// that CUDA 12 removed.
#pragma once

#define __FETCH(name)                                                                              \
  template <class __T, class... __Rest> __T name(cudaTextureObject_t texObject, __Rest...);        \
  template <class __T, class... __Rest>                                                            \
  void name(__T *ptr, cudaTextureObject_t texObject, __Rest...);                                   \
  template <class __Reference, class... __Rest>                                                    \
  typename __Reference::__fetched name(const __Reference &texRef, __Rest...);
#define __FETCHES(name)                                                                            \
  __FETCH(name);                                                                                   \
  __FETCH(name##Lod);                                                                              \
  __FETCH(name##Grad);
__FETCH(tex1Dfetch);
__FETCH(tex2Dgather);
__FETCHES(tex1D);
__FETCHES(tex2D);
__FETCHES(tex3D);
__FETCHES(tex1DLayered);
__FETCHES(tex2DLayered);
__FETCHES(texCubemap);
__FETCHES(texCubemapLayered);
#undef __FETCHES
#undef __FETCH

#define __SURFACE(name)                                                                            \
  template <class __T, class __Surface, class... __Rest>                                           \
  __T name##read(const __Surface &surfObject, __Rest...);                                          \
  template <class __T, class __Surface, class... __Rest>                                           \
  void name##read(__T *ptr, const __Surface &surfObject, __Rest...);                               \
  template <class __T, class __Surface, class... __Rest>                                           \
  void name##write(__T val, const __Surface &surfObject, __Rest...);
__SURFACE(surf1D);
__SURFACE(surf2D);
__SURFACE(surf3D);
__SURFACE(surf1DLayered);
__SURFACE(surf2DLayered);
__SURFACE(surfCubemap);
__SURFACE(surfCubemapLayered);
#undef __SURFACE
