// Who holds an allocation, and what is given up to code that is not seen.

#include "engine/Memory.h"

#include "llvm/ADT/STLExtras.h"

namespace cudatidy::engine {

static bool isTracked(const Object &O) {
  return O.Kind == Object::Allocation &&
         O.Allocator != models::Family::Container &&
         O.Allocator != models::Family::DeviceContainer;
}

void Memory::hold(ObjectId Holder, Value V) {
  if (!V.points() || !isTracked((*this)[V.object()]))
    return;
  auto &Holders = (*this)[V.object()].Holders;
  if (Holders.empty() || Holders.back() != Holder)
    Holders.push_back(Holder);
}

void Memory::drop(State &S, ObjectId Holder, Value V,
                  DroppedPointer::Causes Cause) {
  if (!V.points() || OnDevice)
    return;
  const Object &O = (*this)[V.object()];
  if (isTracked(O) &&
      (O.isCudaAllocation() || Cause == DroppedPointer::Reallocated))
    S.Dropped.push_back({V.object(), Holder, Cause, Here});
}

bool Memory::isHeld(const State &S, ObjectId Id, Value Except) const {
  return llvm::any_of((*this)[Id].Holders, [&](ObjectId Holder) {
    const Contents *C = S.Objects.find(Holder);
    return C && llvm::any_of(C->Cells, [&](const Cell &In) {
             return In.V.object() == Id &&
                    (Holder != Except.object() || In.Begin != Except.Number);
           });
  });
}

void Memory::discard(State &S, ObjectId Id, DroppedPointer::Causes Cause) {
  const Contents *C = S.Objects.find(Id);
  if (!C)
    return;
  for (const Cell &In : C->Cells)
    drop(S, Id, In.V, Cause);
  S.Objects.erase(Id);
}

void Memory::release(State &S, ObjectId Id, const Death *How) {
  Contents &C = edit(S, Id);
  for (const Cell &In : C.Cells)
    drop(S, Id, In.V, DroppedPointer::HolderFreed);
  C.Cells.clear();
  C.Background = unknown();
  C.State = Life::Freed;
  C.Died = How;
  for (ObjectId Parent : (*this)[Id].Parents)
    if (!(*this)[Parent].Many && edit(S, Parent).State == Life::Live)
      edit(S, Parent).State = Life::MaybeFreed;
}

/// Whether nothing is known of its contents, nor has been read from them.
bool Memory::isBlank(const State &S, ObjectId Id) const {
  const Object &O = (*this)[Id];
  const Contents *C = S.Objects.find(Id);
  Value Rest = C ? C->Background : background(S, Id);
  return Rest.Kind == Value::Unknown && !Epochs[Rest.Id].Read &&
         O.Allocator < models::Family::Container &&
         (!C || (C->Cells.empty() && !Epochs[uint32_t(C->Version)].Read));
}

void Memory::sweep(State &S, ObjectId Id, Forget How, Doubt Why) {
  Object &O = (*this)[Id];
  if (O.Constant || O.Kind == Object::Handle ||
      std::exchange(O.Swept, Sweep) == Sweep)
    return;
  const Contents *Present = S.Objects.find(Id);
  bool NoneToLose =
      O.Allocator == models::Family::None || (Present && Present->Escaped);
  if (How == Forget::Ownership && NoneToLose &&
      (!Present || Present->Cells.empty()))
    return;
  if (isBlank(S, Id) && (NoneToLose || How == Forget::Numbers)) {
    for (ObjectId Parent : O.Parents)
      sweep(S, Parent, How, Why);
    return;
  }
  ++Effort;
  Contents &C = edit(S, Id);
  llvm::SmallVector<ObjectId, 16> Reached(O.Parents.begin(), O.Parents.end());
  for (const Cell &In : C.Cells)
    if (In.V.points())
      Reached.push_back(In.V.object());
  C.Escaped |= How != Forget::Numbers;
  if (How != Forget::Ownership) {
    llvm::erase_if(C.Cells, [&](const Cell &In) {
      if (How == Forget::Numbers)
        return In.Kind == Cell::Fill || In.V.Kind <= Value::Integer;
      bool Lasts =
          In.V.points() ? !death(S, In.V.object()) : In.V.Kind > Value::Pointer;
      return !(Lasts &&
               (How == Forget::Softly || In.V.Kind == Value::VirtualTable));
    });
    C.Background = unknown(Why);
    C.Version = Epoch(C.Background.Id);
    C.Written = true;
    if (How != Forget::Numbers &&
        (O.Allocator == models::Family::Container ||
         O.Allocator == models::Family::DeviceContainer))
      C.Size = Num::Unknown;
  }
  for (ObjectId Next : How == Forget::Numbers
                           ? llvm::ArrayRef<ObjectId>(O.Parents)
                           : llvm::ArrayRef<ObjectId>(Reached))
    sweep(S, Next, How, Why);
}

void Memory::forget(State &S, Value Pointer, Forget How, Doubt Why) {
  ++Sweep;
  if (Pointer.points())
    sweep(S, Pointer.object(), How, Why);
}

void Memory::forgetGlobals(State &S, Doubt Why) {
  S.GlobalsKnown = false;
  ++Sweep;
  for (ObjectId Id : Globals)
    sweep(S, Id, Forget::Softly, Why);
}

} // namespace cudatidy::engine
