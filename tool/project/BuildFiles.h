// Gleans include folders and macros from Makefiles, CMake lists and shell
// scripts, without running them. What it finds are hints: each is used only for
// a file that turns out to need it.

#ifndef CUDA_TIDY_PROJECT_BUILDFILES_H
#define CUDA_TIDY_PROJECT_BUILDFILES_H

#include "project/Files.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy::project {

/// What the build files of one folder say.
struct BuildHints {
  struct Macro {
    std::string Name;
    std::optional<std::string> Value;
    /// Whether only some configurations or targets define it.
    bool Conditional = false;
  };
  std::vector<std::string> Folders;
  std::vector<Macro> Macros;
  /// The first part of each path that they name.
  llvm::StringSet<> Mentions;

  llvm::StringMap<std::string> Variables;
  const BuildHints *Outer = nullptr; ///< Of the folder above, in the project.
};

BuildHints readBuildFiles(Files &Disk, llvm::StringRef Folder,
                          const BuildHints *Outer);

} // namespace cudatidy::project

#endif
