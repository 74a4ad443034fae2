// Runs a kernel on the device side, as one thread whose indices are unknown.

#include "engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Argument;
using ir::BuiltinVariable;
using ir::Scalar;

Value Interpreter::builtin(const Instruction &I) {
  return Value::integer(Builtins[I.Extra][std::min<int64_t>(I.Size, 2)]);
}

Value Interpreter::passToDevice(State &S, const Use &Arg, bool IsClosure) {
  Place Where = Arg.Where.orElse(Mem.Here.Where);
  if (Arg.Claimed)
    return {};
  if (!Arg.has(Argument::ByValue))
    return Arg.V.Kind > Value::Integer ? traced(Arg.V, {.Kind = Trace::Passed,
                                                        .At = {Where},
                                                        .Detail = Arg.Uncast})
                                       : Arg.V;
  Num Size = N.constant(Arg.Pointee.size());
  Value Copy = Value::pointer(Mem.createShared({.Kind = Object::Parameter,
                                                .In = Space::Private,
                                                .Origin = {Where},
                                                .Type = Arg.Pointee,
                                                .Size = Size}));
  const Trace::Kinds Kind = IsClosure || Arg.Pointee.name().contains("(lambda")
                                ? Trace::Captured
                                : Trace::Carried;
  Mem.copy(S, Copy, Arg.V, Size, true, [&](Value V) {
    return V.Kind > Value::Integer
               ? traced(V, {.Kind = Kind, .At = {Where}, .Detail = Arg.Uncast})
               : V;
  });
  return Copy;
}

/// Whether nothing that a check looks for can happen in the kernel, as in most
/// launches: all it is given is plain, live device memory.
bool Interpreter::isHarmless(State &S, const Routine &R, const Launch &L) {
  bool OneBlock = llvm::all_of(L.Blocks, [](Num X) { return X == Num::One; });
  if (R.reaches(Routine::UsesSharedSymbols) ||
      (!OneBlock &&
       !R.reaches(Routine::ReadsBlockIndex | Routine::HiddenOnDevice)))
    return false;
  auto IsPlain = [&](Value V, TypeRef Pointee) {
    if (V.Kind <= Value::Integer)
      return !findTrace(V.History,
                        {Trace::SizeOf, Trace::Scaled, Trace::Pitch});
    if (!V.points() || Mem.death(S, V.object()) ||
        Mem.holdsPointers(S, V.object()) || (Pointee && Pointee->HoldsPointers))
      return false;
    const Object &O = object(V);
    bool Measured = O.SizeHistory || !O.Type.isTyped() ||
                    O.Kind != Object::Allocation ||
                    O.Allocator == models::Family::DeviceContainer;
    return O.In == Space::Unknown || O.In == Space::DeviceOrManaged ||
           (O.In == Space::Device && O.Pitch == Num::Unknown && Measured);
  };
  return llvm::all_of(L.Arguments, [&](const Use &Arg) {
    if (!Arg.has(Argument::ByValue))
      return IsPlain(Arg.V, Arg.Pointee);
    const Contents *C = S.Objects.find(Arg.V.object());
    return !C || ((C->Background.Kind == Value::Unknown ||
                   !Arg.Pointee->HoldsPointers) &&
                  llvm::all_of(C->Cells, [&](const Cell &In) {
                    return IsPlain(In.V, {});
                  }));
  });
}

