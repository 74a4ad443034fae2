// What parsing and lowering both ask about a declaration.

#ifndef CUDA_TIDY_FRONTEND_LOWER_DECLARATIONS_H
#define CUDA_TIDY_FRONTEND_LOWER_DECLARATIONS_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

namespace cudatidy {

/// Whether a system header declares it, or the compiler itself.
inline bool isSystem(const clang::Decl *D) {
  clang::SourceLocation Where = D->getLocation();
  return Where.isInvalid() ||
         D->getASTContext().getSourceManager().isInSystemHeader(Where);
}

/// Whether a declaration is marked "device", "host", "managed" or the like.
inline bool hasQualifier(const clang::Decl *D, llvm::StringRef Qualifier) {
  return llvm::any_of(
      D->specific_attrs<clang::AnnotateAttr>(),
      [&](auto *Note) { return Note->getAnnotation() == Qualifier; });
}

/// Whether only the device runs the function. That holds for kernels too.
inline bool runsOnDevice(const clang::FunctionDecl *F) {
  return F->hasAttr<clang::CUDAGlobalAttr>() ||
         (hasQualifier(F, "device") && !hasQualifier(F, "host"));
}

} // namespace cudatidy

#endif
