// Gets each job's unit: from the last run, from the cache, or from a worker. A
// kept unit is used only if every file that its parse read is as it was, and
// every path that the parse tried in vain is still absent.

#ifndef CUDA_TIDY_PIPELINE_UNITS_H
#define CUDA_TIDY_PIPELINE_UNITS_H

#include "pipeline/Installed.h"
#include "pipeline/Pipeline.h"
#include "pipeline/Workers.h"
#include "project/Plan.h"

namespace cudatidy::pipeline {

/// A path, and a digest of what was there.
struct Dependency {
  std::string Path;
  uint64_t Mark = 0;
};

struct ParsedUnit {
  std::shared_ptr<const ir::Unit> IR;
  /// Of the IR apart from its paths.
  uint64_t Digest = 0;
  /// In the project. Those that were absent have no mark.
  std::vector<Dependency> Own;
  InstalledHeaders::Id Installed = 0;
  /// Whether it holds text that has not been saved, and is not worth storing.
  bool Transient = false;
};

/// A job with its outcome.
struct Member {
  project::Job Job;
  std::shared_ptr<const ParsedUnit> Unit;
};

class Units {
public:
  Units(project::Files &Disk, Cache &Store, Workers &Pool)
      : Disk(Disk), Store(Store), Pool(Pool) {}

  void beginRun();

  /// Adds a member for each job, and counts it in Result.
  llvm::Error obtain(std::vector<project::Job> Jobs,
                     const PipelineRequest &Request, PipelineResult &Result,
                     std::vector<Member> &Members);

private:
  using Pointer = std::shared_ptr<const ParsedUnit>;
  struct Kept {
    std::string Key;
    Pointer Unit;
    unsigned LastRun = 0;
  };
  std::string key(const project::Job &Job);
  uint64_t mark(llvm::StringRef Path);
  bool isCurrent(const ParsedUnit &Unit);
  Pointer load(const project::Job &Job, llvm::StringRef Key);
  Pointer accept(const project::Job &Job, llvm::StringRef Key,
                 llvm::StringRef Answer, const Overlay &Unsaved);

  project::Files &Disk;
  Cache &Store;
  Workers &Pool;
  llvm::StringMap<Kept> ByPath;
  InstalledHeaders Installed{Disk, Store};
  unsigned Run = 0;
};

/// Drops the entries of a map that the last Runs runs have not used.
template <typename Map>
void forgetUnused(Map &Entries, unsigned Run, unsigned Runs) {
  for (auto &Entry : llvm::make_early_inc_range(Entries))
    if (Entry.second.LastRun + Runs < Run)
      Entries.erase(Entry.first());
}

} // namespace cudatidy::pipeline

#endif
