// The headers that are part of the program. They appear to Clang as files under
// a folder that no machine has:
//
//   dialect/        what nvcc declares without being asked
//   toolkit/        wrappers that add removed APIs to a toolkit's headers
//   runtime/        the stand-in for a toolkit
//   fallback/       stand-ins for small headers that many machines lack
//   clang/include/  Clang's own headers

#ifndef CUDA_TIDY_FRONTEND_PARSE_EMBEDDED_H
#define CUDA_TIDY_FRONTEND_PARSE_EMBEDDED_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudatidy {

constexpr llvm::StringLiteral EmbeddedRoot = "/@cuda-tidy/";

struct EmbeddedFile {
  llvm::StringRef Name; ///< Relative to EmbeddedRoot.
  llvm::StringRef Text; ///< Followed by a null character.
};

llvm::ArrayRef<EmbeddedFile> embeddedFiles();

/// Changes when any embedded file does.
llvm::StringRef embeddedDigest();

} // namespace cudatidy

#endif
