// Compares and merges states where paths meet.

#include "engine/Memory.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::engine {

/// What a state has at the place of another state's cell.
Value Memory::peek(State &S, ObjectId Id, const Cell &Where, size_t Hint) {
  if (const Contents *C = S.Objects.find(Id)) {
    if (Hint < C->Cells.size() && C->Cells[Hint].samePlace(Where))
      return C->Cells[Hint].V;
    for (const Cell &Own : llvm::reverse(C->Cells))
      if (Own.samePlace(Where))
        return Own.V;
  }
  if (Where.Kind != Cell::Exact)
    return {};
  Lookup L{Where.Begin, Where.Class, Where.Size};
  lookUp(S, Id, L, 0);
  if (L.Found.size() != 1)
    return either(S, L.Found);
  if (Where.Class != ir::Scalar::Pointer && L.Found[0].Kind == Value::Pointer &&
      !L.Found[0].points())
    return L.Found[0].object() == ObjectId::Null &&
                   Where.Class == ir::Scalar::Integer
               ? Value::integer(Num::Zero)
               : Value();
  return L.Found[0];
}

bool Memory::matters(const State &S, Value V) const {
  if (V.Kind == Value::Function || V.Kind == Value::VirtualTable)
    return true;
  if (!V.points())
    return false;
  Space In = space(S, V.object());
  if (In != Space::Pageable && In != Space::Private)
    return In != Space::Unknown;
  const Contents *C = S.Objects.find(V.object());
  return C && llvm::any_of(C->Cells, [&](const Cell &Inner) {
           Space Held = (*this)[Inner.V.object()].In;
           return Inner.V.Kind == Value::VirtualTable ||
                  (Held > Space::Pageable && Held != Space::Private);
         });
}

bool Memory::differ(State &A, State &B, ObjectId Id) {
  const Contents *X = A.Objects.find(Id), *Y = B.Objects.find(Id);
  const Object &O = (*this)[Id];
  if (X == Y || (O.Kind == Object::Allocation && (!X || !Y)))
    return false;
  if ((O.In > Space::Pageable || O.Kind == Object::Symbolic) &&
      (X ? X->State : Life::Live) != (Y ? Y->State : Life::Live))
    return true;
  if (X && Y && X->Registered != Y->Registered)
    return true;
  for (auto [Own, Other] : {std::pair(&A, &B), std::pair(&B, &A)}) {
    const Contents *C = Own->Objects.find(Id);
    for (size_t I = 0; C && I < C->Cells.size(); ++I) {
      Cell In = C->Cells[I];
      if (!matters(*Own, In.V) && O.Kind != Object::Handle)
        continue;
      Value Theirs = peek(*Other, Id, In, I);
      if (Theirs.Kind != In.V.Kind || Theirs.Id != In.V.Id ||
          (O.Kind == Object::Handle && !Theirs.same(In.V)))
        return true;
      C = Own->Objects.find(Id);
    }
  }
  return false;
}

bool Memory::differ(State &A, State &B) {
  auto Apart = [&](Value X, Value Y) {
    return (X.Kind != Y.Kind || X.Id != Y.Id) &&
           (matters(A, X) || matters(B, Y));
  };
  if (A.Pending.size() != B.Pending.size() || A.Reset != B.Reset ||
      A.Capturing != B.Capturing || Apart(A.Result, B.Result))
    return true;
  for (auto [X, Y] : llvm::zip(A.Registers, B.Registers))
    if (Apart(X, Y))
      return true;
  // States that stay apart usually do so for the same reason as last time.
  for (auto *Known = Witnesses.begin(); Known != Witnesses.end(); ++Known)
    if (differ(A, B, *Known)) {
      std::rotate(Witnesses.begin(), Known, Known + 1);
      return true;
    }
  llvm::SmallVector<ObjectId> Changed;
  A.Objects.compare(B.Objects, [&](ObjectId Id) { Changed.push_back(Id); });
  Effort += Changed.size();
  for (ObjectId Id : Changed)
    if (differ(A, B, Id)) {
      std::shift_right(Witnesses.begin(), Witnesses.end(), 1);
      Witnesses[0] = Id;
      return true;
    }
  return false;
}

Value Memory::joinValues(State &Into, State &Other, Value A, Value B) {
  if (A.same(B))
    return A;
  if (A.Kind == Value::Integer && B.Kind == Value::Integer) {
    Range X = Into.Known.range(N, A.Number), Y = Other.Known.range(N, B.Number);
    return Value::integer(
        freshNumber({std::min(X.Lo, Y.Lo), std::max(X.Hi, Y.Hi)},
                    N.taints(A.Number) | N.taints(B.Number) | Symbol::Joined));
  }
  for (Value *V : {&A, &B})
    if (A.points() || B.points())
      *V = V->number() == Num::Zero ? Value::pointer(ObjectId::Null)
                                    : identify(*V, ir::Scalar::Pointer);
  Value Both = A.points() || B.points() ? either(Into, {A, B}) : Value();
  return Both.Kind == Value::Unknown ? unknown(Doubt::Paths) : Both;
}

