// Makes objects and unknowns, and answers what a state says about an object.

#include "engine/Memory.h"
#include "llvm/ADT/STLExtras.h"

namespace cudatidy::engine {

/// A pointer with more possible targets keeps only their common space.
constexpr size_t MaxParents = 10;

Memory::Memory() : Epochs(1) {
  while (Table.size() <= size_t(ObjectId::Uninitialised))
    Table.push_back(new (Objects.Allocate()) Object);
}

Epoch Memory::epoch(Doubt Why) {
  if (Used == Shared.size()) {
    Shared.push_back(Epoch(now()));
    Epochs.push_back({now(), Why});
  }
  return Shared[Used++];
}

Num Memory::freshNumber(Range Bounds, uint8_t Taints) {
  Epochs.push_back({now(), Doubt::Memory});
  return N.symbol({.Taints = Taints, .Birth = now() - 1, .Bounds = Bounds});
}

Value Memory::identify(Value V, ir::Scalar Class, bool Unsigned, Value From) {
  if (V.Kind != Value::Unknown || Class == ir::Scalar::Float)
    return V;
  if (V.Id == 0 || V.Number == Num::Unknown)
    V = unknown(Epochs[V.Id].Why);
  std::pair Key(V.Id, uint32_t(V.Number));
  Time Birth = std::max(Epochs[V.Id].Birth, N.birth(V.Number));
  if (Class == ir::Scalar::Integer) {
    auto [Entry, New] = Symbols.try_emplace(Key);
    // What a thread reads at its own index is its own.
    if (New)
      Entry->second =
          N.symbol({.Taints = uint8_t(
                        N.taints(V.Number) & Symbol::Block ? Symbol::Block : 0),
                    .Birth = Birth,
                    .Bounds = Unsigned ? Range{.Lo = 0} : Range()});
    return Value::integer(Entry->second);
  }
  if (ObjectId Known = Pointees.lookup(Key); Known != ObjectId::None)
    return Value::pointer(Known);
  Object O{.Why = Epochs[V.Id].Why, .Source = From};
  if (From.points() && (*this)[From.object()].Kind == Object::Symbolic &&
      (*this)[From.object()].Blank == Epoch(V.Id))
    O.Why = (*this)[From.object()].Why;
  if (From.Slot != SlotId::None && SpaceOfSlot)
    O.In = SpaceOfSlot(From.Slot);
  O.Inferred = O.In != Space::Unknown;
  O.NonNull = N.symbol({.Birth = Birth, .Bounds = {0, 1}});
  ObjectId Id = Pointees[Key] = create(O);
  Table.back()->Birth = Epochs.back().Birth = Birth;
  return Value::pointer(Id);
}

ObjectId Memory::create(Object O) {
  O.Birth = O.Kind == Object::Global || O.Kind == Object::Literal ? 0 : now();
  O.Blank = Epoch(now());
  Epochs.push_back({O.Birth, O.Why});
  Table.push_back(new (Objects.Allocate()) Object(std::move(O)));
  return ObjectId(Table.size() - 1);
}

ObjectId Memory::createShared(Object O) {
  std::pair Key(uint32_t(epoch()), uint32_t(O.Allocator) << 8 | O.Kind);
  if (ObjectId Known = Allocations.lookup(Key); Known != ObjectId::None)
    return Known;
  return Allocations[Key] = create(std::move(O));
}

const Trace *Memory::trace(Trace T) {
  T.At = {T.At.Where ? T.At.Where : Here.Where, Here.Stack};
  T.Birth = now();
  return keep(T);
}

Value Memory::background(const State &S, ObjectId Id) const {
  const Object &O = (*this)[Id];
  if (O.Initial.Kind != Value::Unknown && S.GlobalsKnown)
    return O.Initial;
  return {.Id = uint32_t(O.Blank)};
}

Contents &Memory::edit(State &S, ObjectId Id) {
  auto [Entry, New] = S.Objects.edit(Id);
  if (New) {
    Entry->Size = (*this)[Id].Size;
    Entry->Version = (*this)[Id].Blank;
    Entry->Background = background(S, Id);
  }
  return *Entry;
}

Space Memory::space(const State &S, ObjectId Id) const {
  Space In = (*this)[Id].In;
  const Contents *C = In == Space::Pageable ? S.Objects.find(Id) : nullptr;
  return C && C->Registered ? Space::Pinned : In;
}

Num Memory::size(const State &S, ObjectId Id) const {
  const Contents *C = S.Objects.find(Id);
  return C ? C->Size : (*this)[Id].Size;
}

const Death *Memory::death(const State &S, ObjectId Id) const {
  const Object &O = (*this)[Id];
  const Contents *C = S.Objects.find(Id);
  if (C && C->State == Life::Freed)
    return C->Died->When < S.GraphAt && (O.InGraph || O.In == Space::Unknown)
               ? nullptr
               : C->Died;
  if (C && C->State == Life::MaybeFreed)
    return nullptr;
  if (O.Kind == Object::Derived) {
    if (O.NonNull != Num::One || O.Parents.empty())
      return nullptr;
    const Death *Common = nullptr;
    for (ObjectId Parent : O.Parents)
      if ((*this)[Parent].Kind == Object::Derived && !S.Objects.find(Parent))
        return nullptr;
      else if (Common = death(S, Parent); !Common)
        return nullptr;
    return Common;
  }
  bool OnTheDevice =
      O.isCudaAllocation() || O.Allocator == models::Family::DeviceContainer;
  return OnTheDevice && S.Reset && O.Birth < S.Reset->When &&
                 O.Device != Num::Unknown && O.Device == S.Reset->Device
             ? S.Reset
             : nullptr;
}

Value Memory::derive(State &S, llvm::ArrayRef<Value> Pointers, Value Source) {
  Value Result = Pointers[0];
  llvm::SmallVector<ObjectId, 2> Parents;
  bool MaybeNull = false;
  for (const Value &V : Pointers) {
    MaybeNull |= !V.points() || (*this)[V.object()].NonNull != Num::One;
    if (!V.points())
      continue;
    Result = Parents.empty() ? V : Result;
    Result.Number = V.Number == Result.Number ? V.Number : Num::Unknown;
    Result.Flags |= V.Flags;
    if (!llvm::is_contained(Parents, V.object()))
      Parents.push_back(V.object());
  }
  if (Parents.empty())
    return identify(unknown(Doubt::Paths), ir::Scalar::Pointer);
  const Object &First = (*this)[Parents[0]];
  if (Parents.size() == 1 && !(First.Many && Source.points()) &&
      MaybeNull == (First.NonNull != Num::One) &&
      llvm::all_of(Pointers, [](const Value &V) { return V.points(); }))
    return Result;

  Object O = First;
  O.Kind = Object::Derived;
  O.Many = false;
  O.Holders.clear();
  O.Initial = O.Replaced = {};
  O.Source = Source;
  O.In = space(S, Parents[0]);
  O.Size = size(S, Parents[0]);
  for (ObjectId Id : Parents) {
    const Object &Parent = (*this)[Id];
    if (space(S, Id) != O.In) {
      O.Why = Parent.In == Space::Unknown ? Parent.Why
              : O.In == Space::Unknown    ? O.Why
                                          : Doubt::Paths;
      O.In = commonSpace(O.In, space(S, Id));
    }
    O.Allocator =
        Parent.Allocator == O.Allocator ? O.Allocator : models::Family::None;
    O.Size = size(S, Id) == O.Size ? O.Size : Num::Unknown;
    O.Pitch = Parent.Pitch == O.Pitch ? O.Pitch : Num::Unknown;
    if (!OnDevice && Parent.Allocator != models::Family::None)
      edit(S, Id).Escaped = true;
  }
  llvm::SmallVector<uint32_t, 16> Key = {
      Source.Id,
      uint32_t(Source.Number),
      MaybeNull,
      uint32_t(O.In),
      uint32_t(O.Size),
      Source.points() && Source.Number != Num::Unknown ? 0 : now()};
  for (ObjectId Id : Parents)
    Key.push_back(uint32_t(Id));
  ObjectId Derived = Derivations.lookup(Key);
  if (Derived == ObjectId::None) {
    O.NonNull = MaybeNull ? freshNumber({0, 1}) : Num::One;
    O.Parents = Parents;
    if (Parents.size() > MaxParents) {
      O.Parents.clear();
      for (ObjectId Id : Parents)
        forget(S, Value::pointer(Id), Forget::Softly, Doubt::Paths);
    }
    Derived = Derivations[llvm::ArrayRef(Key).copy(Arena)] =
        create(std::move(O));
  }
  Result.Id = uint32_t(Derived);
  return Result;
}

Value Memory::either(State &S, llvm::ArrayRef<Value> Candidates, Value Source) {
  const Value &First = Candidates[0];
  bool OneOfMany =
      First.points() && Source.points() && (*this)[First.object()].Many;
  if (!OneOfMany &&
      llvm::all_of(Candidates, [&](auto &V) { return V.same(First); }))
    return First;
  if (llvm::all_of(Candidates,
                   [](auto &V) { return V.Kind == Value::Pointer; }))
    return derive(S, Candidates, Source);
  for (const Value &V : Candidates)
    if (!OnDevice)
      forget(S, V, Forget::Ownership);
  return {};
}

} // namespace cudatidy::engine
