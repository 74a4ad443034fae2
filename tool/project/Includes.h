// Follows a file's includes through the user's headers, and infers the folders
// that its build would have searched for those that the flags do not find.

#ifndef CUDA_TIDY_PROJECT_INCLUDES_H
#define CUDA_TIDY_PROJECT_INCLUDES_H

#include "project/Layout.h"

namespace cudatidy::project {

struct Closure {
  /// The user's files that the file includes, directly or not.
  std::vector<llvm::StringRef> Headers;
  /// Options for the folders that were inferred.
  std::vector<std::string> Flags;
  bool Missing = false;  ///< Whether some header was found nowhere.
  bool Circular = false; ///< Whether the file comes to include itself.
};

class Includes {
public:
  Includes(Files &Disk, Layout &Tree, llvm::StringRef Toolkit)
      : Disk(Disk), Tree(Tree), Toolkit(Toolkit) {}

  Closure follow(llvm::StringRef File, llvm::ArrayRef<std::string> Flags);

private:
  struct Search;
  std::string locate(Search &S, llvm::StringRef From,
                     const Outline::Include &Header);
  std::string locateInAnyCase(Search &S, llvm::StringRef From,
                              llvm::StringRef Name);
  std::string searchNearby(llvm::StringRef File, llvm::StringRef Name);
  std::string searchTree(llvm::StringRef File, llvm::StringRef Name);
  const std::vector<std::string> &nearbyFolders(llvm::StringRef Folder);
  bool isSystem(llvm::StringRef Name);

  Files &Disk;
  Layout &Tree;
  llvm::StringRef Toolkit;
  llvm::StringSet<> Paths;
  llvm::StringMap<bool> System;
  llvm::StringMap<std::vector<std::string>> Nearby;
  /// For a folder, the files below it by name.
  llvm::StringMap<llvm::StringMap<std::vector<llvm::StringRef>>> Indexes;
};

} // namespace cudatidy::project

#endif
