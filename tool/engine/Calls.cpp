// Calls of the user's functions: which to enter, and what is given up when one
// is not entered.

#include "engine/Interpreter.h"

#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy::engine {

using ir::Argument;
using ir::Function;
using ir::Scalar;

/// A function is entered until it has taken its allowance of steps, or this
/// many if it leads to no CUDA. After that it is still entered if it is cheap,
/// or its arguments are of a new kind.
constexpr uint64_t OtherSteps = 2'000;
constexpr uint64_t CheapCudaCall = 300, CheapOtherCall = 60;
/// A call that leads to no CUDA is hurried through after this many steps.
constexpr uint64_t DetourSteps = 3'000;
constexpr uint64_t LongRun = 400'000;
constexpr size_t MaxSituations = 12;
constexpr unsigned MaxCallDepth = 64;

llvm::SmallVector<Use, 8> Interpreter::arguments(Frame &F, State &S,
                                                 const Instruction &I) {
  llvm::SmallVector<Use, 8> Uses;
  for (const Argument &A : slice(F.U.Arguments, F.U.Calls[I.Extra].Arguments)) {
    Use &U = Uses.emplace_back(value(F, S, A.Value), F.R.place(A.Where),
                               F.R.place(A.Uncast), TypeRef{&F.U, A.Pointee},
                               A.Flags, true);
    if (U.V.object() == ObjectId::Null && !U.V.History && U.Where)
      U.V = traced(U.V,
                   {.Kind = Trace::Declared, .Special = true, .At = {U.Where}});
    // What a function object has captured may change, const or not.
    if (A.Callable)
      U.Flags &= ~Argument::ReadOnly;
  }
  return Uses;
}

CallInfo Interpreter::describeCall(Frame &F, const Instruction &I,
                                   const Routine *Callee) {
  const ir::Call &C = F.U.Calls[I.Extra];
  return {Callee ? Callee->Name : "",
          F.R.place(I.Where),
          F.R.place(C.Callee),
          F.R.place(C.Statement),
          Callee && Callee->Model && Callee->Model->IsCuda,
          (&I)[1].Op == ir::Opcode::Statement};
}

Routine *Interpreter::target(Frame &F, State &S, const Instruction &I) {
  const ir::Call &C = F.U.Calls[I.Extra];
  if (C.Virtual == ir::StringId::None) {
    Value Code = value(F, S, I.A);
    if (Code.Kind != Value::Function)
      return nullptr;
    if (Mem.OnDevice && I.Op == ir::Opcode::Call &&
        !Code.has(Value::DeviceView))
      notify(&Observer::onHostCode, Code);
    return &Program.Routines[Code.Id];
  }
  Value This = value(F, S, F.U.Arguments[C.Arguments.Begin].Value);
  if (!touch(S, This, false, 8, I))
    return nullptr;
  Value Table = pointerAt(This);
  if (Table.Kind != Value::VirtualTable)
    return nullptr;
  if (Mem.OnDevice && !Table.has(Value::DeviceView)) {
    notify(&Observer::onHostCode, Table);
    return nullptr;
  }
  auto [Home, Class] = Program.virtualTable(Table.Id);
  for (const ir::VirtualSlot &Slot : slice(Home->U->Slots, Class->Slots))
    if ((*Home->U)[Slot.Name] == F.U[C.Virtual])
      return Home->Functions[Slot.Function];
  return nullptr;
}

llvm::SmallMapVector<Routine *, States, 1>
Interpreter::groupByTarget(Frame &F, const Instruction &I, States &All) {
  llvm::SmallVector<Routine *, 4> Targets;
  forEachState(All, [&](State &S) { Targets.push_back(target(F, S, I)); });
  llvm::SmallMapVector<Routine *, States, 1> Groups;
  for (auto [Callee, S] : llvm::zip(Targets, All))
    Groups[Callee].push_back(std::move(S));
  All.clear();
  return Groups;
}

