// Makes one result of all that a run has learnt: the findings of enabled checks
// in the files that were asked for, each once and in order, and one finding for
// each file that was not fully analysed.

#ifndef CUDA_TIDY_PIPELINE_COLLECT_H
#define CUDA_TIDY_PIPELINE_COLLECT_H

#include "pipeline/Programs.h"

namespace cudatidy::pipeline {

void collect(project::Files &Disk, project::Configs &Settings,
             const project::Plan &Plan, llvm::ArrayRef<Member> Members,
             llvm::ArrayRef<Program> Programs, bool ReportCaused,
             PipelineResult &Into);

/// The files of the project that a unit's parse read.
inline auto filesRead(const ParsedUnit &Unit) {
  return llvm::map_range(
      llvm::make_filter_range(Unit.Own,
                              [](const Dependency &D) { return D.Mark != 0; }),
      [](const Dependency &D) { return llvm::StringRef(D.Path); });
}

} // namespace cudatidy::pipeline

#endif
