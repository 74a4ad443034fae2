// What cuda_fp16.h and cuda_bf16.h have in common. Each defines __H, the name of
// the type in the names of functions, and __T and __T2, the type and its pair.

#define __JOIN_(a, b, c) a##b##c
#define __JOIN(a, b, c) __JOIN_(a, b, c)

struct __JOIN(__T, _raw, ) {
  unsigned short x;
};
struct __T {
  __T() = default;
  __T(const __JOIN(__T, _raw, ) &);
  __T(float);
  __T(double);
  __T(short);
  __T(unsigned short);
  __T(int);
  __T(unsigned);
  __T(long);
  __T(unsigned long);
  __T(long long);
  __T(unsigned long long);
  operator float() const;
  operator __JOIN(__T, _raw, )() const;

protected:
  unsigned short __x;
};
struct __align__(4) __T2 {
  __T2() = default;
  __T2(const __T &, const __T &);
  __T x, y;
};

#define __OPERATOR(T, op)                                                                          \
  T operator op(const T &, const T &);                                                             \
  T &operator op## = (T &, const T &);
#define __OPERATORS(T)                                                                             \
  __OPERATOR(T, +);                                                                                \
  __OPERATOR(T, -);                                                                                \
  __OPERATOR(T, *);                                                                                \
  __OPERATOR(T, /);                                                                                \
  T operator-(const T &);                                                                          \
  bool operator==(const T &, const T &);                                                           \
  bool operator!=(const T &, const T &);                                                           \
  bool operator<(const T &, const T &);                                                            \
  bool operator>(const T &, const T &);                                                            \
  bool operator<=(const T &, const T &);                                                           \
  bool operator>=(const T &, const T &);
__OPERATORS(__T);
__OPERATORS(__T2);

#define __BINARY(name)                                                                             \
  __T __h##name(__T, __T);                                                                         \
  __T2 __h##name##2(__T2, __T2);
__BINARY(add);
__BINARY(sub);
__BINARY(mul);
__BINARY(max);
__BINARY(min);
#define __COMPARE(name)                                                                            \
  bool __h##name(__T, __T);                                                                        \
  __T2 __h##name##2(__T2, __T2);
__COMPARE(eq);
__COMPARE(ne);
__COMPARE(lt);
__COMPARE(le);
__COMPARE(gt);
__COMPARE(ge);
#define __UNARY(name)                                                                              \
  __T h##name(__T);                                                                                \
  __T2 h2##name(__T2);
__UNARY(sqrt);
__UNARY(rsqrt);
__UNARY(rcp);
__UNARY(exp);
__UNARY(exp2);
__UNARY(log);
__UNARY(log2);
__UNARY(sin);
__UNARY(cos);
__UNARY(ceil);
__UNARY(floor);
__UNARY(rint);
__UNARY(trunc);
__T __hdiv(__T, __T);
__T2 __h2div(__T2, __T2);
__T __hfma(__T, __T, __T);
__T2 __hfma2(__T2, __T2, __T2);
__T __hneg(__T);
__T2 __hneg2(__T2);
__T __habs(__T);
__T2 __habs2(__T2);
bool __hisnan(__T);
int __hisinf(__T);

__T __JOIN(__float2, __H, )(float);
__T __JOIN(__float2, __H, _rn)(float);
__T __JOIN(__float2, __H, _rz)(float);
__T __JOIN(__double2, __H, )(double);
__T __JOIN(__int2, __H, _rn)(int);
__T __JOIN(__ushort_as_, __H, )(unsigned short);
__T __JOIN(__low2, __H, )(__T2);
__T __JOIN(__high2, __H, )(__T2);
float __JOIN(__, __H, 2float)(__T);
int __JOIN(__, __H, 2int_rn)(__T);
unsigned short __JOIN(__, __H, _as_ushort)(__T);
__T2 __JOIN(make_, __H, 2)(__T, __T);
__T2 __JOIN(__halves2, __H, 2)(__T, __T);
__T2 __JOIN(__JOIN(__, __H, 2), __H, 2)(__T);
__T2 __JOIN(__float2, __H, 2_rn)(float);
__T2 __JOIN(__floats2, __H, 2_rn)(float, float);
__T2 __JOIN(__float22, __H, 2_rn)(float2);
float2 __JOIN(__, __H, 22float2)(__T2);
float __low2float(__T2);
float __high2float(__T2);

#undef __BINARY
#undef __COMPARE
#undef __UNARY
#undef __OPERATORS
#undef __OPERATOR
#undef __JOIN
#undef __JOIN_
#undef __H
#undef __T
#undef __T2
