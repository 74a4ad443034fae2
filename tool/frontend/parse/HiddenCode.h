// Finds CUDA code that errors kept out of the AST. Clang drops statements
// without saying which, so this compares the tokens that the parser was given
// with the nodes that it made.

#ifndef CUDA_TIDY_FRONTEND_PARSE_HIDDENCODE_H
#define CUDA_TIDY_FRONTEND_PARSE_HIDDENCODE_H

#include "frontend/parse/Observer.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy {

struct HiddenCode {
  clang::SourceLocation Where;
  std::string What; ///< Such as "a kernel launch".
};

/// The first such code.
std::optional<HiddenCode> findHiddenCode(const Observations &Seen,
                                         const clang::SourceManager &SM);

/// The places of the names that the AST holds.
llvm::DenseSet<clang::SourceLocation> findIntactNames(const Observations &Seen);

/// Whether the parser was given any CUDA code in the user's files.
bool hasCudaCode(const Observations &Seen);

/// Whether source, as it is written, has a kernel, a launch or a call of
/// the runtime or the driver. Calls of an optional library alone do not count.
bool looksLikeCudaCode(llvm::StringRef Text);

/// Whether a name is one of CUDA's functions or types by its form.
bool isCudaName(llvm::StringRef Name);

} // namespace cudatidy

#endif
