// What a worker may spend on one file before the file is given up as
// incomplete. Real code stays far below these.

#ifndef CUDA_TIDY_PROJECT_LIMITS_H
#define CUDA_TIDY_PROJECT_LIMITS_H

#include "llvm/ADT/StringRef.h"

namespace cudatidy::project {

struct Limits {
  unsigned Seconds = 15; ///< Of CPU time.
  unsigned Megabytes = 2048;
};

/// Their keys in CheckOptions.
constexpr llvm::StringLiteral TimeLimit = "cuda-incomplete-analysis.TimeLimit";
constexpr llvm::StringLiteral MemoryLimit =
    "cuda-incomplete-analysis.MemoryLimit";

} // namespace cudatidy::project

#endif
