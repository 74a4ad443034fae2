// Reads the condition of an #if without knowing which macros are defined.

#ifndef CUDA_TIDY_PROJECT_CONDITION_H
#define CUDA_TIDY_PROJECT_CONDITION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace cudatidy::project {

struct Condition {
  /// Set if it is the same for every build on Linux.
  std::optional<bool> Value;
  /// The macros that must be defined for it to be true, and to be false.
  std::vector<llvm::StringRef> IfTrue, IfFalse;

  Condition operator!() const;
};

Condition readCondition(llvm::ArrayRef<llvm::StringRef> Tokens);

} // namespace cudatidy::project

#endif
