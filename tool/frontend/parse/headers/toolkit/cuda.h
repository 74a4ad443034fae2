// The toolkit's header, with what earlier toolkits had in it.
#pragma once
#include_next <cuda.h>

#include "../dialect/removed_driver.h"
