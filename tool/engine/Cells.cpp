// Reads, writes and copies. An object's cells are a log of writes, from which
// those that a later write certainly covers are removed.

#include "engine/Memory.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace cudatidy::engine {

using ir::Scalar;

/// An object with more cells than this loses its numbers, and then the rest.
constexpr size_t MaxCells = 384;

constexpr int64_t MaxSlotwiseCopy = 4096;

static bool isAddress(const Cell &C) {
  return C.V.Kind > Value::Integer ||
         (C.V.Kind == Value::Unknown && C.Class == Scalar::Pointer);
}

Memory::Overlap Memory::overlap(const State &S, const Cell &C,
                                const Lookup &L) {
  if (C.Kind == Cell::Exact && Numbers::isSmall(C.Begin) &&
      Numbers::isSmall(L.Offset)) {
    int64_t Distance = Numbers::small(L.Offset) - Numbers::small(C.Begin);
    if (Distance >= C.Size || -Distance >= L.Size)
      return Overlap::No;
    return Distance == 0 && C.Size == L.Size ? Overlap::Yes : Overlap::Partly;
  }
  if (C.Kind == Cell::Exact && C.Begin == L.Offset && C.Begin != Num::Unknown)
    return C.Size == L.Size ? Overlap::Yes : Overlap::Partly;
  // Code that stores numbers at a varying offset is not aiming at pointers.
  if (C.Kind != Cell::Fill && (isAddress(C) != (L.Class == Scalar::Pointer) ||
                               C.Class == Scalar::Float))
    return Overlap::No;
  Num Distance = N.sub(L.Offset, C.Begin);
  if (C.Kind == Cell::Exact && N.value(Distance))
    return Overlap::No;
  if (C.Kind != Cell::Fill && L.Offset != Num::Unknown) {
    bool Exact = C.Kind == Cell::Exact;
    int64_t Stride = Exact ? N.stride(Distance)
                           : std::gcd(N.stride(L.Offset), int64_t(C.Size));
    int64_t Phase =
        Exact ? N.constantPart(Distance) : N.constantPart(L.Offset) - C.Phase;
    if (Stride > 1 && Phase % Stride != 0)
      return Overlap::No;
  }
  // An index is taken to be at least 0, so it cannot reach an earlier field.
  if (C.Kind == Cell::Exact &&
      Numbers::isSmall(C.Begin) != Numbers::isSmall(L.Offset) &&
      Distance != Num::Unknown) {
    Num Varying = Numbers::isSmall(C.Begin) ? Distance : N.scale(Distance, -1);
    if (N.constantPart(Varying) > 0 &&
        llvm::all_of(N.expand(Varying).Terms,
                     [](auto T) { return T.Coefficient > 0; }))
      return Overlap::No;
  }
  Range After = S.Known.range(N, Distance);
  Range Before = C.Kind == Cell::Exact
                     ? Range{.Hi = After.Lo > 0 ? 0 : 1}
                     : S.Known.range(N, N.sub(C.End, L.Offset));
  if (After.Hi < 0 || Before.Hi <= 0)
    return Overlap::No;
  bool Aligned = C.Kind == Cell::Fill || N.divide(Distance, N.constant(C.Size));
  bool Within = After.Lo >= 0 && (Before.Lo > 0 || Distance == Num::Zero);
  return C.Kind != Cell::Exact && Within && Aligned ? Overlap::Yes
                                                    : Overlap::Maybe;
}

