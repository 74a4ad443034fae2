// The list of checks, and the entry point that runs them over a program.

#ifndef CUDA_TIDY_CHECKS_CHECKS_H
#define CUDA_TIDY_CHECKS_CHECKS_H

#include "engine/Analysis.h"
#include "ir/Link.h"

namespace cudatidy {

namespace engine {
class Observer;
} // namespace engine

struct CheckInfo {
  llvm::StringRef Name;
  bool OnByDefault;
};

/// Every check, sorted by name. Each has its page in docs/checks.
llvm::ArrayRef<CheckInfo> allChecks();

/// Runs every check; the caller drops the findings of those that are off. The
/// units' own gaps are the caller's to report. Threads may analyse programs
/// that share units at the same time, and need a stack of 8 MB.
/// A witness sees each event before the checks do.
AnalysisResult analyse(const ir::Program &Program,
                       const AnalysisOptions &Options,
                       engine::Observer *Witness = nullptr);

} // namespace cudatidy

#endif
