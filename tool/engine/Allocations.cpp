// Allocating and freeing, and noticing that the last pointer is gone.

#include "engine/Interpreter.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::engine {

using ir::Scalar;
using models::Family;
using models::Role;

/// Every pitch is a multiple of this, so dividing one by a size is exact.
constexpr int64_t PitchAlignment = 256;

static Space spaceOf(Family Allocator) {
  switch (Allocator) {
  case Family::Device:
  case Family::DeviceContainer:
    return Space::Device;
  case Family::Managed:
    return Space::Managed;
  case Family::Pinned:
    return Space::Pinned;
  default:
    return Space::Pageable;
  }
}

Value Interpreter::allocate(State &S, LibraryCall &C) {
  if (Mem.OnDevice) {
    Mem.forget(S, C[Role::Out].V, Forget::Wholly);
    return Mem.identify({}, Scalar::Pointer);
  }
  Allocation A{C.Info, C[Role::Out], totalBytes(S, C), C[Role::Height]};
  bool Is3D =
      C.Model.Does == models::Effect::Allocate3D && C.Arguments.size() > 1;
  Num Rows = A.Height.V.number();
  if (Is3D) {
    A.Bytes = field(S, C.Arguments[1], 0, Scalar::Integer);
    A.Height = field(S, C.Arguments[1], 8, Scalar::Integer);
    Rows = N.mul(A.Height.V.number(),
                 field(S, C.Arguments[1], 16, Scalar::Integer).V.number());
  }

  Object O{.Kind = Object::Allocation,
           .In = spaceOf(C.Model.Allocator),
           .Allocator = C.Model.Allocator,
           .Origin = Mem.Here,
           .By = C.Info.Name,
           .SizeArgument = C[Role::Count].Present ? Place() : A.Bytes.Where};
  O.SizeHistory = findTrace(A.Bytes.V.History, {Trace::SizeOf, Trace::Scaled,
                                                Trace::Summed, Trace::Pitch});
  O.Size = A.Bytes.V.number();
  O.Device = S.Device;
  O.InGraph = S.Capturing && O.In == Space::Device;
  if (A.Out.Present) {
    const Trace *Cast = findTrace(A.Out.V.History, {Trace::Erased});
    TypeRef Slot = A.Out.Pointee.element().is(ir::Type::Void) && Cast
                       ? Cast->Type
                       : A.Out.Pointee;
    if (Slot.element().is(ir::Type::Void) && object(A.Out.V).isVariable())
      Slot = object(A.Out.V).Type.innermost();
    O.Type = Slot.is(ir::Type::Pointer) ? Slot.element() : TypeRef();
    O.Name =
        A.Out.text().starts_with("&") ? A.Out.text().drop_front().trim() : "";
    O.Replaced = A.Replaced = pointerAt(A.Out.V);
  }
  // Code that never looks at the pitch uses the rows as flat memory throughout.
  if (A.Height.Present && !C.IgnoresPitch) {
    O.Width = O.Size;
    O.Pitch =
        N.scale(Mem.freshNumber({.Lo = 1}, Symbol::Pitch), PitchAlignment);
  }
  A.Result = Mem.createShared(O);
  Value Pointer = Value::pointer(A.Result);
  Num Pitch = Mem[A.Result].Pitch;
  Contents &Fresh = Mem.edit(S, A.Result);
  Fresh.Size = A.Height.Present ? N.mul(Pitch, Rows) : O.Size;
  Fresh.Written = C.Model.Zeroes;
  Fresh.Escaped = O.InGraph;
  bool Filled = C.Info.Name.starts_with("strd") ||
                C.Info.Name.starts_with("strn") ||
                !C.Callee.F->has(ir::Function::System);
  if (!Filled)
    Fresh.Background =
        traced(Value::pointer(C.Model.Zeroes ? ObjectId::Null
                                             : ObjectId::Uninitialised),
               {.Kind = Trace::Declared});
  if (Use Old = C[Role::Free]; Old.V.points())
    Mem.copy(S, Pointer, Old.V, size(Old.V), true);
  notify(&Observer::onAllocation, A);
  if (!A.Out.Present)
    return Pointer;

  access(S, {A.Out, C.Info, models::Side::Host, true, N.constant(8)});
  if (A.Out.Claimed)
    Mem.edit(S, A.Result).Escaped = true;
  storePointer(S, A.Out.V, Pointer,
               A.Out.Claimed ? DroppedPointer::Overwritten
                             : DroppedPointer::Reallocated);
  Value Step =
      traced(Value::integer(Pitch), {.Kind = Trace::Pitch, .Subject = Pointer});
  if (Is3D) {
    storeResult(S, C, Step, 8);
    storeResult(S, C, A.Bytes.V, 16);
    storeResult(S, C, A.Height.V, 24);
  } else if (Use Out = C[Role::PitchOut]; Out.Present) {
    access(S, {Out, C.Info, models::Side::Host, true, N.constant(8)});
    Mem.store(S, Out.V, Step, Scalar::Integer, 8);
  }
  return Pointer;
}