void Memory::lookUp(State &S, ObjectId Id, Lookup &L, unsigned Depth) {
  auto At = [&](Value V) {
    if (V.Kind == Value::Unknown) {
      V.Number = N.add(V.Number, L.Offset);
      Epochs[V.Id].Read |= L.Class != Scalar::Float;
    }
    return V;
  };
  const Contents *C = S.Objects.find(Id);
  size_t Earlier = L.Found.size();
  bool Ranged = false;
  for (const Cell &Next : llvm::reverse(C ? llvm::ArrayRef<Cell>(C->Cells)
                                          : llvm::ArrayRef<Cell>())) {
    Overlap How = overlap(S, Next, L);
    if (How == Overlap::No)
      continue;
    // An entry that was filled at an index from outside, such as a thread's
    // number, has siblings that were filled in the same way.
    if (How == Overlap::Maybe && Next.Kind == Cell::Exact &&
        !Numbers::isSmall(Next.Begin) &&
        (N.taints(Next.Begin) & Symbol::Counter) == 0 &&
        (*this)[Next.V.object()].Kind == Object::Allocation)
      (*this)[Next.V.object()].Many = true;
    bool Shadowed = Next.Kind == Cell::Fill && L.Class == Scalar::Pointer &&
                    L.Found.size() > Earlier;
    if (!Shadowed)
      L.Found.push_back(How == Overlap::Partly     ? Value()
                        : Next.Kind == Cell::Exact ? Next.V
                                                   : At(Next.V));
    if (How != Overlap::Maybe && Next.Certain)
      return;
    Ranged |= Next.Kind == Cell::Spread &&
              std::abs(N.constantPart(L.Offset) - N.constantPart(Next.Begin)) <=
                  Next.Size;
  }
  Value Rest = C ? C->Background : background(S, Id);
  const Object &O = (*this)[Id];
  if (Rest.Kind == Value::Unknown && Epoch(Rest.Id) == O.Blank &&
      !O.Parents.empty() && Depth < MaxAncestry) {
    for (ObjectId Parent : O.Parents)
      lookUp(S, Parent, L, Depth + 1);
    return;
  }
  // A table that has been filled is taken to be read only where it was.
  bool Filled = L.Class == Scalar::Pointer && L.Found.size() > Earlier &&
                (Ranged || Rest.Kind == Value::Pointer);
  if (!Filled)
    L.Found.push_back(At(Rest));
}

Value Memory::load(State &S, Value Address, Scalar Class, int64_t Size,
                   bool Unsigned) {
  if (!Address.points())
    return identify(unknown(Doubt::Memory), Class, Unsigned, Address);
  ObjectId Id = Address.object();
  Lookup L{Address.Number, Class, Size};
  lookUp(S, Id, L, 0);
  bool OnHost = (*this)[Id].In == Space::Pageable ||
                (*this)[Id].In == Space::Pinned ||
                (*this)[Id].In == Space::Managed;
  for (Value &V : L.Found) {
    if (Class == Scalar::Pointer && V.number() == Num::Zero)
      V = Value::pointer(ObjectId::Null, V.History);
    else if (V.object() == ObjectId::Null && Class != Scalar::Pointer)
      V = Class == Scalar::Integer ? Value::integer(Num::Zero) : Value();
    else if (V.object() == ObjectId::Uninitialised &&
             (Class != Scalar::Pointer || !OnHost))
      V = Value();
    else if (Class == Scalar::Pointer && V.Kind == Value::Unknown &&
             L.Found.size() > 1)
      V = identify(V, Class, false, Address);
  }
  Value V = either(S, L.Found, Address);
  if (V.Kind == Value::Unknown && V.Id == 0) {
    const Contents *C = S.Objects.find(Id);
    V = {.Id = uint32_t(C ? C->Version : (*this)[Id].Blank),
         .Number = Address.Number};
    Epochs[V.Id].Read |= Class != Scalar::Float;
  }
  return identify(V, Class, Unsigned, Address);
}

bool Memory::covers(const State &S, const Cell &New, const Cell &Old) {
  if (!New.Certain)
    return !Old.Certain && New.samePlace(Old) && New.V.same(Old.V);
  if (New.Kind == Cell::Exact) {
    if (Old.Kind != Cell::Exact || New.Begin == Old.Begin)
      return Old.Kind == Cell::Exact && New.Size >= Old.Size;
    if (!Numbers::isSmall(New.Begin) || !Numbers::isSmall(Old.Begin))
      return false;
    int64_t Distance = Numbers::small(Old.Begin) - Numbers::small(New.Begin);
    return Distance > 0 && Distance + Old.Size <= New.Size;
  }
  if (Old.Kind == Cell::Exact)
    return overlap(S, New, {Old.Begin, Old.Class, Old.Size}) == Overlap::Yes;
  if (New.Kind == Cell::Spread &&
      (Old.Kind == Cell::Fill || Old.Size != New.Size ||
       Old.Phase != New.Phase))
    return false;
  return S.Known.range(N, N.sub(Old.Begin, New.Begin)).Lo >= 0 &&
         S.Known.range(N, N.sub(New.End, Old.End)).Lo >= 0;
}