bool Interpreter::isWorthEntering(Routine &R, State &S,
                                  llvm::ArrayRef<Use> Args) {
  if (!R.hasBody() || R.Active || Mem.Here.Stack->Depth > MaxCallDepth ||
      (Mem.OnDevice && R.F->has(Function::HostPassOnly)))
    return false;
  bool Cuda = R.reaches(Routine::UsesCuda);
  Spending &Spent = *R.Spent;
  // What a long run passes over gets a run of its own.
  bool Late =
      Stats.Steps - FirstStep > LongRun && R.code().size() > CheapOtherCall;
  if ((Spent.Steps < (Cuda ? Program.allowance(R) : OtherSteps) &&
       !isHurried() && !Late) ||
      Spent.Steps < Spent.Entries * (Cuda ? CheapCudaCall : CheapOtherCall))
    return true;
  uint64_t Situation = Mem.OnDevice;
  bool Notable = Cuda && !Late;
  for (const Use &Arg : Args) {
    Space In = Mem.space(S, Arg.V.object());
    Notable |= Mem.OnDevice ? In == Space::Pageable : In > Space::Pageable;
    Situation = Situation * 37 +
                (Arg.V.points() ? 3 + uint64_t(In) : uint64_t(Arg.V.object())) +
                (Mem.death(S, Arg.V.object()) ? 16 : 0);
  }
  if (!Notable || Spent.Situations.size() >= MaxSituations ||
      llvm::is_contained(Spent.Situations, Situation))
    return false;
  Spent.Situations.push_back(Situation);
  return true;
}

void Interpreter::enter(Routine &R, States &All, Binder Bind) {
  Site Caller = Mem.Here;
  const CallStack *Stack = Mem.keep(CallStack{
      Caller.Stack, Caller.Where, R.F->has(Function::Synthetic) ? "" : R.Name,
      Caller.Stack ? Caller.Stack->Depth + 1 : 0, R.F->has(Function::Kernel),
      R.F->has(Function::Destructor)});
  Frame F{R, R.unit(), uint32_t(All[0].Registers.size())};
  F.Locals.resize(R.F->Locals.Size);
  uint64_t StepsBefore = Stats.Steps;
  Time Began = Mem.now();
  llvm::SaveAndRestore Active(R.Active, true);
  bool OnHost = !Mem.OnDevice && !R.F->has(Function::Synthetic);
  llvm::SaveAndRestore Outer(HostRoutine, OnHost ? &R : HostRoutine);
  llvm::SaveAndRestore Allowance(
      HurryFrom, Mem.OnDevice || !Caller.Stack || R.reaches(Routine::UsesCuda)
                     ? UINT64_MAX
                     : std::min(HurryFrom, Stats.Steps + DetourSteps));
  forEachState(All, [&](State &S) {
    for (auto [Position, Parameter] : llvm::enumerate(R.parameters())) {
      Mem.Here = Caller;
      Value V = Bind(S, Position);
      Mem.Here.Stack = Stack;
      if (R.F->has(Function::Destructor) && V.points() &&
          R.code().back().Where != ir::SpanId::None)
        Mem[V.object()].Destructor = R.place(R.F->Where);
      const ir::Type &T = F.U[Parameter.Type];
      Value Address = Value::pointer(local(F, Position));
      if (T.Kind == ir::Type::Pointer ||
          Parameter.Kind == ir::Storage::Reference)
        storePointer(S, Address, V, DroppedPointer::Overwritten);
      else
        Mem.store(S, Address, V,
                  T.Kind == ir::Type::Float ? Scalar::Float : Scalar::Integer,
                  T.Size);
    }
    S.Registers.resize(F.FirstRegister + R.F->Registers);
    S.Unsure |= R.F->has(Function::Damaged);
  });
  Mem.Here.Stack = Stack;
  run(F, std::move(All), 0, R.F->Code.Size);
  All = std::move(F.Returned);
  R.Entered = true;
  ++R.Spent->Entries;
  R.Spent->Steps += Stats.Steps - StepsBefore;

  bool IsMain = R.F->has(Function::Main);
  Mem.Here.Where = R.place(R.code().back().Where);
  for (State &S : All) {
    S.Registers.resize(F.FirstRegister);
    // Only of what it allocates itself does one call say anything about the
    // next.
    if (R.Returns != SlotId::None && !Mem.OnDevice)
      noteStore(S, R.Returns,
                S.Result.points() && object(S.Result).Birth < Began ? Value()
                                                                    : S.Result);
    for (ObjectId Id : F.Locals)
      if (Id != ObjectId::None && !IsMain)
        Mem.discard(S, Id, DroppedPointer::OutOfScope);
  }
  // What a generated function loses is its caller's loss.
  if (Mem.Here.Where || !Caller.Stack)
    collectLosses(All, IsMain);
  for (State &S : All)
    S.LeftEarly = false;
  Mem.Here = Caller;
  merge(All);
}

