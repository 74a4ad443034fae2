// Lists of paths to pass over, in the syntax of .gitignore.

#ifndef CUDA_TIDY_PROJECT_PATTERNS_H
#define CUDA_TIDY_PROJECT_PATTERNS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cudatidy::project {

class Patterns {
public:
  /// Adds one line. A pattern with a slash in it starts from Base.
  void add(llvm::StringRef Base, llvm::StringRef Line);

  /// What the last pattern that matches the path itself says: true to pass it
  /// over, false to keep it. The folders above it are the caller's to test.
  std::optional<bool> match(llvm::StringRef Path, bool IsFolder) const;

private:
  struct Pattern {
    std::string Base;
    std::vector<std::string> Parts;
    bool Negated = false, OnlyFolders = false, Anchored = false;
  };
  std::vector<Pattern> List;
};

} // namespace cudatidy::project

#endif
