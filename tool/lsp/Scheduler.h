// Decides when the analysis runs and when it is cancelled. A change starts it
// at once, and changes that come while it runs are taken together. With no
// change it still runs now and then, as not every editor reports what happens
// on disk.

#ifndef CUDA_TIDY_LSP_SCHEDULER_H
#define CUDA_TIDY_LSP_SCHEDULER_H

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace cudatidy::server {

using Clock = std::chrono::steady_clock;

class Scheduler {
public:
  /// Runs on the scheduler's thread, and may name a time to be run again.
  using Job = std::function<std::optional<Clock::time_point>(
      const std::atomic<bool> &Cancelled)>;

  explicit Scheduler(Job Analyse);
  /// Cancels the job and waits for it.
  ~Scheduler();

  /// Says that the running job, if any, is stale and that another is needed.
  void changed();

private:
  void runJobs();
  void cancelStaleJobs();

  Job Analyse;
  std::mutex Mutex;
  std::condition_variable Wake;
  bool Changed = false, Running = false, Stopping = false;
  unsigned Finished = 0, CancelledInARow = 0;
  std::atomic<bool> Cancelled = false;
  std::thread Runner, Canceller;
};

} // namespace cudatidy::server

#endif
