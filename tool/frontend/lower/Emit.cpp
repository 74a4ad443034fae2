// Appends instructions: memory operations, jumps, loops and cleanups.

#include "frontend/lower/FunctionBuilder.h"

using namespace clang;

namespace cudatidy::lowering {

using ir::Instruction;
using ir::Opcode;

Operand FunctionBuilder::emit(Instruction I) {
  B.U.Code.push_back(I);
  return {};
}

Operand FunctionBuilder::produce(Instruction I) {
  I.Result = NextRegister++;
  Registers = std::max(Registers, NextRegister);
  emit(I);
  return {Operand::Register, I.Result};
}

ir::Scalar FunctionBuilder::classOf(QualType T) {
  if (T->isPointerType() || T->isReferenceType() || T->isNullPtrType())
    return ir::Scalar::Pointer;
  for (const auto *Alias = T->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Alias->getDecl()->getName() == "CUdeviceptr")
      return ir::Scalar::Pointer;
  return T->isIntegralOrEnumerationType() ? ir::Scalar::Integer
                                          : ir::Scalar::Float;
}

static Instruction access(Opcode Op, ir::Scalar Class, QualType T,
                          Operand Address, int64_t Size) {
  uint16_t Flags = T.isVolatileQualified() ? Instruction::Volatile : 0;
  if (T->isUnsignedIntegerOrEnumerationType())
    Flags |= Instruction::Unsigned;
  return {.Op = Op, .Class = Class, .Flags = Flags, .A = Address, .Size = Size};
}

Operand FunctionBuilder::load(Operand Address, QualType T, const Expr *Source) {
  if (!Address)
    return {};
  Instruction I = access(Opcode::Load, classOf(T), T, Address, B.sizeOf(T));
  if (Source &&
      (Address.Kind != Operand::Local || I.Class == ir::Scalar::Pointer))
    I.Where = B.span(Source->IgnoreParens());
  return produce(I);
}

void FunctionBuilder::store(Operand Address, Operand Value, QualType T,
                            const Expr *Source) {
  step(Address, Value, T, Source, {});
  if (Address.Kind == Operand::Local)
    for (OpenLoop &Loop : Loops)
      if (auto *Entry = Loop.Variables.find(Address.Index);
          Entry != Loop.Variables.end())
        Entry->second.OnlyStepped = false;
}

void FunctionBuilder::step(Operand Address, Operand Value, QualType T,
                           const Expr *Source, Operand By) {
  Instruction I = access(Opcode::Store, classOf(T), T, Address, B.sizeOf(T));
  I.B = Value;
  if (Source &&
      (Address.Kind != Operand::Local || I.Class == ir::Scalar::Pointer))
    I.Where = B.span(Source->IgnoreParens());
  else if (Address.Kind != Operand::Local)
    I.Where = Site;
  emit(I);
  if (Address.Kind != Operand::Local)
    return;
  uint32_t Local = Address.Index;
  for (OpenLoop &Loop : Loops) {
    if (Local >= Loop.FirstLocal)
      continue;
    auto [Entry, New] =
        Loop.Variables.try_emplace(Local, ir::LoopVariable{Local, true});
    Entry->second.Step = New && Depth == Loop.Depth ? By : Operand();
  }
}

Operand FunctionBuilder::loadWord(Operand Base, int64_t Offset,
                                  ir::Scalar Class) {
  return produce({.Op = Opcode::Load,
                  .Class = Class,
                  .Flags = Instruction::Internal,
                  .A = offset(Base, Offset),
                  .Where = Site,
                  .Size = 8});
}

Operand FunctionBuilder::loadPointer(Operand Base, int64_t Offset) {
  return loadWord(Base, Offset, ir::Scalar::Pointer);
}

void FunctionBuilder::storeWord(Operand Base, int64_t Offset, Operand Value) {
  emit({.Op = Opcode::Store,
        .Class = ir::Scalar::Pointer,
        .Flags = Instruction::Internal,
        .A = offset(Base, Offset),
        .B = Value,
        .Where = Site,
        .Size = 8});
}

void FunctionBuilder::copy(Operand To, Operand From, QualType T,
                           const Expr *Source) {
  // An empty base shares its address with another member.
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && Class->isEmpty())
    return;
  emit({.Op = Opcode::Copy,
        .Class = B.U[B.type(T)].HoldsPointers ? ir::Scalar::Pointer
                                              : ir::Scalar::Integer,
        .A = To,
        .B = From,
        .Where = Source ? B.span(Source) : Site,
        .Size = B.sizeOf(T)});
}

