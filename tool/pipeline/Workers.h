// The processes that parse and analyse, so that a file which crashes or
// exhausts one costs nothing but that file. They are started as they are needed
// and kept between runs. Nothing here forks or starts a thread, so the host may
// be any program.

#ifndef CUDA_TIDY_PIPELINE_WORKERS_H
#define CUDA_TIDY_PIPELINE_WORKERS_H

#include "pipeline/Protocol.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <atomic>
#include <set>

namespace cudatidy::pipeline {

/// How a worker ended before it had answered.
struct Failure {
  enum Kinds : uint8_t { Crash, Time, Memory, Stall };
  Kinds Kind = Crash;
  std::string Signal; ///< Of a crash, such as "segmentation fault".

  /// The cause and the cure, for Work such as "parsing this file".
  ir::Gap explain(llvm::StringRef Work, project::Limits Limit) const;
};

struct Batch {
  size_t Size = 0;
  /// Sends the request. Held has the ids of the units that the chosen worker
  /// holds, and is to be brought up to date.
  llvm::function_ref<void(size_t Task, int Socket, std::set<uint64_t> &Held)>
      Ask;
  llvm::function_ref<void(size_t Task, llvm::StringRef Answer)> OnAnswer;
  llvm::function_ref<void(size_t Task, const Failure &)> OnFailure;
};

class Workers {
public:
  /// With no CacheFolder, the workers share a temporary one.
  Workers(std::string Program, std::string CacheFolder, unsigned Jobs);
  ~Workers();
  Workers(const Workers &) = delete;
  Workers &operator=(const Workers &) = delete;

  /// Starts the tasks in order. Fails if it is cancelled, or cannot start any
  /// worker.
  llvm::Error run(const Batch &Tasks, const std::atomic<bool> *Cancelled);

private:
  struct Process {
    int Id = 0, Socket = -1;
    std::optional<size_t> Task;
    bool Used = false; ///< Whether it has answered before.
    std::set<uint64_t> Held;
  };
  llvm::Error spawn(Process &P, llvm::StringRef Role);
  llvm::Error start(Process &P, size_t Task, const Batch &Tasks);
  llvm::Error finish(Process &P, const Batch &Tasks);
  llvm::Error dispatch(const Batch &Tasks, const std::atomic<bool> *Cancelled);
  /// Returns its status, as waitpid gives it.
  int stop(Process &P, bool Kill);

  std::string Program, CacheFolder;
  std::vector<Process> Pool;
  Process Janitor;
};

} // namespace cudatidy::pipeline

#endif
