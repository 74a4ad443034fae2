// Runs a program from each of its roots, and lets observers watch.

#ifndef CUDA_TIDY_ENGINE_ENGINE_H
#define CUDA_TIDY_ENGINE_ENGINE_H

#include "engine/Analysis.h"
#include "engine/Events.h"
#include "ir/Link.h"

namespace cudatidy::engine {

/// Observers see each event in the order given.
AnalysisResult run(const ir::Program &Program, const AnalysisOptions &Options,
                   llvm::ArrayRef<Observer *> Observers);

} // namespace cudatidy::engine

#endif