void Interpreter::release(State &S, LibraryCall &C) {
  Release R{C.Info, C[Role::Free], C.Model.Allocator};
  if (Mem.OnDevice)
    return;
  if (C.Info.IsCuda)
    expose(R.Pointer.V.object());
  for (Observer *O : Observers)
    if (!R.Pointer.Claimed)
      O->onRelease(*this, R);
  Value Pointer = R.Pointer.V;
  if (!Pointer.points() || Mem.death(S, Pointer.object()))
    return;
  // After a wrong free it is not clear what the program meant, and a captured
  // one has yet to happen.
  if (R.Pointer.Claimed || (S.Capturing && C[Role::Stream].Present) ||
      object(Pointer).isVariable() || Pointer.Number != Num::Zero)
    return Mem.forget(S, Pointer, Forget::Ownership);
  Mem.release(S, Pointer.object(),
              Mem.keep(Death{Mem.Here, C.Info.Name, false, Time(Mem.epoch())}));
}

void Interpreter::collectLosses(States &All, bool ProgramEnds) {
  llvm::SmallSetVector<ObjectId, 4> Candidates;
  for (const State &S : All)
    for (const DroppedPointer &D : S.Dropped)
      Candidates.insert(D.Target);
  if (Candidates.empty() || Mem.OnDevice)
    return;
  auto InRegister = [](const State &S, ObjectId Id) {
    return S.Result.object() == Id ||
           llvm::any_of(S.Registers,
                        [&](const Value &V) { return V.object() == Id; });
  };
  auto Telling = [&](const DroppedPointer &D) {
    return std::pair(D.Cause == DroppedPointer::Destroyed,
                     Mem[D.Holder].Kind == Object::Parameter);
  };
  // An allocation is lost if it is on every path that has it, and one of those
  // is no early exit, which may be the handling of an error.
  for (ObjectId Id : Candidates) {
    std::optional<std::pair<size_t, DroppedPointer>> Witness;
    bool Kept = Mem[Id].Many;
    for (auto [Position, S] : llvm::enumerate(All)) {
      const Contents *C = S.Objects.find(Id);
      if (!C)
        continue;
      Kept = Kept || C->Escaped || C->State != Life::Live || S.Unsure ||
             Mem.death(S, Id) || InRegister(S, Id) || Mem.isHeld(S, Id);
      for (const DroppedPointer &D : S.Dropped)
        if (D.Target == Id && !S.LeftEarly &&
            (!ProgramEnds || D.Cause == DroppedPointer::Destroyed) &&
            (!Witness || Telling(D) >= Telling(Witness->second)))
          Witness = {Position, D};
    }
    if (!Kept && Witness)
      forEachState(All, [&](State &S) {
        if (StateIndex == Witness->first)
          notify(&Observer::onLoss, Witness->second);
        if (S.Objects.find(Id))
          Mem.edit(S, Id).Escaped = true;
      });
  }
  for (State &S : All)
    llvm::erase_if(S.Dropped, [&](const DroppedPointer &D) {
      return !InRegister(S, D.Target) || Mem.isHeld(S, D.Target);
    });
}

} // namespace cudatidy::engine