void FunctionBuilder::zero(Operand Address, QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !Class->isEmpty())
    emit(
        {.Op = Opcode::Zero, .A = Address, .Where = Site, .Size = B.sizeOf(T)});
}

void FunctionBuilder::forget(Operand Address) {
  if (Address)
    emit({.Op = Opcode::Forget, .A = Address});
}

Operand FunctionBuilder::offset(Operand Base, int64_t Bytes,
                                ir::FieldId Field) {
  if (!Base || (Bytes == 0 && Field == ir::FieldId::None))
    return Base;
  return produce({.Op = Opcode::Field,
                  .A = Base,
                  .Extra = uint32_t(Field),
                  .Size = Bytes});
}

Operand FunctionBuilder::element(Operand Base, Operand Index, QualType Element,
                                 const Expr *IndexSource) {
  int64_t Size = Element->isVoidType() ? 1 : B.sizeOf(Element);
  ir::SpanId Where =
      IndexSource ? B.span(IndexSource->IgnoreImpCasts()) : ir::SpanId::None;
  return produce({.Op = Opcode::Index,
                  .Class = classOf(Element),
                  .A = Base,
                  .B = Size != 0 ? Index : Operand(),
                  .Extra = uint32_t(Where),
                  .Size = std::max<int64_t>(Size, 1)});
}

Operand FunctionBuilder::binary(ir::BinaryOp Op, Operand Left, Operand Right,
                                QualType T) {
  bool Narrow = !T.isNull() && T->isIntegralOrEnumerationType();
  bool Unsigned = Narrow && T->isUnsignedIntegerOrEnumerationType();
  return produce({.Op = Opcode::Binary,
                  .Flags = uint16_t(Unsigned ? Instruction::Unsigned : 0),
                  .A = Left,
                  .B = Right,
                  .Extra = uint32_t(Op),
                  .Size = Narrow ? B.sizeOf(T) * 8 : 64});
}

Operand FunctionBuilder::bytes(Operand Count, QualType Element) {
  int64_t Size = B.sizeOf(Element);
  return Size != 0 ? binary(ir::BinaryOp::Mul, Count, number(Size)) : Operand();
}

Operand FunctionBuilder::retype(Operand Pointer, QualType From, QualType To) {
  ir::TypeId Old = B.type(From), New = B.type(To);
  if (!Pointer || Old == New)
    return Pointer;
  return produce({.Op = Opcode::Retype,
                  .A = Pointer,
                  .Extra = uint32_t(Old),
                  .Size = int64_t(New)});
}

Operand FunctionBuilder::local(StringRef Name, QualType T, ir::SpanId Where,
                               ir::Storage Kind) {
  if (!T.isNull() &&
      B.Errors.touches(T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl()))
    Flags |= ir::Function::Damaged;
  B.U.Locals.push_back({B.string(Name), B.type(T), Where, Kind});
  return {Operand::Local, uint32_t(B.U.Locals.size() - 1 - FirstLocal)};
}

Operand FunctionBuilder::temporary(QualType T, const Expr *Source,
                                   const ParmVarDecl *For) {
  ir::SpanId Where = Source ? B.span(Source) : Site;
  Operand Local = For ? local(For->getName(), T, B.span(For->getLocation()),
                              ir::Storage::Argument)
                      : local("", T, Where, ir::Storage::Temporary);
  emit({.Op = Opcode::Declare, .A = Local});
  if (B.U[B.type(T)].HoldsPointers || T.isDestructedType())
    Cleanups.push_back({Local, T, Where});
  return Local;
}

void FunctionBuilder::jump(Label &Target) {
  Target.push_back(B.U.Code.size());
  emit({.Op = Opcode::Jump});
}

