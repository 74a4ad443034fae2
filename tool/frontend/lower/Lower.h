// Turns a parsed translation unit into the IR.

#ifndef CUDA_TIDY_FRONTEND_LOWER_LOWER_H
#define CUDA_TIDY_FRONTEND_LOWER_LOWER_H

#include "ir/Unit.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class Decl;
class Sema;
} // namespace clang

namespace cudatidy {

/// What the parser learnt that the AST does not show.
struct ParseRecord {
  /// The top-level declarations outside system headers, in order.
  std::vector<clang::Decl *> Declarations;
  /// Where errors were reported. This may grow while lowering runs.
  std::vector<clang::SourceLocation> Errors;
  /// Whether a header was not found, which may explain the errors.
  bool LacksHeader = false;
  /// Where the user's code tests __CUDA_ARCH__.
  std::vector<clang::SourceLocation> ArchTests;
};

/// Lowers the user's functions and variables. Function templates are
/// instantiated here as they are needed, so the parser may drop its pending
/// instantiations, and may skip every function body in a system header.
ir::Unit lower(clang::Sema &Sema, const ParseRecord &Record);

} // namespace cudatidy

#endif
