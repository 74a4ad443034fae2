// The matrix functions of a warp, for machines with no CUDA Toolkit.
#pragma once
#include "cuda_bf16.h"
#include "cuda_fp16.h"

namespace nvcuda::wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}

template <class T> struct __stored {
  typedef T type;
};
template <> struct __stored<precision::tf32> {
  typedef float type;
};
template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  enum { num_elements = 8, num_storage_elements = num_elements };
  typename __stored<T>::type x[num_elements];
};

template <class F, class T> void fill_fragment(F &f, const T &in);
template <class F, class T>
void load_matrix_sync(F &a, const T *p, unsigned ldm, layout_t layout = mem_row_major);
template <class F, class T> void store_matrix_sync(T *p, const F &a, unsigned ldm, layout_t layout);
template <class D, class A, class B, class C>
void mma_sync(D &d, const A &a, const B &b, const C &c, bool satf = false);
float __float_to_tf32(float in);

} // namespace nvcuda::wmma
