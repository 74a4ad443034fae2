// Thrust's header, with what version 3 removed from it.
#pragma once
#include_next <thrust/functional.h>

#if THRUST_VERSION >= 300000
THRUST_NAMESPACE_BEGIN
template <class Argument, class Result> struct unary_function {
  typedef Argument argument_type;
  typedef Result result_type;
};
template <class First, class Second, class Result> struct binary_function {
  typedef First first_argument_type;
  typedef Second second_argument_type;
  typedef Result result_type;
};
template <class T = void> struct identity {
  template <class U> U &&operator()(U &&x) const;
};
THRUST_NAMESPACE_END
#endif
