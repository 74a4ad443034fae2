// The contents of every object in one state. States share all that they have
// not changed, so a copy is free and comparing two visits only the differences.

#ifndef CUDA_TIDY_ENGINE_HEAP_H
#define CUDA_TIDY_ENGINE_HEAP_H

#include "engine/Value.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <array>

namespace cudatidy::engine {

/// One write. A read goes through an object's cells from the newest, until one
/// certainly covers it.
struct Cell {
  enum Kinds : uint8_t {
    Exact,  ///< Size bytes at Begin.
    Spread, ///< Every offset in [Begin, End) that is Phase modulo Size.
    Fill,   ///< All of [Begin, End) is null, uninitialised or unknown.
  };
  Kinds Kind = Exact;
  ir::Scalar Class = ir::Scalar::Integer;
  bool Certain = true; ///< If not, the write may have missed any of its places.
  uint32_t Size = 0, Phase = 0;
  Num Begin = Num::Zero, End = Num::Unknown;
  Value V;

  bool samePlace(const Cell &C) const {
    return Kind == C.Kind && Begin == C.Begin && End == C.End &&
           Size == C.Size && Phase == C.Phase;
  }
};

enum class Life : uint8_t { Live, Freed, MaybeFreed };

/// The end of an allocation.
struct Death {
  Site At;
  llvm::StringRef By;
  bool IsReset;
  Time When = 0;
  Num Device = Num::Unknown; ///< That was reset.
};

struct Contents {
  Life State = Life::Live;
  bool Escaped = false;    ///< Unseen code may hold it, and so may free it.
  bool Registered = false; ///< With cudaHostRegister.
  bool Written = false;
  const Death *Died = nullptr;
  Num Size = Num::Unknown;
  Epoch Version = Epoch::None; ///< Changes when a read's answer may.
  Value Background;            ///< What is there where no cell is.
  llvm::SmallVector<Cell, 1> Cells;
};

class Heap {
public:
  const Contents *find(ObjectId Id) const;
  /// An entry that no other heap shares, and whether it has just been made.
  std::pair<Contents *, bool> edit(ObjectId Id);
  void erase(ObjectId Id);
  /// Visits, in order, the objects whose entries the two heaps do not share.
  /// The visitor must change neither heap.
  void compare(const Heap &Other,
               llvm::function_ref<void(ObjectId)> Visit) const;

private:
  static constexpr unsigned Bits = 4, Fanout = 1 << Bits;
  struct Node : llvm::RefCountedBase<Node> {
    Node() = default;
    Node(const Node &) = default;
    virtual ~Node() = default;
  };
  using Link = llvm::IntrusiveRefCntPtr<Node>;
  struct Branch : Node {
    std::array<Link, Fanout> Children;
  };
  struct Leaf : Node {
    Contents Entry;
  };
  template <typename T> static T &own(Link &L);
  bool hasRoomFor(ObjectId Id) const {
    return uint64_t(Id) >> (Levels * Bits) == 0;
  }
  void grow();
  Link &linkTo(ObjectId Id);
  static void compare(const Node *A, const Node *B, unsigned Level, uint32_t Id,
                      llvm::function_ref<void(ObjectId)> Visit);

  Link Root;
  unsigned Levels = 2; ///< Of branches; as few as the ids so far need.
};

} // namespace cudatidy::engine

#endif