void Interpreter::runKernel(
    Routine *R, States &All,
    llvm::function_ref<Launch(State &, Value &)> Describe) {
  llvm::SmallVector<Launch, 1> Launches;
  llvm::SmallVector<Value, 1> Streams;
  bool Needed = false, FromHost = !Mem.OnDevice;
  forEachState(All, [&](State &S) {
    Launch &L = Launches.emplace_back(Describe(S, Streams.emplace_back()));
    L.Kernel = R;
    for (int64_t Axis = 0; Axis < 3; ++Axis) {
      L.Blocks[Axis] =
          field(S, L.Grid, 4 * Axis, Scalar::Integer, 4).V.number();
      L.Threads[Axis] =
          field(S, L.Block, 4 * Axis, Scalar::Integer, 4).V.number();
    }
    for (const Use &Arg : L.Arguments) {
      expose(Arg.V.object());
      if (const Contents *Record = Arg.has(Argument::ByValue)
                                       ? S.Objects.find(Arg.V.object())
                                       : nullptr)
        for (const Cell &In : Record->Cells)
          expose(In.V.object());
    }
    if (FromHost && L.Grid.Present) {
      notify(&Observer::onLaunch, L);
      if (S.UncheckedLaunch)
        notify(&Observer::onIgnoredError, CallInfo{.Whole = S.UncheckedLaunch});
      S.UncheckedLaunch = L.Call.IsCuda ? Place() : L.Call.Whole;
    }
    Needed |= R && FromHost && !isHarmless(S, *R, L);
  });
  ++DeviceWork;
  llvm::SaveAndRestore OnDevice(Mem.OnDevice, true);
  if (Needed && isWorthEntering(*R, All[0], Launches[0].Arguments)) {
    Generalisation Threads{Mem.now()};
    llvm::SaveAndRestore Running(Kernel,
                                 static_cast<const Launch *>(Launches.data()));
    llvm::SaveAndRestore Outside(Loops,
                                 std::vector<ActiveLoop>(Loops.size() + 1));
    size_t Level = Loops.size() - 1;
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      for (auto [Index, Extent, Member, Taint] :
           {std::tuple(BuiltinVariable::ThreadIdx, BuiltinVariable::BlockDim,
                       &Launch::Threads, Symbol::Thread),
            std::tuple(BuiltinVariable::BlockIdx, BuiltinVariable::GridDim,
                       &Launch::Blocks, Symbol::Block)}) {
        Num Size = (Launches[0].*Member)[Axis];
        if (Size == Num::Unknown || llvm::any_of(Launches, [&](auto &L) {
              return (L.*Member)[Axis] != Size;
            }))
          Size = Mem.freshNumber({.Lo = 1});
        Builtins[size_t(Extent)][Axis] = Size;
        Builtins[size_t(Index)][Axis] = Mem.freshNumber(
            {0, N.value(Size) > 0 ? *N.value(Size) - 1 : Range::Infinity},
            Taint);
      }
    for (auto [Position, S] : llvm::enumerate(All)) {
      S.Lineage.resize(Level + 1);
      S.Lineage[Level] = Position;
    }
    States Finished = All;
    LaunchingStates = All.size();
    enter(*R, Finished, [&](State &S, unsigned Position) {
      llvm::ArrayRef<Use> Args = Launches[S.Lineage[Level]].Arguments;
      return Position < Args.size()
                 ? passToDevice(S, Args[Position],
                                R->F->has(ir::Function::Lambda))
                 : Value();
    });
    mergeLineages(Finished, Level);
    forEachState(Finished, [&](State &S) {
      State &Host = All[S.Lineage[Level]];
      Mem.summarise(S, Host, Threads);
      Host.Objects = S.Objects;
    });
  }
  Mem.OnDevice = !FromHost;
  bool Seen = R && R->hasBody() && !R->reaches(Routine::HiddenOnDevice);
  bool Ran = !KernelWork.empty() || Needed;
  forEachState(All, [&](State &S) {
    const Launch &L = Launches[StateIndex];
    for (const Use &Arg : L.Arguments) {
      bool Rewires = Arg.Pointee && Arg.Pointee->HoldsPointers &&
                     !Arg.has(Argument::ByValue);
      if (!Seen && Rewires)
        surrender(S, Arg, Forget::Wholly, Doubt::Call);
      else if (!Ran || !Seen || !Rewires)
        surrender(S, Arg, Forget::Numbers, Doubt::Call);
    }
    for (PendingWork Work : KernelWork) {
      Work.Stream = streamOf(Streams[StateIndex]);
      Work.Issued = Mem.Here;
      Work.By = R->Name;
      issue(S, Work);
    }
  });
  KernelWork.clear();
}

void Interpreter::launch(Frame &F, const Instruction &I, States &All) {
  for (auto &[Target, Group] : groupByTarget(F, I, All)) {
    runKernel(Target, Group, [&, R = Target](State &S, Value &Stream) {
      auto Args = arguments(F, S, I);
      Stream = Args[2].V;
      Launch L{
          .Call = describeCall(F, I, R), .Grid = Args[0], .Block = Args[1]};
      llvm::append_range(
          L.Arguments,
          llvm::drop_begin(Args, ir::LaunchConfigurationArguments));
      return L;
    });
    llvm::move(Group, std::back_inserter(All));
  }
}

/// What a kernel's parameter gets from the variable at an address.
Use Interpreter::readParameter(State &S, Use Address, TypeRef T) {
  bool IsRecord = T.is(ir::Type::Record);
  if (!IsRecord)
    Address.V =
        field(S, Address, 0,
              T.is(ir::Type::Pointer) ? Scalar::Pointer : Scalar::Integer,
              T.size())
            .V;
  Address.Flags = IsRecord ? uint32_t(Argument::ByValue) : 0;
  Address.Pointee = IsRecord ? T : T.element();
  return Address;
}

