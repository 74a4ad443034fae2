// What a check can see of the run, and how it reports.

#ifndef CUDA_TIDY_ENGINE_CONTEXT_H
#define CUDA_TIDY_ENGINE_CONTEXT_H

#include "engine/Events.h"
#include "engine/Image.h"
#include "engine/Memory.h"
#include "engine/Reporter.h"

namespace cudatidy::engine {

/// A loop that is being run. Its first iterations are run as they are, and then
/// one pass stands for all the rest.
struct ActiveLoop {
  enum Phases : uint8_t { Concrete, General, Leaving };
  Phases Phase = Concrete;
  Site At;
  Time Began = 0;
  unsigned Iterations = 0; ///< That have been run as they are.
  /// How many there will be in all, if that was clear at the start.
  std::optional<int64_t> Expected;
  Generalisation Rest;
  uint64_t WorkBefore = 0; ///< Context::DeviceWork when the loop began.
  ObjectId Variable = ObjectId::None; ///< The integer that counts iterations.

  const ir::Loop *Code = nullptr;
  int64_t Step = 0;
  /// The unknowns that stand for the steps which variables have taken.
  llvm::SmallVector<Num, 2> Growths;
  bool Decided = true; ///< Whether the last test could be.
};

class Context {
public:
  Context(Image &Program, const AnalysisOptions &Options, Reporter &Reports)
      : Program(Program), Options(Options), Reports(Reports) {}

  Image &Program;
  const AnalysisOptions &Options;
  Reporter &Reports;
  Memory Mem;
  Numbers &N = Mem.N;
  std::vector<ActiveLoop> Loops;
  /// The launch that the device side is running, if it is.
  const Launch *Kernel = nullptr;
  /// Counts launches, and library calls that compute on the device.
  uint64_t DeviceWork = 0;
  bool FromMain = false;
  Routine *HostRoutine = nullptr; ///< The innermost of the user's own.

  State &state() { return *Current; }
  const Object &object(Value Pointer) const { return Mem[Pointer.object()]; }
  Space space(Value Pointer) const {
    return Mem.space(*Current, Pointer.object());
  }
  Num size(Value Pointer) const { return Mem.size(*Current, Pointer.object()); }
  Range range(Num X) { return Current->Known.range(N, X); }
  /// The value, if the branches taken leave only one.
  std::optional<int64_t> constant(Num X) {
    Range R = range(X);
    return R.Lo == R.Hi ? std::optional(R.Lo) : std::nullopt;
  }
  Value pointerAt(Value Address) {
    return Mem.load(*Current, Address, ir::Scalar::Pointer, 8);
  }

  Draft &report(const Observer &Check, Place Where, const llvm::Twine &Message,
                Evidence Rests = Evidence::Path) {
    return Reports.draft(Check.Name, Where.orElse(visiblePlace(Mem.Here)),
                         Message, Rests, StateIndex);
  }
  /// Keeps a reported fault from causing others through what a pointer reaches.
  void distrust(Value Pointer) {
    Mem.forget(*Current, Pointer, Forget::Wholly, Doubt::Memory);
  }
  /// Null pointers that a reported fault explains.
  llvm::DenseSet<const Trace *> Explained;

protected:
  State *Current = nullptr;
  size_t StateIndex = 0;
};

} // namespace cudatidy::engine

#endif
