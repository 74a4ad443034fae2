// One group of paths through the program, at one point.

#ifndef CUDA_TIDY_ENGINE_STATE_H
#define CUDA_TIDY_ENGINE_STATE_H

#include "engine/Facts.h"
#include "engine/Heap.h"

namespace cudatidy::engine {

/// A branch that could have gone either way.
struct Decision {
  Time When;
  bool Taken;
  bool ByThread;   ///< Some threads go one way and some the other.
  bool Orders;     ///< Whether it asks which of two numbers is greater.
  bool Dispatches; ///< Whether one arm uses CUDA and the other does without.
  bool Blurred;    ///< Its condition may repeat one that a join has forgotten.
  bool Unseen;     ///< Its condition is the answer of code that was not seen.
  const CallStack *In;
  Place Where;

  bool operator==(const Decision &D) const {
    return When == D.When && Taken == D.Taken;
  }
};

/// Work on pinned or managed memory that the host has not waited for.
struct PendingWork {
  ObjectId Target;
  Num Begin, End;
  bool Writes;
  ObjectId Stream;
  Site Issued;
  llvm::StringRef By;
  Time When = 0;
  /// Events and other streams that cannot finish before the work does.
  llvm::SmallVector<ObjectId, 2> Followers;
};

/// A pointer to an allocation that has just been removed from somewhere.
struct DroppedPointer {
  enum Causes : uint8_t {
    Overwritten,
    Reallocated,
    OutOfScope,
    Destroyed,
    HolderFreed
  };
  ObjectId Target, Holder;
  Causes Cause;
  Site At;
};

struct State {
  Heap Objects;
  Facts Known;
  std::vector<Value> Registers; ///< Of every frame.
  llvm::SmallVector<Decision, 0> Decisions;
  llvm::SmallVector<PendingWork, 0> Pending;
  llvm::SmallVector<DroppedPointer, 0> Dropped;
  /// For each open loop, which state began the iteration.
  llvm::SmallVector<uint8_t, 8> Lineage;
  Value Result;
  Num Gap = Num::Unknown;       ///< Between the sides of the last comparison.
  Num Device = Num::Zero;       ///< The one that cudaSetDevice has chosen.
  Time GraphAt = 0;             ///< Of the last launch of a graph.
  const Death *Reset = nullptr; ///< The last cudaDeviceReset.
  Place UncheckedLaunch;
  /// The last malformed function that it ran code of, and when.
  Place Damage;
  Time DamagedAt = 0;
  /// For an observer: the last step that it recorded on this path.
  uint32_t Trail = 0;
  bool GlobalsKnown = true;
  /// Whether things may have happened that it did not see.
  bool Unsure = false;
  bool Capturing = false;
  bool LeftEarly = false;
};

using States = llvm::SmallVector<State, 1>;

} // namespace cudatidy::engine

#endif
