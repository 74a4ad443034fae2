// Checks that parsing system headers ahead of a file did not change what the
// file means. It could in two ways: the file sets a macro that a header would
// have tested, or it has a name of its own that also stands in a header which
// was parsed but which the file never includes.

#ifndef CUDA_TIDY_FRONTEND_PARSE_FIDELITY_H
#define CUDA_TIDY_FRONTEND_PARSE_FIDELITY_H

#include "frontend/parse/Layer.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class Decl;
class DeclContext;
class Preprocessor;
} // namespace clang

namespace cudatidy {

class Fidelity {
public:
  /// Watches PP from now on. This object must outlive the parse.
  Fidelity(const Layer *Top, clang::Preprocessor &PP);

  /// The `#define` lines that the headers should have seen.
  const std::set<std::string> &macrosForHeaders() const { return Needed; }

  /// The file's macros that a header in the layers asks about.
  std::vector<llvm::StringRef> testedMacros() const;

  /// Whether the file met a header that it does not include. Notes are the
  /// places that the notes of errors point to.
  bool collides(llvm::ArrayRef<clang::Decl *> Declarations, bool HasErrors,
                llvm::ArrayRef<clang::SourceLocation> Notes) const;

private:
  class Watcher;

  void include(llvm::StringRef Header);
  bool isUnincluded(clang::SourceLocation Where) const;
  bool
  collides(const clang::Decl &D,
           llvm::SmallSetVector<const clang::DeclContext *, 4> &Visible) const;

  clang::Preprocessor &PP;
  llvm::SmallVector<const Layer *> Layers; ///< Those parsed ahead.
  /// The layers' headers, and whether the file has included each so far.
  llvm::StringMap<bool> Included;
  llvm::SetVector<llvm::StringRef> OwnMacros;
  std::set<std::string> Needed;
  /// Where the precompiled macros that the file tests or uses are defined.
  llvm::DenseSet<clang::SourceLocation> Tested, Expanded;
  bool MayRename = false;
};

} // namespace cudatidy

#endif