void Memory::join(State &Into, State &Other) {
  struct Merge {
    ObjectId Id;
    std::vector<std::pair<Cell, Value>> Cells;
  };
  llvm::SmallVector<ObjectId> Changed;
  Into.Objects.compare(Other.Objects,
                       [&](ObjectId Id) { Changed.push_back(Id); });
  // Everything is read from both states before either is changed.
  std::vector<Merge> Merges;
  for (ObjectId Id : Changed) {
    Object::Kinds Kind = (*this)[Id].Kind;
    if (Kind == Object::Allocation || Kind == Object::Handle) {
      if (!Into.Objects.find(Id))
        edit(Into, Id) = *Other.Objects.find(Id);
      else if (!Other.Objects.find(Id))
        edit(Other, Id) = *Into.Objects.find(Id);
    }
    Merge &M = Merges.emplace_back(Id);
    auto Mine = edit(Into, Id).Cells, Theirs = edit(Other, Id).Cells;
    Effort += 1 + (Mine.size() + Theirs.size()) / 4;
    auto Find = [](auto &Cells, const Cell &Like) {
      auto Found =
          llvm::find_if(Cells, [&](auto &C) { return C.samePlace(Like); });
      return Found == Cells.end() ? nullptr : &*Found;
    };
    auto Add = [&](Cell C, const Cell *Twin, State &Opposite) {
      bool Alone = !Twin && (C.Kind != Cell::Exact || !C.Certain);
      C.Certain &= !Alone && (!Twin || Twin->Certain);
      M.Cells.emplace_back(C, Twin    ? Twin->V
                              : Alone ? C.V
                                      : peek(Opposite, Id, C));
    };
    for (auto [Position, C] : llvm::enumerate(Mine)) {
      bool InStep = Position < Theirs.size() && Theirs[Position].samePlace(C);
      Add(C, InStep ? &Theirs[Position] : Find(Theirs, C), Other);
    }
    for (auto [Position, C] : llvm::enumerate(Theirs)) {
      bool InStep = Position < Mine.size() && Mine[Position].samePlace(C);
      if (InStep || Find(Mine, C))
        continue;
      Add(C, nullptr, Into);
      std::swap(M.Cells.back().first.V, M.Cells.back().second);
    }
  }
  for (const Merge &M : Merges) {
    Contents &C = edit(Into, M.Id);
    const Contents &Theirs = *Other.Objects.find(M.Id);
    C.State = C.State == Theirs.State ? C.State : Life::MaybeFreed;
    C.Escaped |= Theirs.Escaped;
    C.Registered |= Theirs.Registered;
    C.Written |= Theirs.Written;
    C.Size = C.Size == Theirs.Size ? C.Size : Num::Unknown;
    C.Version = C.Version == Theirs.Version ? C.Version : epoch();
    if (!C.Background.same(Theirs.Background))
      C.Background = unknown(Doubt::Paths);
  }
  for (const Merge &M : Merges) {
    llvm::SmallVector<Cell, 1> Cells;
    for (auto [C, Theirs] : M.Cells) {
      C.V = joinValues(Into, Other, C.V, Theirs);
      Cells.push_back(C);
    }
    edit(Into, M.Id).Cells = std::move(Cells);
  }

  for (auto [X, Y] : llvm::zip(Into.Registers, Other.Registers))
    X = joinValues(Into, Other, X, Y);
  Into.Result = joinValues(Into, Other, Into.Result, Other.Result);
  Into.Known.join(Other.Known);
  llvm::erase_if(Into.Decisions, [&](auto &D) {
    return !llvm::is_contained(Other.Decisions, D);
  });
  llvm::erase_if(Into.Pending, [&](const PendingWork &Work) {
    return llvm::none_of(Other.Pending, [&](const PendingWork &Same) {
      return Same.Target == Work.Target && Same.Stream == Work.Stream &&
             Same.Followers == Work.Followers;
    });
  });
  if (Into.Reset && (!Other.Reset || Other.Reset->When < Into.Reset->When))
    Into.Reset = Other.Reset;
  if (Into.UncheckedLaunch != Other.UncheckedLaunch)
    Into.UncheckedLaunch = {};
  if (Into.Device != Other.Device)
    Into.Device = freshNumber();
  Into.Trail = std::max(Into.Trail, Other.Trail);
  Into.GraphAt = std::max(Into.GraphAt, Other.GraphAt);
  Into.GlobalsKnown &= Other.GlobalsKnown;
  if (Into.DamagedAt < Other.DamagedAt)
    std::tie(Into.Damage, Into.DamagedAt) =
        std::tie(Other.Damage, Other.DamagedAt);
  Into.Unsure |= Other.Unsure;
  Into.Capturing |= Other.Capturing;
}

} // namespace cudatidy::engine
