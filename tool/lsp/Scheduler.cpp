#include "lsp/Scheduler.h"
#include <algorithm>
#include <utility>

using namespace std::chrono_literals;

namespace cudatidy::server {

/// Cancelling kills a worker and the headers that it holds, so a stale job gets
/// this long to finish. The time doubles with each job cancelled in a row: slow
/// headers then get compiled even while the user goes on typing.
static constexpr auto Grace = 100ms;
static constexpr unsigned MaxDoublings = 6;

/// Looking for changes on disk takes at most a hundredth of the time.
static constexpr Clock::duration ShortestRest = 2s;
static constexpr int RestPerLook = 100;

Scheduler::Scheduler(Job Analyse)
    : Analyse(std::move(Analyse)), Runner([this] { runJobs(); }),
      Canceller([this] { cancelStaleJobs(); }) {}

Scheduler::~Scheduler() {
  {
    std::lock_guard Lock(Mutex);
    Cancelled = Stopping = true;
  }
  Wake.notify_all();
  Runner.join();
  Canceller.join();
}

void Scheduler::changed() {
  std::lock_guard Lock(Mutex);
  Changed = true;
  Wake.notify_all();
}

void Scheduler::runJobs() {
  Clock::duration Rest = ShortestRest, LastLook{};
  std::optional<Clock::time_point> Again;
  std::unique_lock Lock(Mutex);
  for (;;) {
    Wake.wait_until(Lock, Again.value_or(Clock::now() + Rest),
                    [&] { return Changed || Stopping; });
    if (Stopping)
      return;
    bool OnlyLooking = !std::exchange(Changed, false);
    Running = true;
    Cancelled = false;
    Lock.unlock();
    Clock::time_point Start = Clock::now();
    Again = Analyse(Cancelled);
    Clock::duration Took = Clock::now() - Start;
    Lock.lock();
    // One slow look may have found work to do; two show what looking costs.
    if (OnlyLooking) {
      Rest = std::max(ShortestRest, RestPerLook * std::min(Took, LastLook));
      LastLook = Took;
    }
    CancelledInARow = Cancelled ? CancelledInARow + 1 : 0;
    Running = false;
    ++Finished;
    Wake.notify_all();
  }
}

void Scheduler::cancelStaleJobs() {
  std::unique_lock Lock(Mutex);
  while (!Stopping) {
    Wake.wait(Lock, [&] { return Stopping || (Running && Changed); });
    auto IsOver = [&, Stale = Finished] {
      return Stopping || Finished != Stale;
    };
    auto Patience = Grace * (1 << std::min(CancelledInARow, MaxDoublings));
    if (!Wake.wait_for(Lock, Patience, IsOver)) {
      Cancelled = true;
      Wake.wait(Lock, IsOver);
    }
  }
}

} // namespace cudatidy::server
