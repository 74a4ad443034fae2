// Splits text into C++ tokens without preprocessing it, for the few questions
// that are asked of source as it is written.

#ifndef CUDA_TIDY_FRONTEND_PARSE_RAWTOKENS_H
#define CUDA_TIDY_FRONTEND_PARSE_RAWTOKENS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace cudatidy {

struct RawToken {
  llvm::StringRef Text; ///< Never empty.
  bool IsIdentifier = false;
};

/// Passes over comments. Text must be all or part of a null-terminated buffer.
void forEachRawToken(llvm::StringRef Text,
                     llvm::function_ref<void(const RawToken &)> See);

/// The first line of Text, and those that backslashes join to it.
llvm::StringRef logicalLine(llvm::StringRef Text);

} // namespace cudatidy

#endif
