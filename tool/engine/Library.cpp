// Calls of functions that the table describes, or that a system header
// declares.

#include "engine/Interpreter.h"

namespace cudatidy::engine {

using ir::Argument;
using ir::Scalar;
using models::Effect;
using models::Role;
using models::Side;

Use LibraryCall::operator[](Role Wanted) const {
  for (auto [Arg, Own] : llvm::zip(Arguments, Roles))
    if (Own.Is == Wanted)
      return Arg;
  return {};
}

Side LibraryCall::side(Role Wanted) const {
  const auto *Found =
      llvm::find_if(Roles, [&](auto Own) { return Own.Is == Wanted; });
  return Found == Roles.end() ? Side::Either : Found->On;
}

LibraryCall Interpreter::bindLibraryCall(Frame &F, State &S,
                                         const Instruction &I,
                                         const Routine &Callee) {
  static const models::Model Undescribed;
  const ir::Call &Code = F.U.Calls[I.Extra];
  LibraryCall C{Callee,
                Callee.Model ? *Callee.Model : Undescribed,
                describeCall(F, I, &Callee),
                arguments(F, S, I),
                {},
                value(F, S, Code.ResultAddress),
                {&F.U, Code.Returned}};
  unsigned Hidden = Callee.F->has(ir::Function::Method);
  for (unsigned Position = 0; Position < C.Arguments.size(); ++Position) {
    llvm::StringRef Name = Position < Callee.F->Parameters
                               ? Callee.unit()[Callee.locals()[Position].Name]
                               : "";
    C.Roles.push_back(Position < Hidden
                          ? models::Parameter()
                          : C.Model.parameter(Position - Hidden, Name));
    if (C.Roles.back().Is == Role::PitchOut)
      C.IgnoresPitch = F.R.isOnlyWritten(
          F.U.Arguments[Code.Arguments.Begin + Position].Value);
  }
  return C;
}

/// The size, times every count.
Use Interpreter::totalBytes(State &S, const LibraryCall &C) {
  Use Bytes = C[Role::Bytes];
  for (auto [Arg, Own] : llvm::zip(C.Arguments, C.Roles))
    if (Own.Is == Role::Count)
      Bytes.V = binary(S, {.Extra = uint32_t(ir::BinaryOp::Mul), .Size = 64},
                       Arg.V, Bytes.V);
  return Bytes;
}

/// Writes through the argument that receives a call's result.
void Interpreter::storeResult(State &S, LibraryCall &C, Value V, int64_t Offset,
                              int64_t Size) {
  Use Out = C[Role::Out];
  Out.V = advance(Out.V, N.constant(Offset));
  if (Offset == 0)
    access(S, {Out, C.Info, Side::Host, true, N.constant(Size)});
  if (V.Kind == Value::Pointer)
    storePointer(S, Out.V, V, DroppedPointer::Overwritten);
  else
    Mem.store(S, Out.V, V, Scalar::Integer, Size);
}

static bool isDefinite(Space In) {
  return In != Space::Unknown && In != Space::DeviceOrManaged;
}

/// The values of cudaMemoryType, and of both libraries' pointer modes.
static Value memoryType(Numbers &N, Space In) {
  int64_t Type = In == Space::Pageable  ? 0
                 : In == Space::Pinned  ? 1
                 : In == Space::Managed ? 3
                                        : 2;
  return isDefinite(In) ? Value::integer(N.constant(Type)) : Value();
}

std::optional<Value> Interpreter::applyEffect(State &S, LibraryCall &C) {
  auto Arg = [&](size_t Position) {
    return Position < C.Arguments.size() ? C.Arguments[Position].V : Value();
  };
  switch (C.Model.Does) {
  case Effect::CreateHandle:
  case Effect::CreateHostHandle:
  case Effect::CreateDeviceHandle: {
    // A handle holds one number: a stream's flags, or whether scalars are on
    // the device.
    Value Handle = Value::pointer(
        Mem.createShared({.Kind = Object::Handle, .Origin = Mem.Here}));
    Use Flags = C[Role::Value];
    Value Mode =
        Value::integer(N.constant(C.Model.Does == Effect::CreateDeviceHandle));
    Mem.store(S, Handle, Flags.Present ? Flags.V : Mode, Scalar::Integer, 4);
    storeResult(S, C, Handle);
    break;
  }
  case Effect::SetHandleMode:
    Mem.store(S, C[Role::Handle].V,
              traced(C[Role::Value].V, {.Kind = Trace::Assigned}),
              Scalar::Integer, 4);
    break;
  case Effect::Reset:
    S.Pending.clear();
    S.Reset = Mem.keep(
        Death{Mem.Here, C.Info.Name, true, Time(Mem.epoch()), S.Device});
    break;
  case Effect::SetDevice:
    S.Device = Mem.identify(Arg(0), Scalar::Integer).number();
    break;
  case Effect::LaunchGraph:
    S.Pending.clear();
    S.GraphAt = Time(Mem.epoch());
    break;
  case Effect::Register:
    if (Arg(0).points()) {
      Mem.edit(S, Arg(0).object()).Registered = true;
      for (ObjectId Parent : object(Arg(0)).Parents)
        Mem.edit(S, Parent).Registered = true;
    }
    break;
  case Effect::Unregister:
    if (Arg(0).points() && Arg(0).Number == Num::Zero)
      Mem.edit(S, Arg(0).object()).Registered = false;
    S.Pending.clear();
    break;
  case Effect::DeviceAlias: {
    Value Alias = Arg(1);
    Alias.Flags |= Value::DeviceView;
    storeResult(S, C,
                Alias.points() && space(Alias) != Space::Pageable
                    ? Alias
                    : Mem.identify({}, Scalar::Pointer));
    break;
  }
  case Effect::SymbolAddress:
  case Effect::SymbolSize: {
    Use Symbol = C[Role::Src];
    notify(&Observer::onSymbol, C.Info, Symbol);
    Value Address = traced(Symbol.V, {.Kind = Trace::Assigned});
    Address.Flags |= Value::DeviceView;
    if (Symbol.Claimed || !Address.points())
      Address = Mem.identify({}, Scalar::Pointer);
    storeResult(S, C,
                C.Model.Does == Effect::SymbolAddress
                    ? Address
                    : Value::integer(size(Address)));
    break;
  }
  case Effect::Attributes: {
    Mem.forget(S, C[Role::Out].V, Forget::Wholly);
    storeResult(S, C, Arg(1).points() ? memoryType(N, space(Arg(1))) : Value(),
                0, 4);
    // Code that asks where memory is may do anything with the answer.
    if (isDefinite(space(Arg(1)))) {
      Value View = Arg(1), Null = Value::pointer(ObjectId::Null);
      View.Flags |= Value::DeviceView;
      storeResult(S, C, space(View) == Space::Pageable ? Null : View, 8);
      storeResult(S, C, space(View) == Space::Device ? Null : Arg(1), 16);
    }
    break;
  }
  case Effect::Resize:
    if (Arg(0).points() && (object(Arg(0)).Kind != Object::Symbolic ||
                            size(Arg(0)) != Num::Unknown))
      Mem.edit(S, Arg(0).object()).Size = Arg(1).number();
    break;
  case Effect::Length:
    return Value::integer(
        N.divide(size(Arg(0)), Arg(1).number()).value_or(Num::Unknown));
  case Effect::Poll:
    S.Pending.clear();
    return Value();
  case Effect::ReturnsFirst:
    for (const Use &First : C.Arguments)
      if (First.V.points() && !First.has(Argument::Reference) &&
          !First.has(Argument::ByValue))
        return C[Role::Dst].Present
                   ? First.V
                   : advance(First.V, Mem.freshNumber({.Lo = 0}));
    break;
  default:
    break;
  }
  return std::nullopt;
}

Side Interpreter::sideOf(State &S, LibraryCall &C, const Use &Arg, Role Is) {
  auto Any = [&](Argument::Flag Flag) {
    return llvm::any_of(C.Arguments,
                        [&](const Use &Other) { return Other.has(Flag); });
  };
  if (Mem.OnDevice || Is == Role::Device)
    return Side::Device;
  if (Is == Role::Scalar) {
    std::optional<bool> OnDevice = S.Known.decide(
        N, field(S, C[Role::Handle], 0, Scalar::Integer, 4).V.number());
    return !OnDevice ? Side::Either : *OnDevice ? Side::Device : Side::Host;
  }
  if (Is != Role::Range)
    return Side::Host;
  if (Arg.has(Argument::DeviceWrapped))
    return Side::Device;
  return Any(Argument::DevicePolicy)     ? Side::Device
         : Any(Argument::HostPolicy)     ? Side::Host
         : Any(Argument::OpaqueIterator) ? Side::Either
                                         : Side::Host;
}

/// Whether the format, if it is a plain literal, has %s for the argument.
static bool isPrintedAsText(llvm::ArrayRef<Use> All, const Use &Arg) {
  const Use *Next = llvm::find_if(
      All, [](const Use &U) { return U.text().starts_with("\""); });
  llvm::StringRef Format = Next < &Arg ? Next->text() : "";
  while (Format.count('"') <= 2 && Format.contains('%')) {
    Format = Format.split('%').second;
    if (Format.consume_front("%"))
      continue;
    llvm::StringRef Flags =
        Format.take_front(Format.find_first_not_of("-+ #0123456789.*"));
    Next += 1 + Flags.count('*');
    if (Next >= &Arg)
      return Next == &Arg && Format.drop_front(Flags.size()).starts_with("s");
  }
  return false;
}

void Interpreter::useArgument(State &S, LibraryCall &C, const Use &Arg,
                              models::Parameter P) {
  bool IsObject = Arg.has(Argument::Reference) || Arg.has(Argument::ByValue);
  bool IsText = P.Is == Role::Text && Arg.Pointee.is(ir::Type::Byte) &&
                Arg.has(Argument::ReadOnly);
  if (P.Is == Role::Text && C.Info.Name.contains("printf"))
    IsText = Arg.Pointee && isPrintedAsText(C.Arguments, Arg);
  if (P.Is == Role::Unlisted || (IsObject && P.Is >= Role::Read)) {
    if (Arg.has(Argument::Reference) && Arg.V.points() &&
        !Arg.Pointee.is(ir::Type::Array))
      access(S, {Arg, C.Info, Mem.OnDevice ? Side::Device : Side::Host, false,
                 N.constant(Arg.Pointee.size()), true});
    bool OnlyNumbers = Arg.Pointee.isTyped() && !Arg.Pointee->HoldsPointers &&
                       !Arg.Pointee.is(ir::Type::Integer);
    return surrender(
        S, Arg, Mem.OnDevice && OnlyNumbers ? Forget::Numbers : Forget::Wholly,
        Doubt::Call);
  }
  if (P.Is < Role::Read || (P.Is == Role::Text && !IsText) || !Arg.Pointee)
    return surrender(S, {.V = Arg.V.Kind == Value::Function ? Arg.V : Value()},
                     Forget::Numbers, Doubt::Call);

  Side By = sideOf(S, C, Arg, P.Is);
  bool Writes = P.Is == Role::Write ||
                (P.Is > Role::Text && !Arg.has(Argument::ReadOnly));
  // Whether an algorithm writes through a range is not in its type.
  bool Surely =
      P.Is == Role::Write || (Writes && P.Is != Role::Range && C.Info.IsCuda);
  if (P.Is == Role::Scalar && By != Side::Device && Writes)
    S.Pending.clear();
  // The two ends of a range are one fault.
  bool Repeats = llvm::any_of(C.Arguments, [&](const Use &Earlier) {
    return &Earlier < &Arg && P.Is == Role::Range &&
           Earlier.V.object() == Arg.V.object();
  });
  if (!Repeats)
    access(S, {Arg, C.Info, By, Surely, Num::Unknown, false, P.MayBeNull});
  if (By == Side::Device && C.Model.Async && Arg.V.points())
    issue(S, {Arg.V.object(), Arg.V.Number, Num::Unknown, Surely,
              C[Role::Stream].Present ? streamOf(C[Role::Stream].V)
                                      : ObjectId::None,
              Mem.Here, C.Info.Name});

  bool HoldsPointers = !Arg.Pointee.isTyped() || Arg.Pointee->HoldsPointers;
  if (Writes && !Mem.OnDevice && HoldsPointers && By != Side::Device)
    Mem.forget(S, Arg.V, Forget::Wholly);
  else if (Writes && Arg.V.points() && P.Is != Role::Range &&
           object(Arg.V).isVariable() && Arg.Pointee.isTyped() &&
           C.Info.Name.contains("scanf"))
    Mem.fill(S, Arg.V, N.constant(Arg.Pointee.size()), {});
  else if (Writes)
    Mem.forget(S, Arg.V, Forget::Numbers);
  // A call that starts no work wants the address to keep it.
  bool Keeps = P.Is == Role::Device && !C.Model.Async && P.MayBeNull;
  if (Keeps || (!C.Info.IsCuda && Arg.Pointee->HoldsPointers &&
                Mem.holdsPointers(S, Arg.V.object())))
    Mem.forget(S, Arg.V, Forget::Ownership);
}

static bool isStatus(TypeRef T) {
  return T.is(ir::Type::Integer) &&
         (T.name().contains("Error") || T.name().contains("Status") ||
          T.name().contains("Result"));
}

Value Interpreter::callLibrary(State &S, LibraryCall &C) {
  const models::Model &M = C.Model;
  bool Query = M.Does == Effect::SizeQuery && !C.Arguments.empty() &&
               S.Known.decide(N, truth(C.Arguments[0].V)) != true;
  if (!Mem.OnDevice)
    synchronise(S, C);
  if (C.Info.Name == "cudaGetLastError" || C.Info.Name == "cudaPeekAtLastError")
    S.UncheckedLaunch = {};
  std::optional<Value> Result = applyEffect(S, C);
  if (M.Allocator != models::Family::None) {
    bool Frees = C[Role::Free].Present;
    if (!Frees || C[Role::Bytes].Present)
      Result = allocate(S, C);
    if (Frees)
      release(S, C);
    if (C[Role::Out].Present)
      Result = C.Returned.is(ir::Type::Integer) &&
                       C.Callee.F->has(ir::Function::System)
                   ? Value::integer(Num::Zero)
                   : Value();
  } else if (M.Does == Effect::Copy3D ||
             (M.Does != Effect::SymbolAddress && M.Does != Effect::SymbolSize &&
              (C[Role::Dst].Present || C[Role::Src].Present))) {
    transfer(S, C);
  } else if (M.IsCuda && (M.Async || M.Blocking)) {
    ++DeviceWork;
  }
  for (auto [Arg, Own] : llvm::zip(C.Arguments, C.Roles))
    if (!Query || Arg.has(Argument::Reference))
      useArgument(S, C, Arg, Own);
  // A function object may be run at any time, and do anything.
  if (!M.IsCuda && llvm::any_of(C.Arguments, [](const Use &Arg) {
        return Arg.Pointee.name().contains("(lambda");
      })) {
    Mem.forgetGlobals(S, Doubt::Call);
    S.Pending.clear();
  }

  Value Unknown = Mem.unknown(Doubt::Call);
  if (C.ResultAddress.points()) {
    Mem.fill(S, C.ResultAddress, N.constant(C.Returned.size()), Unknown);
    // A pair of positions in the first range.
    if (Result && M.Does == Effect::ReturnsFirst && C.Returned.size() == 16)
      for (int64_t Offset : {0, 8})
        Mem.store(S, advance(C.ResultAddress, N.constant(Offset)),
                  advance(*Result, Mem.freshNumber({.Lo = 0})), Scalar::Pointer,
                  8);
  }
  if (Result)
    return *Result;
  // Calls of CUDA are taken to succeed, which makes error handling drop out.
  if (M.IsCuda && C.Callee.F->has(ir::Function::System) && isStatus(C.Returned))
    return Value::integer(Num::Zero);
  return C.Returned.is(ir::Type::Pointer)
             ? Mem.identify(Unknown, Scalar::Pointer)
             : Unknown;
}

} // namespace cudatidy::engine