/// cudaLaunchKernel is given a table with the address of each argument.
Launch Interpreter::describeByTable(State &S, const CallInfo &Call,
                                    const Routine *Kernel,
                                    llvm::ArrayRef<Use> Args, Value &Stream) {
  Stream = Args[5].V;
  Launch L{.Call = Call, .Grid = Args[1], .Block = Args[2]};
  if (!Kernel) {
    surrender(S, {.V = Args[3].V, .Flags = Argument::ReadOnly}, Forget::Softly,
              Doubt::Call);
    return L;
  }
  for (auto [Position, Parameter] : llvm::enumerate(Kernel->parameters())) {
    Use Address = field(S, Args[3], 8 * int64_t(Position), Scalar::Pointer);
    Use &Arg = L.Arguments.emplace_back(
        readParameter(S, Address, {&Kernel->unit(), Parameter.Type}));
    // A pointer given in place of its address leaves nothing to read.
    if (Address.V.points())
      access(S, {Address, Call, models::Side::Host});
    Arg.Where = Call.Whole;
    Arg.Uncast = object(Address.V).isVariable() ? object(Address.V).Origin.Where
                                                : Place();
  }
  return L;
}

/// cudaLaunchKernelEx is given a configuration, the kernel, and a reference to
/// each argument.
Launch Interpreter::describeByConfiguration(State &S, const CallInfo &Call,
                                            const Routine *Kernel,
                                            llvm::ArrayRef<Use> Args,
                                            Value &Stream) {
  enum Layout : uint8_t { BlockOffset = 12, StreamOffset = 32 };
  Stream = field(S, Args[0], StreamOffset, Scalar::Pointer).V;
  Launch L{.Call = Call, .Grid = Args[0], .Block = Args[0]};
  L.Block.V = advance(L.Block.V, N.constant(BlockOffset));
  if (!Kernel) {
    for (const Use &Arg : Args.drop_front(2))
      surrender(S, Arg, Forget::Softly, Doubt::Call);
    return L;
  }
  for (auto [Given, Parameter] :
       llvm::zip(Args.drop_front(2), Kernel->parameters())) {
    TypeRef T{&Kernel->unit(), Parameter.Type};
    Use &Arg = L.Arguments.emplace_back(readParameter(S, Given, T));
    // The reference may be to a type that is converted on the way.
    if (Given.Pointee.is(ir::Type::Array))
      Arg.V = Given.V;
    else if (!T.is(ir::Type::Record) && Given.Pointee.size() != T.size())
      Arg.V = {};
  }
  return L;
}

void Interpreter::launchByFunction(Frame &F, const Instruction &I, States &All,
                                   const Routine &Function) {
  auto Given = [&](State &S) {
    auto Args = arguments(F, S, I);
    Args.resize(std::max<size_t>(Args.size(), 6));
    return Args;
  };
  bool Configured = Function.Name.ends_with("Ex");
  Value Code = Given(All[0])[Configured].V;
  Routine *R =
      Code.Kind == Value::Function ? &Program.Routines[Code.Id] : nullptr;
  CallInfo Call = describeCall(F, I, &Function);
  runKernel(R, All, [&](State &S, Value &Stream) {
    return Configured ? describeByConfiguration(S, Call, R, Given(S), Stream)
                      : describeByTable(S, Call, R, Given(S), Stream);
  });
}

/// Thrust runs a function object on the side where its ranges are.
void Interpreter::launchFunctors(Frame &F, const Instruction &I, States &All,
                                 const Routine &Algorithm) {
  llvm::ArrayRef<Argument> Args =
      slice(F.U.Arguments, F.U.Calls[I.Extra].Arguments);
  auto Any = [&](uint32_t Flags) {
    return llvm::any_of(
        Args, [&](const Argument &A) { return (A.Flags & Flags) != 0; });
  };
  if (!Algorithm.Model || !Algorithm.Model->Blocking ||
      Any(Argument::HostPolicy) ||
      !Any(Argument::DevicePolicy | Argument::DeviceWrapped))
    return;
  for (auto [Position, A] : llvm::enumerate(Args))
    if (A.Callable)
      runKernel(F.R.Home->Functions[A.Callable.Index], All,
                [&](State &S, Value &Stream) {
                  Launch L{.Call = describeCall(F, I, &Algorithm),
                           .Arguments = {arguments(F, S, I)[Position]}};
                  L.Arguments[0].Flags = Argument::ByValue | Argument::ReadOnly;
                  return L;
                });
}

} // namespace cudatidy::engine
