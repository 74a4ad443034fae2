// The shape of a source tree: which files are in it, where a project starts,
// and which of its folders belong together. One tree may be one program, a
// library with its tests, or a class of submissions that must be kept apart.

#ifndef CUDA_TIDY_PROJECT_LAYOUT_H
#define CUDA_TIDY_PROJECT_LAYOUT_H

#include "project/BuildFiles.h"
#include "project/Patterns.h"

namespace cudatidy::project {

/// Whether a folder is named as one that several programs share: include,
/// common, lib and the like.
bool isSharedFolder(llvm::StringRef Path);

/// Answers for one run.
class Layout {
public:
  /// Named holds the folders that the user asked for.
  Layout(Files &Disk, llvm::StringSet<> Named);

  /// The top of the project that a folder is in. Nothing above is searched.
  llvm::StringRef root(llvm::StringRef Folder);

  /// The named folder that holds a path and is in no other; empty if none does.
  llvm::StringRef namedFolder(llvm::StringRef Path) const;

  /// What a folder holds, apart from build output and what git ignores.
  struct Contents {
    std::vector<std::string> Files, Folders, Links;
  };
  const Contents &contents(llvm::StringRef Folder);

  /// The sources, headers and notebooks below a folder, each by one name.
  /// Enter is asked about each folder on the way.
  std::vector<llvm::StringRef>
  walk(llvm::StringRef Folder,
       llvm::function_ref<bool(llvm::StringRef)> Enter = nullptr);

  const BuildHints &hints(llvm::StringRef Folder);

  /// False if the file To is in the folder of another program than From's.
  bool mayUse(llvm::StringRef From, llvm::StringRef To);

private:
  llvm::StringRef climb(llvm::StringRef Start);
  bool isBuildOutput(llvm::StringRef Folder);
  bool isIgnored(llvm::StringRef Path, bool IsFolder, llvm::StringRef Top);
  const Patterns &ignoreRules(llvm::StringRef Folder);
  bool holdsMain(llvm::StringRef Folder);
  bool has(llvm::StringRef Folder, llvm::StringRef Name);

  Files &Disk;
  llvm::StringSet<> Named, Unrelated;
  std::string Current;
  /// How many more entries may be listed outside the named folders.
  int64_t Budget = 50'000;
  llvm::StringMap<llvm::StringRef> Roots;
  llvm::StringMap<Contents> ContentsOf;
  llvm::StringMap<Patterns> IgnoreRules;
  llvm::StringMap<BuildHints> Hints;
  llvm::StringMap<bool> HoldsMain;
};

/// The entry of the deepest folder above both files that leads to Path.
llvm::StringRef branchTo(llvm::StringRef Path, llvm::StringRef Other);

} // namespace cudatidy::project

#endif
