// Findings name files by absolute path. People want paths relative to where
// they stand, and CI services want them relative to the repository.

#ifndef CUDA_TIDY_REPORT_PATHS_H
#define CUDA_TIDY_REPORT_PATHS_H

#include "report/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudatidy {

/// A finding's file, which for a notebook's cell is named "x.ipynb#3".
struct FileAndCell {
  llvm::StringRef Path;
  unsigned Cell = 0; ///< From 1; 0 outside notebooks.
};
FileAndCell splitCell(llvm::StringRef File);

/// A place for formats that know only files. One in a cell becomes the start of
/// the notebook, and "cell 3, line 5: " to put before the message.
struct PlaceInFile {
  Location Where;
  std::string Prefix;
};
PlaceInFile placeInFile(const Location &Where);

/// Relative to Folder if it lies there, and otherwise unchanged.
llvm::StringRef relativeTo(llvm::StringRef Folder, llvm::StringRef Path);

struct Paths {
  std::string Working; ///< The working directory.
  std::string Root;    ///< The repository, or the best stand-in for one.
  std::string Common;  ///< The deepest folder that holds all analysed paths.

  /// For a run on these files and folders.
  static Paths of(llvm::ArrayRef<std::string> Analysed);

  /// What Root would be if the run had started in another folder.
  llvm::StringRef rootFrom(llvm::StringRef Folder) const;

  /// Without the cell.
  llvm::StringRef inRepository(llvm::StringRef File) const {
    return relativeTo(Root, splitCell(File).Path);
  }
  /// Printable; a cell is shown as "x.ipynb:cell 3".
  std::string shown(llvm::StringRef File) const;
};

} // namespace cudatidy

#endif