void Interpreter::surrender(State &S, const Use &Arg, Forget How, Doubt Why) {
  if (Arg.V.Kind == Value::Function) {
    const Routine &Given = Program.Routines[Arg.V.Id];
    if (Given.reaches(Routine::WritesGlobals | Routine::UsesCuda))
      Mem.forgetGlobals(S, Why);
    if (Given.reaches(Routine::UsesCuda) ||
        (Given.Model && Given.Model->IsCuda))
      S.Pending.clear();
  }
  if (!Arg.has(Argument::ReadOnly)) {
    if (How == Forget::Wholly)
      Program.Slots.noteStore(Arg.V.Slot, Space::Unknown);
    return Mem.forget(S, Arg.V, How, Why);
  }
  // Only the first level is const.
  if (const Contents *C = S.Objects.find(Arg.V.object()))
    for (const Cell &In : llvm::to_vector(C->Cells))
      Mem.forget(S, In.V, std::min(How, Forget::Softly), Why);
  if (How != Forget::Numbers)
    Mem.forget(S, Arg.V, Forget::Ownership, Why);
}

Value Interpreter::callUnseen(State &S, const Routine *Callee,
                              llvm::ArrayRef<Use> Args, TypeRef Returned) {
  bool Seen = Callee && Callee->hasBody();
  Doubt Why = Seen ? Doubt::Budget : Doubt::Call;
  auto May = [&](unsigned Traits) {
    return !Seen || Callee->reaches(Traits | Routine::CallsUnseen);
  };
  Forget How = !Seen ? Forget::Wholly
               : May(Routine::WritesPointers | Routine::UsesCuda) ||
                       Returned.is(ir::Type::Pointer)
                   ? Forget::Softly
                   : Forget::Numbers;
  Stats.SkippedCalls += Seen;
  for (const Use &Arg : Args)
    surrender(S, Arg, How, Why);
  if (!Mem.OnDevice && May(Routine::WritesGlobals | Routine::UsesCuda))
    Mem.forgetGlobals(S, Why);
  if (!Mem.OnDevice && May(Routine::UsesCuda)) {
    S.Pending.clear();
    S.UncheckedLaunch = {};
    ++DeviceWork;
    if (Seen && Callee->reaches(Routine::SetsDevice))
      S.Device = Mem.freshNumber();
  }
  Value Result = Mem.unknown(Why);
  if (Mem.OnDevice &&
      May(Routine::ReadsThreadIndex | Routine::ReadsBlockIndex) &&
      Returned.is(ir::Type::Integer))
    return Value::integer(Mem.freshNumber({}, Symbol::Block));
  return Returned.is(ir::Type::Pointer)
             ? Mem.identify(Result, Scalar::Pointer, false,
                            {.Slot = Seen ? Callee->Returns : SlotId::None})
             : Result;
}

