// What checks observe. Each event happens in one state, before its effect.

#ifndef CUDA_TIDY_ENGINE_EVENTS_H
#define CUDA_TIDY_ENGINE_EVENTS_H

#include "engine/State.h"

namespace cudatidy::engine {

class Context;
struct Routine;

/// A value, with how the source spells it.
struct Use {
  Value V;
  Place Where;
  Place Uncast;       ///< Without its casts.
  TypeRef Pointee;    ///< Before casts; none for a number.
  uint32_t Flags = 0; ///< Those of ir::Argument.
  bool Present = false;
  /// Set by the check that reports it. Later checks leave it alone, and the
  /// engine stops trusting what it points to.
  mutable bool Claimed = false;
  /// Its name, if it is only part of what Where spells.
  llvm::StringRef Member;

  bool has(ir::Argument::Flag F) const { return (Flags & F) != 0; }
  bool open() const { return Present && !Claimed; }
  llvm::StringRef text() const {
    return Member.empty() ? Uncast.orElse(Where).text() : Member;
  }
};

/// The call of a library function that an event is part of.
struct CallInfo {
  llvm::StringRef Name; ///< Empty if the code does the thing itself.
  Place Whole, Callee, Statement;
  bool IsCuda = false;
  bool Ignored = false; ///< Whether the call is a whole statement.
};

struct Access {
  const Use &Pointer;
  const CallInfo &Call;
  /// The side that has to reach the memory: Host, Device or Either.
  models::Side By;
  bool Writes = false;
  Num Bytes = Num::Unknown;
  /// Whether Pointer is spelled as the thing accessed, not as its address.
  bool Direct = false;
  bool MayBeNull = false;
  bool Volatile = false;
};

struct Transfer {
  CallInfo Call;
  Use Dst, Src; ///< A fill has no source, and an array is no operand.
  Use Bytes, Height, DstPitch, SrcPitch, Kind, Offset, Fill;
  /// Where the function, or else its kind, says that they are.
  models::Side DstSide = models::Side::Either, SrcSide = models::Side::Either;
  bool Async = false;
  Num Depth = Num::One; ///< How many slices there are, each of Height rows.

  bool is2D() const { return Height.Present; }
};

struct Allocation {
  CallInfo Call;
  Use Out; ///< Absent if the pointer is returned.
  Use Bytes, Height;
  ObjectId Result;
  Value Replaced;
};

struct Release {
  CallInfo Call;
  Use Pointer;
  models::Family Deallocator;
};

struct Launch {
  CallInfo Call;
  const Routine *Kernel = nullptr;
  Use Grid, Block;
  std::array<Num, 3> Blocks, Threads;
  llvm::SmallVector<Use> Arguments;
};

/// An index is added to a pointer.
struct Indexing {
  Value Base, Index;
  Place Where; ///< Of the index.
  int64_t ElementSize;
  ir::Scalar ElementClass;
};

class Observer {
public:
  virtual ~Observer() = default;

  /// The name under which it reports, if it does.
  llvm::StringRef Name;

  /// A new run begins, in which ids and values mean other things.
  virtual void onRoot() {}
  virtual void onAccess(Context &, const Access &) {}
  virtual void onIndex(Context &, const Indexing &) {}
  virtual void onTransfer(Context &, const Transfer &) {}
  virtual void onAllocation(Context &, const Allocation &) {}
  virtual void onRelease(Context &, const Release &) {}
  virtual void onLaunch(Context &, const Launch &) {}
  /// A function names a symbol that it does not copy to or from.
  virtual void onSymbol(Context &, const CallInfo &, const Use &) {}
  /// The device calls through a virtual table, or the address of a function,
  /// that the host stored.
  virtual void onHostCode(Context &, Value Code) {}
  /// The last pointer to a live allocation is gone.
  virtual void onLoss(Context &, const DroppedPointer &) {}
  /// Nothing will look at the error of a call, or of a launch.
  virtual void onIgnoredError(Context &, const CallInfo &) {}
  /// A pointer is stored in a variable, or read. Only sent if it is asked for.
  virtual void onPointer(Context &, Place, Value, bool Declares) {}
  /// The host is between two statements. Only sent if it is asked for.
  virtual void onStatement(Context &) {}
};

} // namespace cudatidy::engine

#endif
