// The mathematical functions that nvcc adds to those of the C library.
#pragma once

#define __ORDER(Result, A, B)                                                                      \
  __YIELDS Result min(A, B);                                                                       \
  __YIELDS Result max(A, B);
#define __ORDERS(Narrow, Wide)                                                                     \
  __ORDER(Narrow, Narrow, Narrow);                                                                 \
  __ORDER(Wide, Wide, Wide);                                                                       \
  __ORDER(Wide, Narrow, Wide);                                                                     \
  __ORDER(Wide, Wide, Narrow);
__ORDERS(int, unsigned);
__ORDERS(long, unsigned long);
__ORDERS(long long, unsigned long long);
__ORDERS(float, double);
#undef __ORDERS
#undef __ORDER

#define __UNARY(name)                                                                              \
  __YIELDS double name(double);                                                                    \
  __YIELDS float name(float);                                                                      \
  __YIELDS float name##f(float);
__UNARY(rsqrt);
__UNARY(rcbrt);
__UNARY(sinpi);
__UNARY(cospi);
__UNARY(erfinv);
__UNARY(erfcinv);
__UNARY(erfcx);
__UNARY(normcdf);
__UNARY(normcdfinv);
__UNARY(cyl_bessel_i0);
__UNARY(cyl_bessel_i1);
#undef __UNARY
__YIELDS void sincos(float, float *sptr, float *cptr);
__YIELDS void sincospi(double, double *sptr, double *cptr);
__YIELDS void sincospi(float, float *sptr, float *cptr);
__YIELDS void sincospif(float, float *sptr, float *cptr);

// Fast approximations. glibc declares most of them too.
#define __FAST(name) __YIELDS float __##name(float);
__FAST(sinf);
__FAST(cosf);
__FAST(tanf);
__FAST(tanhf);
__FAST(expf);
__FAST(exp10f);
__FAST(logf);
__FAST(log2f);
__FAST(log10f);
__FAST(saturatef);
__FAST(frsqrt_rn);
#undef __FAST
__YIELDS float __powf(float, float);
__YIELDS float __fdividef(float, float);
__YIELDS void __sincosf(float, float *sptr, float *cptr);

// Operations with a rounding mode.
#define __ROUNDED(Result, name, ...)                                                               \
  __YIELDS Result name##_rn(__VA_ARGS__);                                                          \
  __YIELDS Result name##_rz(__VA_ARGS__);                                                          \
  __YIELDS Result name##_ru(__VA_ARGS__);                                                          \
  __YIELDS Result name##_rd(__VA_ARGS__);
#define __ARITHMETIC(T, prefix)                                                                    \
  __ROUNDED(T, prefix##add, T, T);                                                                 \
  __ROUNDED(T, prefix##sub, T, T);                                                                 \
  __ROUNDED(T, prefix##mul, T, T);                                                                 \
  __ROUNDED(T, prefix##div, T, T);                                                                 \
  __ROUNDED(T, prefix##rcp, T);                                                                    \
  __ROUNDED(T, prefix##sqrt, T);
__ARITHMETIC(float, __f);
__ARITHMETIC(double, __d);
__ROUNDED(float, __fmaf, float, float, float);
__ROUNDED(float, __fmaf_ieee, float, float, float);
__ROUNDED(double, __fma, double, double, double);
__ROUNDED(float, __double2float, double);
#define __CONVERT(T, name)                                                                         \
  __ROUNDED(T, __float2##name, float);                                                             \
  __ROUNDED(T, __double2##name, double);                                                           \
  __ROUNDED(float, __##name##2float, T);                                                           \
  __ROUNDED(double, __##name##2double, T);
__CONVERT(int, int);
__CONVERT(unsigned, uint);
__CONVERT(long long, ll);
__CONVERT(unsigned long long, ull);
#undef __CONVERT
#undef __ARITHMETIC
#undef __ROUNDED

// The bits of a number.
__YIELDS int __float_as_int(float);
__YIELDS unsigned __float_as_uint(float);
__YIELDS float __int_as_float(int);
__YIELDS float __uint_as_float(unsigned);
__YIELDS long long __double_as_longlong(double);
__YIELDS double __longlong_as_double(long long);
__YIELDS int __double2hiint(double);
__YIELDS int __double2loint(double);
__YIELDS double __hiloint2double(int, int);

// Names that a program may well use for something else. They are found only
// when no other declaration is.
namespace __cuda_tidy {
#define __BOTH(name, ...)                                                                          \
  double name(__VA_ARGS__);                                                                        \
  float name##f(__VA_ARGS__);
__BOTH(fdivide, double, double);
__BOTH(rhypot, double, double);
__BOTH(norm3d, double, double, double);
__BOTH(rnorm3d, double, double, double);
__BOTH(norm4d, double, double, double, double);
__BOTH(rnorm4d, double, double, double, double);
#undef __BOTH
double norm(int dim, const double *p);
double rnorm(int dim, const double *p);
float normf(int dim, const float *p);
float rnormf(int dim, const float *p);
unsigned umin(unsigned, unsigned);
unsigned umax(unsigned, unsigned);
long long llmin(long long, long long);
long long llmax(long long, long long);
unsigned long long ullmin(unsigned long long, unsigned long long);
unsigned long long ullmax(unsigned long long, unsigned long long);

inline namespace removed {
float saturate(float);
int mul24(int, int);
unsigned umul24(unsigned, unsigned);
int mulhi(int, int);
int float_as_int(float);
float int_as_float(int);
int float2int(float, int mode = 0);
unsigned float2uint(float, int mode = 0);
float int2float(int, int mode = 0);
float uint2float(unsigned, int mode = 0);
bool all(bool);
bool any(bool);
unsigned ballot(bool);
void syncthreads();
void trap();
} // namespace removed
} // namespace __cuda_tidy
