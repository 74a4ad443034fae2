// The headers of the machine that a parse depended on. There are hundreds, and
// most units depend on just the same ones, so each list is stored once and
// checked once a run.

#ifndef CUDA_TIDY_PIPELINE_INSTALLED_H
#define CUDA_TIDY_PIPELINE_INSTALLED_H

#include "pipeline/Cache.h"
#include "project/Files.h"

namespace cudatidy::pipeline {

class InstalledHeaders {
public:
  /// Stands for a list of paths and what was at each. 0 is the empty list.
  using Id = uint64_t;

  InstalledHeaders(project::Files &Disk, Cache &Store)
      : Disk(Disk), Store(Store) {}

  void beginRun();

  /// Records what is now at each path, which may be nothing.
  Id add(llvm::ArrayRef<llvm::StringRef> Paths);

  bool isCurrent(Id List);

private:
  struct Header {
    llvm::StringRef Path;
    /// Of its size and time. Only if that differs is the text looked at, as on
    /// another machine with the same packages.
    uint64_t Stamp = 0;
    uint64_t Digest = 0;
  };
  uint64_t stamp(llvm::StringRef Path);
  std::string key(Id List) const;

  project::Files &Disk;
  Cache &Store;
  std::map<Id, std::string> Packed;
  std::map<Id, bool> Verdicts; ///< Of this run.
};

} // namespace cudatidy::pipeline

#endif
