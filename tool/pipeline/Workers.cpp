#include "pipeline/Workers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Threading.h"
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cudatidy::pipeline {

static constexpr unsigned MaxJobs = 512;
static constexpr int MillisecondsBetweenLooks = 5;

ir::Gap Failure::explain(StringRef Work, project::Limits Limit) const {
  auto Gap = [&](const Twine &Cause, const Twine &Cure) {
    return ir::Gap{0, 1, 1, (Work + " " + Cause).str(), Cure.str()};
  };
  StringRef Raise = "look for runaway macros, templates or includes; if the "
                    "code is sound, raise ";
  switch (Kind) {
  case Time:
    return Gap("took more than " + Twine(Limit.Seconds) + " s of CPU time",
               Raise + project::TimeLimit + " in .cuda-tidy");
  case Memory:
    return Gap("ran out of memory (the limit is " + Twine(Limit.Megabytes) +
                   " MB)",
               Raise + project::MemoryLimit + " in .cuda-tidy");
  case Stall:
    return Gap("stopped making progress",
               "check that what it includes is on a disk that answers");
  case Crash:
    break;
  }
  return Gap("crashed (" + Signal + ")",
             "look for extreme nesting; if a compiler accepts the code, this "
             "is a fault in cuda-tidy, and Exclude in .cuda-tidy passes over "
             "the file");
}

static Failure failureOf(int Status) {
  if (WIFSIGNALED(Status))
    return {Failure::Crash, StringRef(strsignal(WTERMSIG(Status))).lower()};
  switch (WEXITSTATUS(Status)) {
  case OutOfTime:
    return {Failure::Time};
  case OutOfMemory:
    return {Failure::Memory};
  case Stalled:
    return {Failure::Stall};
  default:
    return {Failure::Crash,
            "exit status " + std::to_string(WEXITSTATUS(Status))};
  }
}

Workers::Workers(std::string Program, std::string CacheFolder, unsigned Jobs)
    : Program(std::move(Program)), CacheFolder(std::move(CacheFolder)),
      Pool(std::min(hardware_concurrency(Jobs).compute_thread_count(),
                    MaxJobs)) {}

Workers::~Workers() {
  for (Process &P : Pool)
    stop(P, /*Kill=*/true);
  if (Janitor.Id != 0)
    sendMessage(Janitor.Socket, "");
  stop(Janitor, /*Kill=*/false);
}

Error Workers::spawn(Process &P, StringRef Role) {
  auto Refuse = [&](int Code) {
    return createStringError("cannot start a worker from '" + Program +
                             "': " + StringRef(sys::StrError(Code)).lower());
  };
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
    return Refuse(errno);
  posix_spawn_file_actions_t Files;
  posix_spawn_file_actions_init(&Files);
  posix_spawn_file_actions_adddup2(&Files, Ends[1], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&Files, STDOUT_FILENO, "/dev/null", O_WRONLY,
                                   0);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  sigset_t None;
  sigemptyset(&None);
  posix_spawnattr_setsigmask(&Attributes, &None);
  // In a group of its own, the janitor outlives Ctrl-C.
  posix_spawnattr_setflags(
      &Attributes, POSIX_SPAWN_SETSIGMASK |
                       (Role == JanitorArgument ? POSIX_SPAWN_SETPGROUP : 0));
  std::string Name = "cuda-tidy", First = Role.str();
  char *Arguments[] = {Name.data(), First.data(), CacheFolder.data(), nullptr};
  pid_t Id = 0;
  int Code = posix_spawn(&Id, Program.c_str(), &Files, &Attributes, Arguments,
                         environ);
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Files);
  close(Ends[1]);
  if (Code != 0) {
    close(Ends[0]);
    return Refuse(Code);
  }
  P = {Id, Ends[0]};
  return Error::success();
}

int Workers::stop(Process &P, bool Kill) {
  int Status = 0;
  if (P.Id == 0)
    return Status;
  if (Kill)
    kill(P.Id, SIGKILL);
  close(P.Socket);
  sys::RetryAfterSignal(-1, waitpid, P.Id, &Status, 0);
  P = {};
  return Status;
}

Error Workers::start(Process &P, size_t Task, const Batch &Tasks) {
  if (CacheFolder.empty() && Janitor.Id == 0) {
    if (Error Problem = spawn(Janitor, JanitorArgument))
      return Problem;
    CacheFolder = receiveMessage(Janitor.Socket).value_or("");
  }
  if (P.Id == 0)
    if (Error Problem = spawn(P, WorkerArgument))
      return Problem;
  P.Task = Task;
  // If the worker has gone, finish learns of it.
  Tasks.Ask(Task, P.Socket, P.Held);
  return Error::success();
}

Error Workers::finish(Process &P, const Batch &Tasks) {
  size_t Task = *std::exchange(P.Task, std::nullopt);
  if (std::optional<std::string> Answer = receiveMessage(P.Socket)) {
    P.Used = true;
    if (receiveMessage(P.Socket) != Staying)
      stop(P, /*Kill=*/true);
    Tasks.OnAnswer(Task, *Answer);
    return Error::success();
  }
  bool Used = P.Used;
  Failure How = failureOf(stop(P, /*Kill=*/false));
  // An earlier task may be to blame, so only a fresh worker's crash counts.
  if (How.Kind == Failure::Crash && Used)
    return start(P, Task, Tasks);
  Tasks.OnFailure(Task, How);
  return Error::success();
}

Error Workers::dispatch(const Batch &Tasks,
                        const std::atomic<bool> *Cancelled) {
  for (size_t Next = 0;;) {
    if (Cancelled && *Cancelled)
      return createStringError("cancelled");
    std::vector<pollfd> Sockets;
    for (Process &P : Pool) {
      if (!P.Task && Next < Tasks.Size)
        if (Error Problem = start(P, Next++, Tasks))
          return Problem;
      Sockets.push_back({P.Task ? P.Socket : -1, POLLIN});
    }
    if (none_of(Pool, [](const Process &P) { return P.Task.has_value(); }))
      return Error::success();
    poll(Sockets.data(), Sockets.size(),
         Cancelled ? MillisecondsBetweenLooks : -1);
    for (auto [P, Socket] : zip(Pool, Sockets))
      if (Socket.revents != 0)
        if (Error Problem = finish(P, Tasks))
          return Problem;
  }
}

Error Workers::run(const Batch &Tasks, const std::atomic<bool> *Cancelled) {
  Error Outcome = dispatch(Tasks, Cancelled);
  for (Process &P : Pool)
    if (P.Task)
      stop(P, /*Kill=*/true);
  return Outcome;
}

} // namespace cudatidy::pipeline