void Memory::write(State &S, ObjectId Id, Cell New,
                   DroppedPointer::Causes Cause, unsigned Depth) {
  Contents &C = edit(S, Id);
  C.Written = true;
  if (C.Cells.size() > 1 || !Numbers::isSmall(New.Begin) ||
      (*this)[Id].Kind > Object::Parameter)
    C.Version = epoch();
  llvm::erase_if(C.Cells, [&](const Cell &Old) {
    bool Gone = covers(S, New, Old);
    if (Gone && !Old.V.same(New.V))
      drop(S, Id, Old.V, Cause);
    return Gone;
  });
  C.Cells.push_back(New);
  hold(Id, New.V);
  if (C.Cells.size() > MaxCells) {
    forget(S, Value::pointer(Id), Forget::Numbers, Doubt::Budget);
    if (S.Objects.find(Id)->Cells.size() > MaxCells - 32)
      forget(S, Value::pointer(Id), Forget::Wholly, Doubt::Budget);
  }
  New.Certain = false;
  for (ObjectId Parent : (*this)[Id].Parents)
    if (Depth < MaxAncestry)
      write(S, Parent, New, Cause, Depth + 1);
}

void Memory::store(State &S, Value Address, Value V, Scalar Class, int64_t Size,
                   DroppedPointer::Causes Cause) {
  if (!Address.points())
    return forget(S, V, Forget::Ownership);
  ObjectId Id = Address.object();
  const Object &O = (*this)[Id];
  const Contents *C = S.Objects.find(Id);
  // Most stores are of data, and change nothing that is known.
  bool IsData =
      Class == Scalar::Float && (V.Kind == Value::Unknown || !O.isVariable());
  if (IsData && (!C || C->Cells.empty())) {
    if (!C || !C->Written)
      edit(S, Id).Written = true;
    return;
  }
  if (IsData || (Class == Scalar::Float && !Numbers::isSmall(Address.Number)))
    return llvm::erase_if(edit(S, Id).Cells,
                          [](auto &Old) { return Old.Class == Scalar::Float; });
  if (V.Kind == Value::Unknown && V.Id == 0)
    V = unknown();
  write(
      S, Id,
      {.Class = Class, .Size = uint32_t(Size), .Begin = Address.Number, .V = V},
      Cause);
}

void Memory::fill(State &S, Value Address, Num Bytes, Value With) {
  if (!Address.points() || Bytes == Num::Zero)
    return;
  ObjectId Id = Address.object();
  bool Fresh = With.Kind == Value::Unknown && With.Id == 0;
  if (Fresh)
    With = unknown();
  // Nothing is gained by knowing which part of a buffer of data is unknown.
  const Object &O = (*this)[Id];
  const Contents *Before = S.Objects.find(Id);
  bool Data = Fresh && (!Before || Before->Cells.empty()) &&
              !(O.Type && O.Type->HoldsPointers);
  Num Size = size(S, Id);
  Range Left = S.Known.range(N, N.sub(Size, Bytes));
  bool Unsized = Size == Num::Unknown && !N.value(Bytes);
  bool Whole = Address.Number == Num::Zero && (Left.Hi <= 0 || Unsized);
  if ((!Whole && !Data) || !O.Parents.empty())
    return write(S, Id,
                 {.Kind = Cell::Fill,
                  .Begin = Address.Number,
                  .End = N.add(Address.Number, Bytes),
                  .V = With},
                 DroppedPointer::Overwritten);
  Contents &C = edit(S, Id);
  for (const Cell &Old : C.Cells)
    if (Unsized && Old.Begin != Num::Zero && Old.V.points())
      edit(S, Old.V.object()).Escaped = true;
    else
      drop(S, Id, Old.V, DroppedPointer::Overwritten);
  C.Cells.clear();
  C.Background = With;
  C.Written = true;
  C.Version = epoch();
}

bool Memory::holdsPointers(const State &S, ObjectId Id) const {
  const Contents *C = S.Objects.find(Id);
  return (C && llvm::any_of(C->Cells,
                            [](auto &In) {
                              return In.Kind != Cell::Fill &&
                                     In.V.Kind > Value::Integer;
                            })) ||
         llvm::any_of((*this)[Id].Parents, [&](ObjectId Parent) {
           return (*this)[Parent].Kind == Object::Derived ||
                  holdsPointers(S, Parent);
         });
}

/// Copies one element out of an array, by reading each of its pointers.
void Memory::copySlots(State &S, Value To, Value From, int64_t Bytes,
                       llvm::function_ref<Value(Value)> Convert,
                       std::vector<Cell> &Cells) {
  if (!holdsPointers(S, From.object()))
    return;
  for (int64_t Offset = 0; Offset + 8 <= Bytes; Offset += 8) {
    Value Slot = From;
    Slot.Number = N.add(From.Number, N.constant(Offset));
    Lookup L{Slot.Number, Scalar::Pointer, 8};
    lookUp(S, From.object(), L, 0);
    if (llvm::any_of(L.Found, [](auto &V) {
          return V.points() || V.Kind > Value::Pointer;
        }))
      Cells.push_back({.Class = Scalar::Pointer,
                       .Size = 8,
                       .Begin = N.add(To.Number, N.constant(Offset)),
                       .V = Convert(load(S, Slot, Scalar::Pointer, 8))});
  }
}

