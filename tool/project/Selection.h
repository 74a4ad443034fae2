// Chooses the sources to parse: those that use CUDA in the paths that were
// asked for, and the rest of their programs, in or outside those paths.

#ifndef CUDA_TIDY_PROJECT_SELECTION_H
#define CUDA_TIDY_PROJECT_SELECTION_H

#include "project/References.h"

namespace cudatidy::project {

struct Selection {
  SourceList Chosen;
  /// Files with CUDA code that another source is expected to include.
  SourceList Included;
};

/// Found holds the sources and headers in the named folders. Named holds those
/// that were named one by one, or that are to be treated so: a plain file among
/// them is chosen if its program turns out to use CUDA. Alone keeps to those
/// files.
Selection select(Files &Disk, Layout &Tree, Configs &Settings, Sources &All,
                 llvm::ArrayRef<llvm::StringRef> Found,
                 llvm::ArrayRef<llvm::StringRef> Named, bool Alone);

} // namespace cudatidy::project

#endif