/// Whether the code goes on to the next statement without a look at the result.
static bool isIgnored(const Routine &R, uint32_t At) {
  llvm::ArrayRef<ir::Instruction> Code = R.code();
  const ir::Instruction &Next = Code[At + 1];
  if (Next.Op == ir::Opcode::Statement)
    return true;
  if (Next.Op != ir::Opcode::Store || Next.A.Kind != ir::Operand::Local ||
      Code[At + 2].Op != ir::Opcode::Statement)
    return false;
  for (const ir::Instruction &I : Code.drop_front(At + 2).take_front(256)) {
    if (I.Op == ir::Opcode::Return ||
        (I.Op == ir::Opcode::Store && I.A == Next.A))
      return I.A.Kind != ir::Operand::Register;
    if (I.A == Next.A || I.B == Next.A || I.Op == ir::Opcode::Label ||
        I.Op == ir::Opcode::Jump || I.Op == ir::Opcode::Branch)
      return false;
    if (I.Op == ir::Opcode::Call)
      for (const Argument &A :
           slice(R.unit().Arguments, R.unit().Calls[I.Extra].Arguments))
        if (A.Value == Next.A)
          return false;
  }
  return false;
}

void Interpreter::call(Frame &F, uint32_t At, States &All) {
  const Instruction &I = F.R.code()[At];
  const ir::Call &C = F.U.Calls[I.Extra];
  auto Groups = groupByTarget(F, I, All);

  for (auto &[Callee, Group] : Groups) {
    const Routine *R = Callee;
    Current = &Group[0];
    auto SetResult = [&](State &S, Value V) {
      S.Registers[F.FirstRegister + I.Result] = V;
    };
    if (R && (R->Model || R->F->has(Function::System))) {
      if (R->Model && R->Model->Does == models::Effect::Launch)
        launchByFunction(F, I, Group, *R);
      else if (R->Name.starts_with("thrust::"))
        launchFunctors(F, I, Group, *R);
      forEachState(Group, [&](State &S) {
        LibraryCall Bound = bindLibraryCall(F, S, I, *R);
        SetResult(S, callLibrary(S, Bound));
        // A macro that makes the call may use its arguments more than once.
        if (Bound.Info.Callee && !Bound.Info.Callee.editable())
          Reports.withdrawFixes();
        if (Bound.Returned.name() == "cudaError" && !Mem.OnDevice &&
            isIgnored(F.R, At))
          notify(&Observer::onIgnoredError, Bound.Info);
      });
      if (R->Model && R->Model->Does == models::Effect::Exit)
        Group.clear();
    } else if (R && !R->F->has(Function::Kernel) &&
               isWorthEntering(*Callee, Group[0], arguments(F, Group[0], I))) {
      llvm::SmallVector<Use, 8> Args;
      enter(*Callee, Group, [&](State &S, unsigned Position) {
        if (Position == 0) {
          Args = arguments(F, S, I);
          for (const Use &Extra : llvm::drop_begin(
                   Args, std::min<size_t>(R->F->Parameters, Args.size())))
            surrender(S, Extra, Forget::Wholly, Doubt::Call);
        }
        if (R->F->has(Function::ReturnsRecord) &&
            Position + 1 == R->F->Parameters)
          return value(F, S, C.ResultAddress);
        return Position < Args.size() ? Args[Position].V : Value();
      });
      for (State &S : Group)
        SetResult(S, std::exchange(S.Result, {}));
    } else {
      forEachState(Group, [&](State &S) {
        TypeRef Returned{&F.U, C.Returned};
        SetResult(S, callUnseen(S, R, arguments(F, S, I), Returned));
        Mem.fill(S, value(F, S, C.ResultAddress), N.constant(Returned.size()),
                 Mem.unknown(R && R->hasBody() ? Doubt::Budget : Doubt::Call));
      });
    }
    llvm::move(Group, std::back_inserter(All));
  }
  if (Groups.size() > 1)
    merge(All);
}

} // namespace cudatidy::engine
