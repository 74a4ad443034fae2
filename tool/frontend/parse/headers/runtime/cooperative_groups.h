// The basics of cooperative groups, for machines with no CUDA Toolkit.
#pragma once
#include "cuda_runtime.h"

namespace cooperative_groups {

class thread_group {
public:
  void sync() const;
  unsigned long long size() const;
  unsigned long long num_threads() const;
  unsigned long long thread_rank() const;
};

class thread_block : public thread_group {
public:
  static void sync();
  static unsigned size();
  static unsigned num_threads();
  static unsigned thread_rank();
  static dim3 group_index();
  static dim3 thread_index();
  static dim3 group_dim();
  static dim3 dim_threads();
};

class grid_group : public thread_group {
public:
  bool is_valid() const;
  static unsigned long long block_rank();
  static unsigned long long num_blocks();
  static dim3 block_index();
  static dim3 group_dim();
  static dim3 dim_blocks();
};

class __warp_group : public thread_group {
public:
  unsigned size() const;
  unsigned num_threads() const;
  unsigned thread_rank() const;
  unsigned meta_group_rank() const;
  unsigned meta_group_size() const;
  template <class T> T shfl(T elem, int srcRank) const;
  template <class T> T shfl_up(T elem, unsigned delta) const;
  template <class T> T shfl_down(T elem, unsigned delta) const;
  template <class T> T shfl_xor(T elem, unsigned laneMask) const;
  template <class T> unsigned match_any(T val) const;
  int any(int predicate) const;
  int all(int predicate) const;
  unsigned ballot(int predicate) const;
};
class coalesced_group : public __warp_group {};
template <unsigned Size, class Parent = void> class thread_block_tile : public __warp_group {
public:
  template <class Other> thread_block_tile(const thread_block_tile<Size, Other> &);
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

thread_block this_thread_block();
grid_group this_grid();
thread_block_tile<1> this_thread();
coalesced_group coalesced_threads();
thread_group tiled_partition(const thread_group &parent, unsigned tilesz);
template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent &g);
coalesced_group binary_partition(const __warp_group &tile, bool pred);
template <class Label> coalesced_group labeled_partition(const __warp_group &tile, Label label);
template <class Group> void sync(const Group &g);

template <class T> struct plus {
  T operator()(T, T) const;
};
template <class T> struct less {
  T operator()(T, T) const;
};
template <class T> struct greater {
  T operator()(T, T) const;
};
template <class T> struct bit_and {
  T operator()(T, T) const;
};
template <class T> struct bit_or {
  T operator()(T, T) const;
};
template <class T> struct bit_xor {
  T operator()(T, T) const;
};
template <class Group, class T, class Op> T reduce(const Group &group, T val, Op op);
template <class Group, class T, class Op = plus<T>>
T inclusive_scan(const Group &group, T val, Op op = {});
template <class Group, class T, class Op = plus<T>>
T exclusive_scan(const Group &group, T val, Op op = {});

} // namespace cooperative_groups
