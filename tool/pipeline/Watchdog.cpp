#include "pipeline/Watchdog.h"
#include "pipeline/Protocol.h"
#include "llvm/Support/SaveAndRestore.h"
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/time.h>
#include <unistd.h>

namespace cudatidy::pipeline {

static constexpr int64_t TicksPerSecond = 20, Microseconds = 1'000'000;
/// A process that only wakes for the timer uses less CPU time than this a tick.
/// One that waits for a busy core misses the ticks too.
static constexpr int64_t IdleTick = 500;
/// How many times its time limit a worker may go without running at all.
static constexpr int64_t Patience = 4;

namespace {
struct Watch {
  project::Limits Limit;
  int64_t Started = 0, LastTick = 0, IdleTicks = 0;
};
} // namespace
static Watch Current;

static int64_t cpuTime() {
  timespec Now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &Now);
  return Now.tv_sec * Microseconds + Now.tv_nsec / 1000;
}

uint64_t residentMegabytes() {
  static const int Statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  static const uint64_t PageSize = sysconf(_SC_PAGESIZE);
  char Text[128];
  ssize_t Size = pread(Statm, Text, sizeof Text, 0);
  uint64_t Pages = 0;
  llvm::StringRef(Text, std::max<ssize_t>(Size, 0))
      .split(' ')
      .second.consumeInteger(10, Pages);
  return Pages * PageSize >> 20;
}

static void tick(int) {
  llvm::SaveAndRestore KeepErrno(errno);
  // Nothing arrives during a request but the end of the socket.
  pollfd Socket{STDIN_FILENO, POLLIN};
  if (poll(&Socket, 1, 0) > 0)
    _exit(0);
  int64_t Now = cpuTime(), Seconds = Current.Limit.Seconds;
  Current.IdleTicks =
      Now - Current.LastTick < IdleTick ? Current.IdleTicks + 1 : 0;
  Current.LastTick = Now;
  if (residentMegabytes() > Current.Limit.Megabytes)
    _exit(OutOfMemory);
  if (Now - Current.Started > Seconds * Microseconds)
    _exit(OutOfTime);
  if (Current.IdleTicks > Patience * Seconds * TicksPerSecond)
    _exit(Stalled);
}

static void setTimer(suseconds_t Period) {
  itimerval Timer{{0, Period}, {0, Period}};
  setitimer(ITIMER_REAL, &Timer, nullptr);
}

Watchdog::Watchdog(project::Limits Limit) {
  // The handler must not be the first to call this.
  residentMegabytes();
  Current = {Limit, cpuTime()};
  struct sigaction Action = {};
  Action.sa_handler = tick;
  Action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &Action, nullptr);
  setTimer(Microseconds / TicksPerSecond);
}

Watchdog::~Watchdog() { setTimer(0); }

} // namespace cudatidy::pipeline
