// Tells which functions and classes a parse error may have changed.

#ifndef CUDA_TIDY_FRONTEND_LOWER_DAMAGE_H
#define CUDA_TIDY_FRONTEND_LOWER_DAMAGE_H

#include "clang/AST/DeclCXX.h"
#include <vector>

namespace cudatidy::lowering {

bool anyWithin(llvm::ArrayRef<clang::SourceLocation> Places,
               clang::SourceRange Range, const clang::SourceManager &SM);

class Damage {
public:
  /// The list may grow, as templates are instantiated.
  explicit Damage(const std::vector<clang::SourceLocation> &Errors)
      : Errors(Errors) {}

  bool touches(const clang::FunctionDecl *F);
  /// Whether it may have lost a member. An error in a method's body costs none.
  bool touches(const clang::CXXRecordDecl *Class);

private:
  const std::vector<clang::SourceLocation> &Errors;
  llvm::DenseMap<const clang::Decl *, bool> Classes;
};

} // namespace cudatidy::lowering

#endif
