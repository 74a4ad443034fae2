// Thrust's header, with the name that the distribution had in its first versions.
#pragma once
#include_next <thrust/random/normal_distribution.h>

#if THRUST_VERSION >= 101300
THRUST_NAMESPACE_BEGIN
namespace random {
namespace experimental {
using random::normal_distribution;
}
} // namespace random
THRUST_NAMESPACE_END
#endif
