// Control flow: which states reach which instruction.

#include "engine/Interpreter.h"

namespace cudatidy::engine {

using ir::Opcode;
using ir::Operand;

constexpr size_t MaxHostStates = 6, MaxDecisions = 24;
/// A long run keeps one state fewer each time it has taken this many steps.
constexpr uint64_t StepsPerState = 100'000;
/// A root may take this many steps, and more for a longer body.
constexpr uint64_t StepsPerRoot = 4'000'000, StepsPerInstruction = 40;
constexpr size_t MaxObjects = 1 << 23;

Interpreter::Interpreter(Image &Program, const AnalysisOptions &Options,
                         Reporter &Reports,
                         llvm::ArrayRef<Observer *> Observers,
                         Statistics &Stats)
    : Context(Program, Options, Reports), Observers(Observers), Stats(Stats) {
  for (auto &Axes : Builtins)
    Axes.fill(Num::Unknown);
  Mem.SpaceOfSlot = [this](SlotId Slot) {
    if (HostRoutine)
      ConsultedSlots.insert({HostRoutine, Slot});
    return TrustSlots ? this->Program.Slots.space(Slot) : Space::Unknown;
  };
}

bool Interpreter::runFrom(Routine &Root) {
  FirstStep = Stats.Steps;
  Aside = Program.isAside(Root);
  StepLimit =
      Stats.Steps + StepsPerRoot + StepsPerInstruction * Root.code().size();
  bool IsMain = FromMain = Root.F->has(ir::Function::Main);
  States All(1);
  All[0].GlobalsKnown = IsMain;
  auto Unknown = [&](State &, unsigned) { return Mem.unknown(Doubt::Input); };
  auto RunEach = [&](ir::Function::Flag Kind) {
    for (Routine &R : llvm::reverse(Program.Routines))
      if (IsMain && R.F->has(Kind) && R.code().size() > 1 && !All.empty())
        enter(R, All, Unknown);
  };
  RunEach(ir::Function::Initialiser);
  enter(Root, All, Unknown);
  RunEach(ir::Function::Finaliser);
  if (IsMain)
    forEachState(All, [&](State &S) {
      if (S.UncheckedLaunch)
        notify(&Observer::onIgnoredError, CallInfo{.Whole = S.UncheckedLaunch});
    });
  return !Exhausted;
}

ObjectId Interpreter::local(Frame &F, uint32_t Index) {
  ObjectId &Id = F.Locals[Index];
  if (Id != ObjectId::None)
    return Id;
  const ir::Variable &V = F.R.locals()[Index];
  Object O;
  O.Kind = V.Kind == ir::Storage::Argument || Index < F.R.F->Parameters
               ? Object::Parameter
           : V.Kind == ir::Storage::Temporary ? Object::Temporary
                                              : Object::Local;
  O.In = Mem.OnDevice ? Space::Private : Space::Pageable;
  O.Origin = {F.R.place(V.Where), Mem.Here.Stack};
  O.Name = F.U[V.Name];
  O.Type = {&F.U, V.Kind == ir::Storage::Reference ? ir::TypeId::None : V.Type};
  O.Size = O.Type.size() > 0 ? N.constant(O.Type.size()) : Num::Unknown;
  return Id = Mem.create(std::move(O));
}

Value Interpreter::global(uint32_t Index) {
  const auto &[U, G, Slot] = Program.Globals[Index];
  ObjectId &Id = GlobalObjects[Index];
  if (Id == ObjectId::None) {
    Object O;
    O.Kind = G->Kind == ir::Storage::Literal ? Object::Literal : Object::Global;
    O.In = G->Kind == ir::Storage::Device    ? Space::Symbol
           : G->Kind == ir::Storage::Managed ? Space::Managed
           : G->Kind == ir::Storage::Shared  ? Space::Private
                                             : Space::Pageable;
    O.Constant = G->Constant;
    O.Origin = {{U, G->Where}};
    O.Name = (*U)[G->Name];
    O.Type = {U, G->Type};
    O.Size = O.Type.size() > 0 ? N.constant(O.Type.size()) : Num::Unknown;
    if (G->Defined && !G->Constant && O.In != Space::Private)
      O.Initial = Value::pointer(
          ObjectId::Null,
          Mem.keep(Trace{.Kind = Trace::Declared, .At = O.Origin}));
    Id = Mem.create(std::move(O));
    if (!G->Constant)
      Mem.Globals.push_back(Id);
  }
  Value Address = Value::pointer(Id);
  Address.Slot = Slot;
  return Address;
}

Value Interpreter::value(Frame &F, State &S, Operand O) {
  uint8_t View = Mem.OnDevice ? Value::DeviceView : 0;
  switch (O.Kind) {
  case Operand::None:
    return {};
  case Operand::Register:
    return S.Registers[F.FirstRegister + O.Index];
  case Operand::Local:
    return Value::pointer(local(F, O.Index));
  case Operand::Global: {
    Value Address = global(F.R.Home->Globals[O.Index]);
    if (Mem.OnDevice || F.R.F->has(ir::Function::Initialiser))
      Address.Flags = Value::DeviceView;
    return Address;
  }
  case Operand::Constant:
    return Value::integer(N.constant(F.U.Constants[O.Index]));
  case Operand::Function:
    // A variable of the device may start with the address of a function.
    return {Value::Function,
            F.R.F->has(ir::Function::Initialiser) ? uint8_t(Value::DeviceView)
                                                  : View,
            F.R.Home->Functions[O.Index]->Id};
  case Operand::Class:
    return {Value::VirtualTable, View, F.R.Home->FirstClass + O.Index};
  case Operand::Null:
    return Value::pointer(ObjectId::Null);
  }
  return {};
}

void Interpreter::merge(States &All) {
  if (All.size() < 2)
    return;
  Mem.beginInstruction();
  Mem.beginState();
  auto Join = [&](size_t Into, size_t From) {
    Mem.join(All[Into], All[From]);
    All.erase(All.begin() + From);
  };
  for (size_t From = All.size(); From-- > 1;)
    for (size_t Into = 0; Into < From; ++Into)
      if (All[Into].LeftEarly == All[From].LeftEarly &&
          !Mem.differ(All[Into], All[From])) {
        Join(Into, From);
        break;
      }
  size_t Limit = isHurried() || Aside ? 1
                 : Mem.OnDevice       ? LaunchingStates + 1
                                      : MaxHostStates;
  Limit -=
      std::min(Limit - 1, size_t((Stats.Steps - FirstStep) / StepsPerState));
  // The two that parted last have the least to lose.
  while (All.size() > Limit) {
    std::tuple<size_t, size_t, size_t> Best = {0, 0, 1};
    for (size_t From = 1; From < All.size(); ++From)
      for (size_t Into = 0; Into < From; ++Into) {
        size_t Shared =
            llvm::count_if(All[From].Decisions, [&](const Decision &D) {
              return llvm::is_contained(All[Into].Decisions, D);
            });
        Best = std::max(Best, {Shared, Into, From});
      }
    Join(std::get<1>(Best), std::get<2>(Best));
  }
}

/// The instruction at which the code from here, before a limit, ends the
/// program without deciding anything, if it does.
static std::optional<uint32_t> exitFrom(const Routine &R, uint32_t At,
                                        uint32_t Limit) {
  llvm::ArrayRef<ir::Instruction> Code = R.code();
  for (unsigned Steps = 0; Steps < 96 && At < Limit; ++Steps) {
    const ir::Instruction &I = Code[At];
    if (I.Op == Opcode::Stop ||
        (I.Op == Opcode::Return && R.F->has(ir::Function::Main)))
      return At;
    if (I.Op == Opcode::Return || I.Op == Opcode::Branch ||
        I.Op == Opcode::Loop || I.Op == Opcode::Launch)
      break;
    At = I.Op == Opcode::Jump ? I.Extra : At + 1;
  }
  return std::nullopt;
}

void Interpreter::branch(Frame &F, uint32_t At, States &All) {
  const Instruction &I = F.R.code()[At];
  bool JumpsIf = I.has(Instruction::Inverted);
  States Falling, Jumping;
  Time When = 0;
  bool Dispatches = false;
  std::array<std::optional<uint32_t>, 2> Exits; // Falling, and jumping.
  bool InLoop = !Loops.empty() && Loops.back().At.Stack == Mem.Here.Stack;
  uint32_t Limit = InLoop ? Loops.back().Code->End : F.R.code().size();
  forEachState(All, [&](State &S) {
    Value Tested = value(F, S, I.A);
    Num Condition = truth(Tested);
    std::optional<bool> Holds = S.Known.decide(N, Condition);
    if (!Holds && I.has(Instruction::Internal)) {
      Mem.forget(S, value(F, S, I.B), Forget::Ownership);
      Holds = JumpsIf;
    }
    if (Holds) {
      (*Holds == JumpsIf ? Jumping : Falling).push_back(std::move(S));
      return;
    }
    if (When == 0) {
      When = N.birth(Mem.freshNumber());
      Dispatches = !Mem.OnDevice && F.R.dispatchesAt(At);
      Exits = {exitFrom(F.R, At + 1, Limit), exitFrom(F.R, I.Extra, Limit)};
    }
    Jumping.push_back(S);
    Falling.push_back(std::move(S));
    const Symbol *Test = N.asSymbol(Condition);
    Decision Made{.When = When,
                  .ByThread = (N.taints(Condition) &
                               (Symbol::Thread | Symbol::Block)) != 0,
                  .Orders = Test && Test->Kind == Symbol::Positive,
                  .Dispatches = Dispatches,
                  .Blurred = (N.taints(Condition) & Symbol::Joined) != 0,
                  .Unseen = F.R.F->has(ir::Function::Damaged) ||
                            Tested.Kind == Value::Unknown,
                  .In = Mem.Here.Stack,
                  .Where = Mem.Here.Where};
    for (bool Jumps : {false, true}) {
      State &Side = Jumps ? Jumping.back() : Falling.back();
      Made.Taken = Jumps == JumpsIf;
      Side.Known.assume(N, Condition, Made.Taken);
      // To get past an error exit is no decision. Arms that meet again have
      // none.
      if (Exits[!Jumps] && Exits[0] != Exits[1])
        continue;
      if (Side.Decisions.size() == MaxDecisions)
        Side.Decisions.erase(Side.Decisions.begin());
      Side.Decisions.push_back(Made);
    }
  });
  // That every run of main fails a test before it is done is more likely a
  // wrong deduction than true, and must not hide the rest of the program.
  if (FromMain && Mem.Here.Stack->Depth == 0 && Jumping.empty() &&
      !I.has(Instruction::Internal) && I.A.Kind == Operand::Register &&
      F.Waiting.empty() && !F.R.Visited[I.Extra] &&
      exitFrom(F.R, At + 1, I.Extra) && !exitFrom(F.R, I.Extra, Limit)) {
    std::swap(Falling, Jumping);
    for (State &S : Jumping)
      S.Unsure = true;
  }
  All = std::move(Falling);
  if (!Jumping.empty())
    llvm::move(Jumping, std::back_inserter(F.Waiting[I.Extra]));
}

States Interpreter::run(Frame &F, States All, uint32_t Begin, uint32_t End) {
  llvm::ArrayRef<Instruction> Code = F.R.code();
  for (uint32_t At = Begin; At < End; ++At) {
    if (All.empty()) {
      auto Next = F.Waiting.lower_bound(At);
      if (Next == F.Waiting.end() || Next->first >= End)
        break;
      At = Next->first;
    }
    Stats.Steps += All.size() + std::exchange(Mem.Effort, 0);
    Exhausted |= Stats.Steps > StepLimit || Mem.objectCount() > MaxObjects ||
                 (Options.Cancelled &&
                  Options.Cancelled->load(std::memory_order_relaxed));
    if (Exhausted)
      return {};
    const Instruction &I = Code[At];
    F.R.Visited.set(At);
    Mem.Here.Where = F.R.place(I.Where);
    if (F.R.F->has(ir::Function::Malformed))
      for (State &S : All)
        std::tie(S.Damage, S.DamagedAt) =
            std::pair(F.R.place(F.R.F->Where), Mem.now());
    switch (I.Op) {
    case Opcode::Label:
      if (auto Arrivals = F.Waiting.extract(At))
        llvm::move(Arrivals.mapped(), std::back_inserter(All));
      [[fallthrough]];
    case Opcode::Statement:
      if (Options.AnnounceStatements && !Mem.OnDevice)
        forEachState(All, [&](State &) { notify(&Observer::onStatement); });
      if (All.size() > 1 || (!All.empty() && !All[0].Dropped.empty()))
        for (State &S : All)
          std::fill(S.Registers.begin() + F.FirstRegister + I.Size,
                    S.Registers.end(), Value());
      if (I.Op == Opcode::Label)
        merge(All);
      else
        collectLosses(All, F.R.F->has(ir::Function::Finaliser) ||
                               (F.R.F->has(ir::Function::Main) && At > 0 &&
                                Code[At + 1].Op == Opcode::Return &&
                                Code[At - 1].Op == Opcode::End));
      break;
    case Opcode::Jump:
      llvm::move(All, std::back_inserter(F.Waiting[I.Extra]));
      All.clear();
      break;
    case Opcode::Branch:
      if (I.has(Instruction::LoopTest) && !Loops.empty() &&
          Loops.back().At.Stack == Mem.Here.Stack &&
          Loops.back().Code->End == I.Extra)
        testLoop(F, I, All);
      else
        branch(F, At, All);
      break;
    case Opcode::Loop:
      runLoop(F, At, All);
      At = F.U.Loops[I.Extra].End - 1;
      break;
    case Opcode::Return:
      for (State &S : All) {
        S.Result = value(F, S, I.A);
        S.LeftEarly = I.has(Instruction::Early) && !S.Decisions.empty() &&
                      S.Decisions.back().In->Depth >= Mem.Here.Stack->Depth;
        F.Returned.push_back(std::move(S));
      }
      if (F.Returned.size() > 2 * MaxHostStates)
        merge(F.Returned);
      [[fallthrough]];
    case Opcode::Stop:
      All.clear();
      break;
    case Opcode::Call:
      call(F, At, All);
      break;
    case Opcode::Launch:
      launch(F, I, All);
      break;
    default:
      forEachState(All, [&](State &S) { step(F, S, I); });
    }
  }
  return All;
}

} // namespace cudatidy::engine
