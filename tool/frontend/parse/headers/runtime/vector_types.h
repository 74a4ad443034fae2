// int2, float4 and their kin, with the functions that make them, and dim3.
#pragma once
#define __VECTOR_TYPES_H__
#include "host_defines.h"

#define __VECTOR(Name, alignment, fields, ...)                                                     \
  typedef struct __align__(alignment) Name {                                                       \
    fields;                                                                                        \
  } Name;                                                                                          \
  Name make_##Name(__VA_ARGS__);
#define __FIELDS(T, ...) T __VA_ARGS__
#define __VECTORS(name, T)                                                                         \
  __VECTOR(name##1, sizeof(T), T x, T x);                                                          \
  __VECTOR(name##2, 2 * sizeof(T), __FIELDS(T, x, y), T x, T y);                                   \
  __VECTOR(name##3, sizeof(T), __FIELDS(T, x, y, z), T x, T y, T z);                               \
  __VECTOR(name##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, __FIELDS(T, x, y, z, w), T x, T y, T z,    \
           T w);
__VECTORS(char, signed char);
__VECTORS(uchar, unsigned char);
__VECTORS(short, short);
__VECTORS(ushort, unsigned short);
__VECTORS(int, int);
__VECTORS(uint, unsigned);
__VECTORS(long, long);
__VECTORS(ulong, unsigned long);
__VECTORS(longlong, long long);
__VECTORS(ulonglong, unsigned long long);
__VECTORS(float, float);
__VECTORS(double, double);
#undef __VECTORS
#undef __FIELDS
#undef __VECTOR

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
#if __cplusplus >= 201103L
  constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
#else
  dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1);
  dim3(uint3 v);
#endif
  operator uint3() const;
#endif
} dim3;
