// The functions that only device code can call.
//
// Each is a template, so that a function which the user wrote under the same
// name for an older GPU takes precedence instead of being a redefinition.
#pragma once

#define __YIELDS template <class = void>
#define __ANY template <class __T>
#define __ANY2 template <class __T, class __U>

// Barriers and fences.
__YIELDS void __syncthreads();
__YIELDS int __syncthreads_count(int predicate);
__YIELDS int __syncthreads_and(int predicate);
__YIELDS int __syncthreads_or(int predicate);
__YIELDS void __syncwarp(unsigned mask = 0xffffffff);
__YIELDS void __barrier_sync(unsigned id);
__YIELDS void __barrier_sync_count(unsigned id, unsigned count);
__YIELDS void __threadfence();
__YIELDS void __threadfence_block();
__YIELDS void __threadfence_cluster();
__YIELDS void __threadfence_system();
__YIELDS void __nanosleep(unsigned nanoseconds);
__YIELDS void __trap();
__YIELDS void __brkpt(int = 0);
__YIELDS void __prof_trigger(int counter);
__YIELDS long long clock64();

// Atomics.
#define __ATOMIC(name)                                                                             \
  __ANY2 __T name(__T *address, __U val);                                                          \
  __ANY2 __T name##_block(__T *address, __U val);                                                  \
  __ANY2 __T name##_system(__T *address, __U val);
__ATOMIC(atomicAdd);
__ATOMIC(atomicSub);
__ATOMIC(atomicExch);
__ATOMIC(atomicMin);
__ATOMIC(atomicMax);
__ATOMIC(atomicInc);
__ATOMIC(atomicDec);
__ATOMIC(atomicAnd);
__ATOMIC(atomicOr);
__ATOMIC(atomicXor);
#undef __ATOMIC
#define __ATOMIC(name)                                                                             \
  template <class __T, class __U, class __V> __T name(__T *address, __U compare, __V val);
__ATOMIC(atomicCAS);
__ATOMIC(atomicCAS_block);
__ATOMIC(atomicCAS_system);
#undef __ATOMIC

// Loads and stores with a cache hint.
#define __LOAD(name) __ANY __T name(const __T *ptr);
#define __STORE(name) __ANY2 void name(__T *ptr, __U value);
__LOAD(__ldg);
__LOAD(__ldca);
__LOAD(__ldcg);
__LOAD(__ldcs);
__LOAD(__ldcv);
__LOAD(__ldlu);
__STORE(__stcg);
__STORE(__stcs);
__STORE(__stwb);
__STORE(__stwt);
#undef __LOAD
#undef __STORE

// Address spaces.
#define __SPACE(Name, name)                                                                        \
  __YIELDS unsigned __is##Name(const void *ptr);                                                   \
  __YIELDS size_t __cvta_generic_to_##name(const void *ptr);                                       \
  __YIELDS void *__cvta_##name##_to_generic(size_t rawbits);
__SPACE(Global, global);
__SPACE(Shared, shared);
__SPACE(Constant, constant);
__SPACE(Local, local);
__SPACE(GridConstant, grid_constant);
#undef __SPACE

// Warps.
#define __SHUFFLE(name)                                                                            \
  __ANY __T name(__T var, int lane, int width = 32);                                               \
  __ANY __T name##_sync(unsigned mask, __T var, int lane, int width = 32);
__SHUFFLE(__shfl);
__SHUFFLE(__shfl_up);
__SHUFFLE(__shfl_down);
__SHUFFLE(__shfl_xor);
#undef __SHUFFLE
#define __VOTE(Result, name)                                                                       \
  __YIELDS Result name(int predicate);                                                             \
  __YIELDS Result name##_sync(unsigned mask, int predicate);
__VOTE(int, __all);
__VOTE(int, __any);
__VOTE(int, __uni);
__VOTE(unsigned, __ballot);
#undef __VOTE
#define __REDUCE(name) __ANY __T __reduce_##name##_sync(unsigned mask, __T value);
__REDUCE(add);
__REDUCE(min);
__REDUCE(max);
__REDUCE(and);
__REDUCE(or);
__REDUCE(xor);
#undef __REDUCE
__YIELDS unsigned __activemask();
__ANY unsigned __match_any_sync(unsigned mask, __T value);
__ANY unsigned __match_all_sync(unsigned mask, __T value, int *pred);

// Integers.
__YIELDS unsigned __brev(unsigned);
__YIELDS unsigned long long __brevll(unsigned long long);
__YIELDS unsigned __byte_perm(unsigned, unsigned, unsigned);
__YIELDS int __clz(int);
__YIELDS int __clzll(long long);
__YIELDS int __ffs(int);
__YIELDS int __ffsll(long long);
__YIELDS unsigned __fns(unsigned, unsigned, int);
__YIELDS int __popc(unsigned);
__YIELDS int __popcll(unsigned long long);
__YIELDS long long __mul64hi(long long, long long);
__YIELDS unsigned long long __umul64hi(unsigned long long, unsigned long long);
__YIELDS unsigned __sad(int, int, unsigned);
#define __PAIR(name)                                                                               \
  __YIELDS int __##name(int, int);                                                                 \
  __YIELDS unsigned __u##name(unsigned, unsigned);
__PAIR(mul24);
__PAIR(mulhi);
__PAIR(hadd);
__PAIR(rhadd);
#undef __PAIR
#define __THREE(name) __YIELDS unsigned name(unsigned, unsigned, unsigned);
__THREE(__usad);
__THREE(__funnelshift_l);
__THREE(__funnelshift_lc);
__THREE(__funnelshift_r);
__THREE(__funnelshift_rc);
#undef __THREE
#define __DOT(name) template <class __T, class __U, class __V> __V name(__T, __U, __V);
__DOT(__dp4a);
__DOT(__dp2a_lo);
__DOT(__dp2a_hi);
#undef __DOT

// Several small integers in one word.
#define __SIMD(name)                                                                               \
  __YIELDS unsigned __v##name##2(unsigned);                                                        \
  __YIELDS unsigned __v##name##4(unsigned);
__SIMD(abs);
__SIMD(absss);
__SIMD(neg);
__SIMD(negss);
#undef __SIMD
#define __SIMD(name)                                                                               \
  __YIELDS unsigned __v##name##2(unsigned, unsigned);                                              \
  __YIELDS unsigned __v##name##4(unsigned, unsigned);
#define __SIGNS(name)                                                                              \
  __SIMD(name##s);                                                                                 \
  __SIMD(name##u);
__SIMD(add);
__SIMD(addss);
__SIMD(addus);
__SIMD(sub);
__SIMD(subss);
__SIMD(subus);
__SIMD(haddu);
__SIMD(cmpeq);
__SIMD(cmpne);
__SIMD(seteq);
__SIMD(setne);
__SIGNS(absdiff);
__SIGNS(avg);
__SIGNS(max);
__SIGNS(min);
__SIGNS(sad);
__SIGNS(cmpge);
__SIGNS(cmpgt);
__SIGNS(cmple);
__SIGNS(cmplt);
__SIGNS(setge);
__SIGNS(setgt);
__SIGNS(setle);
__SIGNS(setlt);
#undef __SIGNS
#undef __SIMD
