// One run of the program, from its arguments to its exit status.

#ifndef CUDA_TIDY_DRIVER_COMMAND_H
#define CUDA_TIDY_DRIVER_COMMAND_H

#include "llvm/ADT/ArrayRef.h"

namespace cudatidy {

enum ExitStatus : uint8_t { ExitClean = 0, ExitFindings = 1, ExitFailed = 2 };

/// The first argument is the program's name.
ExitStatus runCommand(llvm::ArrayRef<const char *> Arguments);

} // namespace cudatidy

#endif
