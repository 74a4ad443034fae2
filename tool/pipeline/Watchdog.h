// Ends a worker that passes its limits, or whose pipeline has gone. It runs in
// a timer's signal handler, so that the worker needs no second thread and is
// stopped even when the pipeline has been killed.

#ifndef CUDA_TIDY_PIPELINE_WATCHDOG_H
#define CUDA_TIDY_PIPELINE_WATCHDOG_H

#include "project/Limits.h"

namespace cudatidy::pipeline {

/// Watches this process for as long as it lives. One at a time.
class Watchdog {
public:
  explicit Watchdog(project::Limits Limit);
  ~Watchdog();
  Watchdog(const Watchdog &) = delete;
  Watchdog &operator=(const Watchdog &) = delete;
};

/// The memory that this process holds.
uint64_t residentMegabytes();

} // namespace cudatidy::pipeline

#endif
