// The objects of one run, and every operation on their contents.

#ifndef CUDA_TIDY_ENGINE_MEMORY_H
#define CUDA_TIDY_ENGINE_MEMORY_H

#include "engine/State.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>
#include <functional>
#include <map>

namespace cudatidy::engine {

/// How many generations of a derived object's parents are looked at.
constexpr unsigned MaxAncestry = 4;

/// How much of what unseen code can reach is given up.
enum class Forget : uint8_t {
  Numbers,   ///< Pointers stay as they are.
  Ownership, ///< Nothing changes, but it may be kept or freed.
  Softly,    ///< Pointers that point somewhere keep their space.
  Wholly,
};

/// One pass over a loop's body that stands for all remaining iterations.
struct Generalisation {
  Time Birth;
  Num Counter = Num::Unknown; ///< From 0.
  Num Trips = Num::Unknown;
};

class Memory {
public:
  Memory();

  Numbers N;
  /// Where the instruction that is running stands.
  Site Here;
  bool OnDevice = false;
  /// The space of every pointer that is ever stored in a slot, if one is known.
  std::function<Space(SlotId)> SpaceOfSlot;
  std::vector<ObjectId> Globals;
  /// Work on many objects at once, in steps, that is yet to be accounted for.
  uint64_t Effort = 0;

  // Objects.cpp
  Time now() const { return Epochs.size(); }
  /// Starts an instruction. Each state that runs it gets the same unknowns.
  void beginInstruction() { Shared.clear(); }
  void beginState() { Used = 0; }
  Epoch epoch(Doubt Why = Doubt::Memory);
  Value unknown(Doubt Why = Doubt::Memory) {
    return {.Id = uint32_t(epoch(Why))};
  }
  Num freshNumber(Range Bounds = {}, uint8_t Taints = 0);
  /// A definite symbol or object in place of an unknown value.
  Value identify(Value Unknown, ir::Scalar Class, bool Unsigned = false,
                 Value From = {});
  ObjectId create(Object O);
  /// The same object for each state that runs the instruction.
  ObjectId createShared(Object O);
  Object &operator[](ObjectId Id) { return *Table[uint32_t(Id)]; }
  const Object &operator[](ObjectId Id) const { return *Table[uint32_t(Id)]; }
  size_t objectCount() const { return Table.size(); }
  const Trace *trace(Trace T);
  template <typename T> const T *keep(const T &Item) {
    return new (Arena) T(Item);
  }

  Contents &edit(State &S, ObjectId Id);
  Space space(const State &S, ObjectId Id) const;
  Num size(const State &S, ObjectId Id) const;
  /// How the object ended, if it certainly has.
  const Death *death(const State &S, ObjectId Id) const;
  /// One value that stands for any of several.
  Value either(State &S, llvm::ArrayRef<Value> Candidates, Value Source = {});

  // Cells.cpp
  Value load(State &S, Value Address, ir::Scalar Class, int64_t Size,
             bool Unsigned = false);
  void store(State &S, Value Address, Value V, ir::Scalar Class, int64_t Size,
             DroppedPointer::Causes Cause = DroppedPointer::Overwritten);
  void fill(State &S, Value Address, Num Bytes, Value With);
  /// Convert gives each value as it arrives.
  void copy(State &S, Value To, Value From, Num Bytes, bool KeepNumbers,
            llvm::function_ref<Value(Value)> Convert = nullptr);
  bool holdsPointers(const State &S, ObjectId Id) const;

  // Ownership.cpp
  void forget(State &S, Value Pointer, Forget How, Doubt Why = Doubt::Call);
  void forgetGlobals(State &S, Doubt Why);
  void release(State &S, ObjectId Id, const Death *How);
  /// Empties a variable whose life is over.
  void discard(State &S, ObjectId Id, DroppedPointer::Causes Cause);
  /// Whether any object has a pointer to it, other than at one address.
  bool isHeld(const State &S, ObjectId Id, Value Except = {}) const;

  // Join.cpp
  /// Whether they disagree about a pointer in a way that a check could see.
  bool differ(State &A, State &B);
  void join(State &Into, State &Other);

  // Summaries.cpp
  /// Turns what one pass wrote at varying offsets into ranges.
  void summarise(State &S, const State &Start, const Generalisation &G);

private:
  struct EpochInfo {
    Time Birth;
    Doubt Why;
    bool Read = false; ///< Whether a value has been taken from it.
  };
  enum class Overlap : uint8_t { No, Maybe, Partly, Yes };
  struct Lookup {
    Num Offset;
    ir::Scalar Class;
    int64_t Size;
    llvm::SmallVector<Value, 4> Found;
  };

  Value background(const State &S, ObjectId Id) const;
  Value derive(State &S, llvm::ArrayRef<Value> Pointers, Value Source);
  Overlap overlap(const State &S, const Cell &C, const Lookup &L);
  void lookUp(State &S, ObjectId Id, Lookup &L, unsigned Depth);
  Value peek(State &S, ObjectId Id, const Cell &Where, size_t Hint = SIZE_MAX);
  bool differ(State &A, State &B, ObjectId Id);
  void write(State &S, ObjectId Id, Cell C, DroppedPointer::Causes Cause,
             unsigned Depth = 0);
  bool covers(const State &S, const Cell &New, const Cell &Old);
  void copySlots(State &S, Value To, Value From, int64_t Bytes,
                 llvm::function_ref<Value(Value)> Convert,
                 std::vector<Cell> &Cells);
  Cell spread(const Cell &C, const Generalisation &G);
  void hold(ObjectId Holder, Value V);
  void drop(State &S, ObjectId Holder, Value V, DroppedPointer::Causes Cause);
  void sweep(State &S, ObjectId Id, Forget How, Doubt Why);
  bool isBlank(const State &S, ObjectId Id) const;
  bool matters(const State &S, Value V) const;
  Value joinValues(State &Into, State &Other, Value A, Value B);

  llvm::BumpPtrAllocator Arena;
  llvm::SpecificBumpPtrAllocator<Object> Objects;
  std::vector<Object *> Table;
  uint32_t Sweep = 0; ///< Counts the walks of what is to be forgotten.
  std::vector<EpochInfo> Epochs;
  llvm::SmallVector<Epoch> Shared;
  size_t Used = 0;
  /// The objects that last told two states apart.
  std::array<ObjectId, 6> Witnesses{};
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, Num> Symbols;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, ObjectId> Pointees, Allocations;
  llvm::DenseMap<llvm::ArrayRef<uint32_t>, ObjectId> Derivations;
};

} // namespace cudatidy::engine

#endif
