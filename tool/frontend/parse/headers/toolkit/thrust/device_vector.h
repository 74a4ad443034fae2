// Thrust's header, with the one that its early versions included.
#pragma once
#include_next <thrust/device_vector.h>
#include <thrust/host_vector.h>