void FunctionBuilder::branch(Operand Condition, Label &Target, uint16_t Flags,
                             ir::SpanId Where, Operand Otherwise) {
  Target.push_back(B.U.Code.size());
  emit({.Op = Opcode::Branch,
        .Flags = Flags,
        .A = Condition,
        .B = Otherwise,
        .Where = Where});
}

void FunctionBuilder::place(Label &Target) {
  if (Target.empty())
    return;
  for (uint32_t Use : Target)
    B.U.Code[Use].Extra = B.U.Code.size() - FirstInstruction;
  Target.clear();
  emit({.Op = Opcode::Label, .Size = NextRegister});
}

void FunctionBuilder::when(Operand Condition, Action Body, Operand Otherwise) {
  Label Skip;
  uint32_t Live = NextRegister;
  size_t Outer = Cleanups.size();
  branch(Condition, Skip, Instruction::Internal, {}, Otherwise);
  ++Depth;
  Body();
  popCleanups(Outer);
  --Depth;
  NextRegister = Live;
  place(Skip);
}

void FunctionBuilder::loop(ir::SpanId Where, Action Body) {
  uint32_t Number = B.U.Loops.size();
  B.U.Loops.emplace_back();
  emit({.Op = Opcode::Loop,
        .Extra = Number,
        .Where = Where,
        .Size = NextRegister});
  Loops.push_back({uint32_t(B.U.Locals.size() - FirstLocal), ++Depth, {}});
  Body();
  --Depth;
  B.U.Loops[Number] = {uint32_t(B.U.Code.size() - FirstInstruction),
                       {uint32_t(B.U.LoopVariables.size()),
                        uint32_t(Loops.back().Variables.size())}};
  for (auto [Local, Variable] : Loops.back().Variables) {
    Operand By = Variable.Step;
    bool Varies = By.Kind == Operand::Local &&
                  (By.Index >= Loops.back().FirstLocal ||
                   Loops.back().Variables.contains(By.Index));
    Variable.Step = Variable.OnlyStepped && !Varies ? By : Operand();
    B.U.LoopVariables.push_back(Variable);
  }
  Loops.pop_back();
}

void FunctionBuilder::repeat(Operand Count,
                             llvm::function_ref<void(Operand)> Body) {
  uint32_t Live = NextRegister;
  Operand Counter = temporary(Ctx.LongTy, nullptr);
  store(Counter, number(0), Ctx.LongTy);
  Label Done;
  loop({}, [&] {
    size_t Outer = Cleanups.size();
    Operand Index = load(Counter, Ctx.LongTy);
    branch(binary(ir::BinaryOp::Less, Index, Count), Done,
           Instruction::LoopTest);
    Body(Index);
    popCleanups(Outer);
    step(Counter, binary(ir::BinaryOp::Add, Index, number(1)), Ctx.LongTy,
         nullptr, number(1));
  });
  NextRegister = Live;
  place(Done);
}

void FunctionBuilder::runCleanups(size_t DownTo) {
  for (size_t I = Cleanups.size(); I-- > DownTo;) {
    Cleanup C = Cleanups[I];
    uint32_t Live = NextRegister;
    destroy(C.Local, C.Type, C.Where);
    NextRegister = Live;
    const CXXRecordDecl *Class = C.Type->getAsCXXRecordDecl();
    bool Destructed = Class && Class->hasDefinition() && !isSystem(Class) &&
                      Class->hasUserDeclaredDestructor();
    emit({.Op = Opcode::End,
          .Flags = uint16_t(Destructed ? Instruction::Destructed : 0),
          .A = C.Local,
          .Where = C.Where});
  }
}

void FunctionBuilder::popCleanups(size_t DownTo) {
  runCleanups(DownTo);
  Cleanups.resize(DownTo);
}

void FunctionBuilder::endStatement(size_t Outer) {
  popCleanups(Outer);
  NextRegister = BaseRegister;
  emit({.Op = Opcode::Statement, .Size = BaseRegister});
}

} // namespace cudatidy::lowering
