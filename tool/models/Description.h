// How a function is described, in the built-in table and in .cuda-tidy alike.

#ifndef CUDA_TIDY_MODELS_DESCRIPTION_H
#define CUDA_TIDY_MODELS_DESCRIPTION_H

#include "llvm/Support/Error.h"
#include <string>

namespace cudatidy::models {

struct Description {
  /// A qualified name, or a glob: `pool::acquire`.
  std::string Name;
  /// What each argument is for, then the effects: `out bytes -> device`.
  std::string Roles;
};

/// Says what is wrong with a description, with a suggestion where there is one.
llvm::Error validate(const Description &D);

} // namespace cudatidy::models

#endif
