// The instructions that neither jump nor call.

#include "engine/Interpreter.h"

namespace cudatidy::engine {

using ir::Opcode;
using ir::Scalar;

Value Interpreter::traced(Value V, Trace Step) {
  Step.Earlier = V.History;
  V.History = Mem.trace(Step);
  return V;
}

void Interpreter::expose(ObjectId Id, unsigned Depth) {
  const Object &O = Mem[Id];
  if (O.In != Space::Unknown || Depth > MaxAncestry)
    return;
  ExposedSlots.insert(O.Source.Slot);
  for (ObjectId Parent : O.Parents)
    expose(Parent, Depth + 1);
}

void Interpreter::access(State &S, const Access &A) {
  if (A.By != models::Side::Host)
    expose(A.Pointer.V.object());
  for (Observer *O : Observers)
    if (!A.Pointer.Claimed)
      O->onAccess(*this, A);
  Value Pointer = A.Pointer.V;
  Space In = Mem.space(S, Pointer.object());
  if (!Mem.OnDevice || (In != Space::Pinned && In != Space::Managed))
    return;
  Range Offsets = S.Known.range(N, Pointer.Number);
  Numbers::Polynomial First = N.expand(Pointer.Number);
  Num Begin = Pointer.Number;
  for (Numbers::Term T : First.Terms)
    if ((N.taints(T.Product) &
         (Symbol::Thread | Symbol::Block | Symbol::Counter)) != 0)
      Begin = N.sub(Begin, N.scale(T.Product, T.Coefficient));
  Num End = Offsets.Hi == Range::Infinity
                ? Num::Unknown
                : N.add(N.constant(Offsets.Hi), A.Bytes);
  if (Offsets.Lo != -Range::Infinity && N.value(Begin))
    Begin = N.constant(Offsets.Lo);
  KernelWork.push_back({Pointer.object(), Begin, End, A.Writes});
}

bool Interpreter::touch(State &S, Value Address, bool Writes, int64_t Bytes,
                        const Instruction &I) {
  if (Address.Kind != Value::Pointer || (!Address.points() && !Mem.OnDevice))
    return true;
  const Object &O = Mem[Address.object()];
  if (O.In == Space::Private ||
      (!Mem.OnDevice && O.In == Space::Pageable && S.Pending.empty()))
    return true;
  Use Pointer{.V = Address, .Where = Mem.Here.Where, .Present = true};
  access(S, {Pointer, CallInfo(),
             Mem.OnDevice ? models::Side::Device : models::Side::Host, Writes,
             N.constant(Bytes), true, false, I.has(Instruction::Volatile)});
  return !Pointer.Claimed;
}

void Interpreter::declare(Frame &F, State &S, const Instruction &I) {
  ObjectId Id = local(F, I.A.Index);
  Mem.discard(S, Id, DroppedPointer::OutOfScope);
  const Object &O = Mem[Id];
  if (O.Type && O.Type->HoldsPointers && !Mem.OnDevice)
    Mem.edit(S, Id).Background =
        traced(Value::pointer(ObjectId::Uninitialised),
               {.Kind = Trace::Declared, .At = O.Origin});
}

Value Interpreter::load(Frame &F, State &S, const Instruction &I) {
  Value Address = value(F, S, I.A);
  bool Allowed = touch(S, Address, false, I.Size, I);
  if ((!Allowed && Mem.OnDevice) || I.has(Instruction::Volatile))
    Address = {};
  Value V = Mem.load(S, Address, I.Class, I.Size, I.has(Instruction::Unsigned));
  if (!Allowed && !V.points())
    return {};
  if (V.Kind != Value::Pointer)
    return V;
  if (I.has(Instruction::Elements) && !Program.RegistersMemory &&
      !Mem.OnDevice && V.points() && object(V).Kind == Object::Symbolic &&
      object(V).In == Space::Unknown) {
    Num Count =
        Mem.load(S, advance(Address, N.constant(8)), Scalar::Integer, 8, true)
            .number();
    Object &Buffer = Mem[V.object()];
    Buffer.In = Space::Pageable;
    Buffer.Allocator = models::Family::Container;
    Buffer.Size = I.Extra > 0 && !S.Objects.find(V.object())
                      ? N.scale(Count, I.Extra)
                      : Num::Unknown;
  }
  if (Options.DescribePointers && !I.has(Instruction::Internal))
    notify(&Observer::onPointer, Mem.Here.Where, V, false);
  if (V.Slot == SlotId::None)
    V.Slot = Program.Slots.elements(Address.Slot);
  Space From = space(Address);
  if (Mem.OnDevice && (From == Space::Pinned || From == Space::Managed) &&
      Kernel)
    return traced(V, {.Kind = Trace::Reached,
                      .At = {Kernel->Call.Whole},
                      .Subject = Address});
  if (!Mem.OnDevice && !Loops.empty() && !I.has(Instruction::Internal) &&
      Address.History && Address.History->Kind == Trace::Indexed)
    return traced(V, {.Kind = Trace::Loaded, .Subject = Address});
  return V;
}

void Interpreter::noteStore(State &S, SlotId Into, Value V, unsigned Depth) {
  const Object &Target = Mem[V.object()];
  if (Into == SlotId::None || (!V.points() && V.Kind != Value::Unknown))
    return;
  if (V.points() && Target.Kind == Object::Symbolic &&
      Target.Source.Slot != SlotId::None)
    return Program.Slots.noteTransfer(Into, Target.Source.Slot);
  if (Target.In != Space::Unknown || Target.Parents.empty() ||
      Depth >= MaxAncestry)
    return Program.Slots.noteStore(Into, Mem.space(S, V.object()),
                                   Target.Origin.Where);
  for (ObjectId Parent : Target.Parents)
    noteStore(S, Into, Value::pointer(Parent), Depth + 1);
}

void Interpreter::storePointer(State &S, Value Address, Value V,
                               DroppedPointer::Causes Cause) {
  const Object &Target = Mem[V.object()];
  noteStore(S, Address.Slot, V);
  const Object &Holder = Mem[Address.object()];
  if (V.points() && Target.Kind == Object::Allocation && Target.Name.empty())
    Mem[V.object()].Name =
        Holder.Type.is(ir::Type::Pointer) && Holder.isVariable() ? Holder.Name
                                                                 : "";
  if (Options.DescribePointers && Holder.isVariable() &&
      Holder.Type.is(ir::Type::Pointer))
    notify(&Observer::onPointer, Holder.Origin.Where, V, true);
  Mem.store(S, Address, V, Scalar::Pointer, 8, Cause);
}

void Interpreter::store(Frame &F, State &S, const Instruction &I) {
  Value Address = value(F, S, I.A), V = value(F, S, I.B);
  touch(S, Address, true, I.Size, I);
  const Object &Holder = Mem[Address.object()];
  if (V.object() == ObjectId::Null && !V.History)
    V = traced(V, {.Kind = Trace::Declared,
                   .At = {Mem.Here.Where.orElse(Holder.Origin.Where)}});
  else if ((I.A.Kind != ir::Operand::Local ||
            Holder.Type.is(ir::Type::Record)) &&
           V.Kind != Value::Unknown && I.Where != ir::SpanId::None &&
           !Mem.OnDevice &&
           (!I.has(Instruction::Internal) || V.Kind == Value::VirtualTable))
    V = traced(V, {.Kind = Trace::Assigned});
  // Other threads store there too.
  if (Mem.OnDevice && V.Kind == Value::Integer && Holder.In != Space::Private)
    V = {};
  if (Holder.Kind == Object::Parameter && V.points() &&
      object(V).isCudaAllocation())
    if (Value Old = pointerAt(Address); !Old.points())
      Mem[V.object()].Replaced = Old;
  if (I.Class == Scalar::Pointer)
    return storePointer(S, Address, V, DroppedPointer::Overwritten);
  Mem.store(S, Address, V, I.Class, I.Size);
}

/// The type of the field that an instruction indexes, if that is an array.
static TypeRef indexedField(const Routine &R, const ir::Instruction &Index) {
  for (const ir::Instruction &I :
       llvm::reverse(llvm::ArrayRef(R.code().begin(), &Index))) {
    if (I.Op == Opcode::Statement || Index.A.Kind != ir::Operand::Register)
      break;
    if (I.Op == Opcode::Field && I.Result == Index.A.Index)
      return {&R.unit(), R.unit()[ir::FieldId(I.Extra)].Type};
  }
  return {};
}

Value Interpreter::index(Frame &F, State &S, const Instruction &I) {
  Value Base = value(F, S, I.A);
  Value Index = Mem.identify(value(F, S, I.B), Scalar::Integer);
  if (Index.object() == ObjectId::Null)
    Index = Value::integer(Index.Number);
  if (Index.Kind == Value::Pointer)
    return pointerArithmetic(S, ir::BinaryOp::Add, Base, Index);
  Place Where = F.R.place(ir::SpanId(I.Extra));
  if (Index.History && Base.points())
    notify(&Observer::onIndex, Indexing{Base, Index, Where, I.Size, I.Class});
  Value Result = advance(Base, N.scale(Index.number(), I.Size));
  if (Result.Kind != Value::Pointer)
    Mem.forget(S, Base, Forget::Ownership);
  if (Result.Kind != Value::Pointer || Mem.OnDevice || !Where)
    return Result;
  return traced(Result,
                {.Kind = Trace::Indexed,
                 .At = {Where},
                 .Type = Loops.empty() ? TypeRef() : indexedField(F.R, I),
                 .Subject = Base,
                 .Operand = Index,
                 .Size = I.Size});
}

Value Interpreter::retype(Frame &F, State &S, const Instruction &I) {
  Value V = value(F, S, I.A);
  TypeRef From{&F.U, ir::TypeId(I.Extra)}, To{&F.U, ir::TypeId(I.Size)};
  if (!V.points() || Mem.OnDevice)
    return V;
  Object &O = Mem[V.object()];
  if (O.Kind == Object::Allocation && (!O.Type || O.Type.is(ir::Type::Void)))
    O.Type = To;
  bool ToSlot = From.is(ir::Type::Pointer) && To.element().is(ir::Type::Void);
  if (From.is(ir::Type::Void) || (To.isTyped() && !ToSlot))
    return V;
  return traced(V, {.Kind = Trace::Erased, .Type = From});
}

void Interpreter::step(Frame &F, State &S, const Instruction &I) {
  Value Result;
  switch (I.Op) {
  case Opcode::Declare:
    return declare(F, S, I);
  case Opcode::End:
    return Mem.discard(S, local(F, I.A.Index),
                       I.has(Instruction::Destructed)
                           ? DroppedPointer::Destroyed
                           : DroppedPointer::OutOfScope);
  case Opcode::Store:
    return store(F, S, I);
  case Opcode::Copy: {
    Value To = value(F, S, I.A), From = value(F, S, I.B);
    if (!touch(S, From, false, I.Size, I))
      From = {};
    touch(S, To, true, I.Size, I);
    bool Shared = Mem.OnDevice && space(To) != Space::Private;
    return Mem.copy(S, To, From, I.Size > 0 ? N.constant(I.Size) : Num::Unknown,
                    !Shared);
  }
  case Opcode::Zero: {
    Value To = value(F, S, I.A);
    touch(S, To, true, I.Size, I);
    Place Where = Mem.Here.Where.orElse(object(To).Origin.Where);
    return Mem.fill(S, To, N.constant(I.Size),
                    traced(Value::pointer(ObjectId::Null),
                           {.Kind = Trace::Declared, .At = {Where}}));
  }
  case Opcode::Forget:
    return surrender(S, {value(F, S, I.A)}, Forget::Wholly, Doubt::Call);
  case Opcode::Move:
    Result = value(F, S, I.A);
    break;
  case Opcode::Load:
    Result = load(F, S, I);
    break;
  case Opcode::Field:
    Result = advance(value(F, S, I.A), N.constant(I.Size));
    Result.Slot = Program.slot(*F.R.Home, ir::FieldId(I.Extra));
    break;
  case Opcode::Index:
    Result = index(F, S, I);
    break;
  case Opcode::Binary:
    Result = binary(S, I, value(F, S, I.A), value(F, S, I.B));
    break;
  case Opcode::Convert:
    Result = convert(S, I, value(F, S, I.A));
    break;
  case Opcode::Retype:
    Result = retype(F, S, I);
    break;
  case Opcode::SizeOf: {
    const ir::SizeOf &Of = F.U.SizeOfs[I.Extra];
    Result = traced(value(F, S, I.A), {.Kind = Trace::SizeOf,
                                       .Special = Of.Decayed != 0,
                                       .Type = {&F.U, Of.Type},
                                       .Detail = F.R.place(Of.Operand)});
    break;
  }
  case Opcode::Builtin:
    Result = builtin(I);
    break;
  default:
    llvm_unreachable("the instruction jumps or calls");
  }
  S.Registers[F.FirstRegister + I.Result] = Result;
}

} // namespace cudatidy::engine
