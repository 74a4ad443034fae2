// Links units into programs and gets each program's analysis: from the last
// run, from the cache, or from a worker.

#ifndef CUDA_TIDY_PIPELINE_PROGRAMS_H
#define CUDA_TIDY_PIPELINE_PROGRAMS_H

#include "pipeline/Units.h"

namespace cudatidy::pipeline {

struct Program {
  std::vector<const Member *> Members;
  std::vector<bool> Owned, Context; ///< As in ir::Program.
  /// Null if the analysis failed, and then Incomplete says how.
  std::shared_ptr<const AnalysisResult> Result;
  std::optional<ir::Gap> Incomplete;
};

/// The programs that have code in the paths that were asked for.
std::vector<Program> linkPrograms(llvm::ArrayRef<Member> Members,
                                  project::Plan &Plan, bool ReportCaused);

class Analyses {
public:
  Analyses(Cache &Store, Workers &Pool) : Store(Store), Pool(Pool) {}

  llvm::Error obtain(llvm::MutableArrayRef<Program> Programs,
                     const PipelineRequest &Request);

private:
  struct Kept {
    std::shared_ptr<const AnalysisResult> Result;
    std::string Key;
    unsigned LastRun = 0;
  };

  Cache &Store;
  Workers &Pool;
  /// By the path of the program's first unit.
  llvm::StringMap<Kept> ByPath;
  unsigned Run = 0;
};

} // namespace cudatidy::pipeline

#endif