void Memory::copy(State &S, Value To, Value From, Num Bytes, bool KeepNumbers,
                  llvm::function_ref<Value(Value)> Given) {
  auto Unchanged = [](Value V) { return V; };
  llvm::function_ref<Value(Value)> Convert = Given ? Given : Unchanged;
  if (!To.points()) {
    if (From.points() && holdsPointers(S, From.object()))
      forget(S, From, Forget::Ownership);
    return;
  }
  if (!From.points() || Bytes == Num::Zero)
    return fill(S, To, Bytes, {});
  const Contents *Source = S.Objects.find(From.object());
  llvm::ArrayRef<Cell> All =
      Source ? llvm::ArrayRef<Cell>(Source->Cells) : llvm::ArrayRef<Cell>();
  Num Shift = N.sub(To.Number, From.Number);
  std::optional<int64_t> Length = N.value(Bytes);
  bool Plain =
      Numbers::isSmall(From.Number) && (*this)[From.object()].Parents.empty();
  bool Whole = From.Number == Num::Zero && Bytes == size(S, From.object());
  bool Fixed = Plain && llvm::all_of(All, [&](const Cell &C) {
                 return Numbers::isSmall(C.Begin) &&
                        (C.Kind == Cell::Exact ||
                         (C.Kind == Cell::Fill && Numbers::isSmall(C.End)));
               });
  bool Slotwise =
      Length && *Length <= MaxSlotwiseCopy && !Fixed && !(Whole && Plain);

  std::vector<Cell> Cells;
  Value Rest = Source ? Source->Background : background(S, From.object());
  Rest.Number =
      Rest.Kind == Value::Unknown ? N.sub(Rest.Number, Shift) : Rest.Number;
  if (!KeepNumbers || Slotwise || !Plain || Rest.Number == Num::Unknown)
    Rest = {};
  if (Slotwise)
    copySlots(S, To, From, *Length, Convert, Cells);
  else if (!Plain && holdsPointers(S, From.object()))
    forget(S, From, Forget::Ownership);
  for (Cell C : Slotwise || !Plain ? llvm::ArrayRef<Cell>() : All) {
    Num End = N.add(From.Number, Bytes);
    Range Starts = S.Known.range(N, N.sub(C.Begin, From.Number));
    Range Room = S.Known.range(N, N.sub(End, C.Begin));
    if (Room.Hi <= 0 ||
        (C.Kind == Cell::Exact
             ? Starts.Hi < 0
             : S.Known.range(N, N.sub(C.End, From.Number)).Hi <= 0))
      continue;
    if (!KeepNumbers && (C.Kind == Cell::Fill || C.V.Kind <= Value::Integer))
      continue;
    if (C.Kind != Cell::Exact && Starts.Hi < 0)
      C.Begin = C.Kind == Cell::Fill ? From.Number : Num::Unknown;
    if (C.Kind != Cell::Exact && S.Known.range(N, N.sub(C.End, End)).Lo > 0)
      C.End = End;
    if (C.V.Kind == Value::Unknown && C.Kind != Cell::Exact)
      C.V.Number = N.sub(C.V.Number, Shift);
    if (C.Kind == Cell::Spread) {
      C.Certain &= Numbers::isSmall(Shift) && C.Begin != Num::Unknown;
      C.Size = std::gcd(int64_t(C.Size), N.stride(Shift));
      C.Phase = llvm::mod(C.Phase + N.constantPart(Shift), int64_t(C.Size));
    }
    C.Begin = N.add(C.Begin, Shift);
    C.End = N.add(C.End, Shift);
    C.V = Convert(C.V);
    Cells.push_back(C);
  }
  if (Rest.Kind != Value::Unknown)
    Rest = Convert(Rest);
  else
    Epochs[Rest.Id].Read = true;
  fill(S, To, Bytes, Rest);
  bool Apart =
      Fixed && Numbers::isSmall(Shift) && (*this)[To.object()].Parents.empty();
  for (const Cell &C : Cells) {
    if (!Apart) {
      write(S, To.object(), C, DroppedPointer::Overwritten);
      continue;
    }
    edit(S, To.object()).Cells.push_back(C);
    hold(To.object(), C.V);
  }
}

} // namespace cudatidy::engine
