// Jupyter notebooks, whose cells hold CUDA programs or write files for each
// other. The files are given names in folders that are not on disk, and places
// in them are turned back into a cell and a line.

#ifndef CUDA_TIDY_PROJECT_NOTEBOOK_H
#define CUDA_TIDY_PROJECT_NOTEBOOK_H

#include "project/Files.h"
#include "report/Finding.h"

namespace cudatidy::project {

class Notebooks {
public:
  /// The paths of files that could be compiled together at some point of a
  /// notebook. The first is the one that they were gathered for.
  using Snapshot = std::vector<std::string>;

  /// Adds the files that a notebook writes to Disk.
  llvm::Expected<std::vector<Snapshot>> open(Files &Disk, llvm::StringRef Path);

  /// Whether a path is one of those files.
  bool wrote(llvm::StringRef Path) const { return Origins.contains(Path); }

  /// Moves a place in such a file to its cell, and leaves any other alone.
  void locate(Location &Where) const;

  /// The names of the cells that make up such a file.
  std::vector<std::string> cellsOf(llvm::StringRef Path) const;

  /// The source of each cell that holds code, by its name.
  Overlay Cells;
  /// The cells that hold a program in a form that is not understood.
  std::vector<std::string> Unread;

  /// A run of a file's lines that come from one cell.
  struct Part {
    std::string Cell;
    unsigned FileLine = 1, CellLine = 1;
  };

private:
  llvm::StringMap<std::vector<Part>> Origins;
};

} // namespace cudatidy::project

#endif
