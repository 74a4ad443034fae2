// Loops. A short one is unrolled. Of any other the first iteration is run as it
// is, and then one pass, with a symbolic counter, stands for the rest.

#include "engine/Interpreter.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::engine {

using ir::Opcode;
using ir::Scalar;

/// The most iterations that are unrolled, in one loop and in a nest of them.
constexpr int64_t MaxUnrolled = 8, MaxUnrolledInNest = 24;
/// Loops nested more deeply than this get only the symbolic pass.
constexpr size_t MaxPeeledDepth = 7;

/// Whether the loop only computes, so that its first iteration is like the
/// rest.
bool Interpreter::isPlain(Frame &F, uint32_t Begin, uint32_t End) {
  if (isHurried() || Loops.size() > MaxPeeledDepth)
    return true;
  // A walk along pointers, or a search that nothing counts, may be short.
  auto Variables = slice(F.U.LoopVariables, Loops.back().Code->Variables);
  bool Counted = Mem.OnDevice || llvm::any_of(Variables, [](auto &V) {
                   return V.OnlyStepped != 0;
                 });
  for (const ir::LoopVariable &V : Variables)
    if (!V.OnlyStepped &&
        (!Counted || F.U[F.R.locals()[V.Local].Type].HoldsPointers))
      return false;
  if (Mem.OnDevice)
    return true;
  return llvm::none_of(
      F.R.code().slice(Begin, End - Begin), [&](const Instruction &I) {
        if (I.Op != Opcode::Call)
          return Program.isLandmark(F.R, I);
        if (I.A.Kind != ir::Operand::Function ||
            F.U.Calls[I.Extra].Virtual != ir::StringId::None)
          return true;
        const Routine &Callee = *F.R.Home->Functions[I.A.Index];
        if (const models::Model *M = Callee.Model)
          return M->IsCuda || M->Allocator != models::Family::None ||
                 M->Does == models::Effect::Resize;
        return Callee.reaches(Routine::UsesCuda | Routine::WritesPointers);
      });
}

/// Whether the loop that ends at End has a test from an instruction on.
static bool isTested(const Routine &R, uint32_t From, uint32_t End) {
  return llvm::any_of(R.code().slice(From, End - From),
                      [&](const ir::Instruction &I) {
                        return I.Op == Opcode::Branch && I.Extra == End &&
                               I.has(ir::Instruction::LoopTest);
                      });
}

/// A loop is taken to run, unless it certainly does not, and to end.
void Interpreter::testLoop(Frame &F, const Instruction &I, States &All) {
  ActiveLoop &L = Loops.back();
  bool ExitsIf = I.has(Instruction::Inverted);
  bool Compared = (&I)[-1].Op == Opcode::Binary && !ExitsIf;
  bool Inequality =
      Compared && ir::BinaryOp((&I)[-1].Extra) == ir::BinaryOp::NotEqual;
  bool Orders =
      Compared && (ir::BinaryOp((&I)[-1].Extra) == ir::BinaryOp::Less ||
                   ir::BinaryOp((&I)[-1].Extra) == ir::BinaryOp::LessEqual);
  bool Last = L.Phase != ActiveLoop::Leaving ||
              !isTested(F.R, &I + 1 - F.R.code().data(), I.Extra);
  States Staying;
  forEachState(All, [&](State &S) {
    Num Condition = truth(value(F, S, I.A));
    std::optional<bool> Holds = S.Known.decide(N, Condition);
    Num Gap = Compared ? S.Gap : Num::Unknown;
    if (L.Phase == ActiveLoop::Concrete) {
      L.Decided &= Holds.has_value();
      std::optional<int64_t> Distance = N.value(Gap);
      if (L.Iterations == 0 && !L.Expected && Distance && L.Step != 0 &&
          *Distance != INT64_MIN)
        L.Expected = llvm::divideCeil(std::abs(*Distance), std::abs(L.Step));
    } else if (L.Phase == ActiveLoop::General &&
               N.mentions(Gap, L.Rest.Counter)) {
      Num Start = N.substitute(Gap, L.Rest.Counter, Num::Zero);
      Num Closing = N.sub(Start, N.substitute(Gap, L.Rest.Counter, Num::One));
      Num Trips = N.divide(Start, Closing).value_or(Num::Unknown);
      if (auto A = N.value(Start), B = N.value(Closing);
          A && B && *B > 0 && *A > 0 && !Inequality)
        Trips = N.constant(int64_t(llvm::divideCeil(*A, *B)));
      bool Steady = N.birth(Trips) < L.Rest.Birth &&
                    (Inequality || S.Known.range(N, Closing).Hi > 0);
      bool Agrees = StateIndex == 0 ? L.Rest.Trips == Num::Unknown
                                    : L.Rest.Trips == Trips;
      L.Rest.Trips = Steady && Agrees ? Trips : Num::Unknown;
      if (Steady && Holds != ExitsIf)
        S.Known.restrict(N, N.sub(Trips, L.Rest.Counter), {.Lo = 1});
    }
    if (!Holds && L.Phase == ActiveLoop::General && L.Iterations == 0 &&
        Orders) {
      for (Num Growth : L.Growths)
        Gap = N.substitute(Gap, Growth, Num::Zero);
      if (S.Known.range(N, N.substitute(Gap, L.Rest.Counter, Num::Zero)).Hi <=
          0)
        Holds = ExitsIf;
    }
    // Of several tests, there is no telling which ends the loop.
    bool Ends = L.Phase == ActiveLoop::Leaving && (Last || !Holds);
    bool Exits = Ends || Holds == ExitsIf;
    if (!Holds && (Last || !Ends))
      S.Known.assume(N, Condition, Exits == ExitsIf);
    (Exits ? F.Waiting[I.Extra] : Staying).push_back(std::move(S));
  });
  All = std::move(Staying);
}

/// The numbers, and pointers into the same object, that differ from before.
std::vector<std::pair<Value, Cell>>
Interpreter::changedCells(State &S, State &Before, Time Since) {
  llvm::SmallVector<ObjectId> Objects;
  S.Objects.compare(Before.Objects, [&](ObjectId Id) {
    if (S.Objects.find(Id) && Mem[Id].Birth < Since)
      Objects.push_back(Id);
  });
  std::vector<std::pair<Value, Cell>> Changed;
  for (ObjectId Id : Objects) {
    const Contents *Old = Before.Objects.find(Id);
    auto Cells = S.Objects.find(Id)->Cells;
    for (auto [Position, C] : llvm::enumerate(Cells)) {
      if (C.Kind != Cell::Exact || !C.Certain || N.birth(C.Begin) >= Since ||
          (C.V.Kind != Value::Integer && !C.V.points()))
        continue;
      if (Old && Position < Old->Cells.size() &&
          Old->Cells[Position].samePlace(C) && Old->Cells[Position].V.same(C.V))
        continue;
      Value Was = Value::pointer(Id);
      Was.Number = C.Begin;
      Was = Mem.load(Before, Was,
                     C.V.points() ? Scalar::Pointer : Scalar::Integer, C.Size);
      if (Was.Kind == C.V.Kind && Was.Id == C.V.Id && Was.Number != C.V.Number)
        Changed.emplace_back(Value{Value::Pointer, 0, uint32_t(Id), Was.Number},
                             C);
    }
  }
  return Changed;
}

static Value addressOf(ObjectId Id, Num Offset) {
  return {Value::Pointer, 0, uint32_t(Id), Offset};
}

void Interpreter::widenVariables(Frame &F, State &S,
                                 std::vector<Widened> &Done) {
  ActiveLoop &L = Loops.back();
  for (const ir::LoopVariable &Variable :
       slice(F.U.LoopVariables, L.Code->Variables)) {
    Value Address = Value::pointer(local(F, Variable.Local));
    TypeRef T = object(Address).Type;
    if (!T)
      continue;
    Cell C{.Class = T->HoldsPointers        ? Scalar::Pointer
                    : T.is(ir::Type::Float) ? Scalar::Float
                                            : Scalar::Integer,
           .Size = uint32_t(T.size())};
    C.V = Mem.load(S, Address, C.Class, C.Size);
    Value Step = value(F, S, Variable.Step);
    if (Step.points())
      Step = Mem.load(S, Step, Scalar::Integer, object(Step).Type.size());
    Value New = C.V;
    Num Growth = Num::Unknown;
    bool IsFlag =
        L.Iterations > 0 && N.value(C.V.number()) && !C.V.has(Value::Computed);
    if (C.Class == Scalar::Float ||
        (!Variable.OnlyStepped && C.V.Kind == Value::Integer && !IsFlag))
      New = {};
    else if (Step.Kind == Value::Integer)
      New.Number = N.add(New.Number, N.mul(Step.Number, L.Rest.Counter));
    else if (Variable.OnlyStepped || (C.V.points() && L.Iterations == 0))
      New.Number =
          N.add(New.Number, Growth = Mem.freshNumber({}, Symbol::Counter));
    else if (C.V.Kind == Value::Pointer && L.Iterations == 0)
      New = {};
    else
      continue;
    if (New.Kind == Value::Unknown && C.V.Kind == Value::Integer)
      New = Value::integer(
          Mem.freshNumber({}, N.taints(C.V.Number) | Symbol::Counter));
    Mem.store(S, Address, New, C.Class, C.Size);
    Done.push_back({Address, C, Growth, Num::Unknown});
    if (Growth != Num::Unknown)
      L.Growths.push_back(Growth);
  }
}

void Interpreter::widenMemory(State &S, State &Before,
                              std::vector<Widened> &Done) {
  for (auto [Old, C] : changedCells(S, Before, Loops.back().Began)) {
    Value Address = addressOf(Old.object(), C.Begin);
    auto Own = llvm::find_if(
        Done, [&](const Widened &W) { return W.Address.same(Address); });
    if (Own == Done.end() && N.value(C.V.Number) && !C.V.has(Value::Computed))
      continue;
    Num Stride =
        N.sub(Own == Done.end() ? C.V.Number : Own->Base.V.Number, Old.Number);
    if (Own == Done.end()) {
      Value New = C.V;
      Num Growth = Mem.freshNumber({}, Symbol::Counter);
      New.Number = N.add(New.Number, Growth);
      Mem.store(S, Address, New, C.Class, C.Size);
      Own = Done.insert(Done.end(), {Address, C, Growth});
    }
    Own->Stride = Stride;
    Range Direction = S.Known.range(N, Stride);
    if (Direction.Lo > 0)
      S.Known.restrict(N, Own->Growth, {.Lo = 0});
  }
}

/// Makes the state at the end of the symbolic pass that after the last trip.
void Interpreter::conclude(State &S, State &Start,
                           llvm::ArrayRef<Widened> Done) {
  const Generalisation &G = Loops.back().Rest;
  for (auto [Old, C] : changedCells(S, Start, G.Birth)) {
    Value Address = addressOf(Old.object(), C.Begin), New = C.V;
    const Widened *W = llvm::find_if(
        Done, [&](auto &Own) { return Own.Address.same(Address); });
    Num Stride = N.sub(New.Number, Old.Number);
    if (W == Done.end() && N.value(New.Number) && !New.has(Value::Computed))
      continue;
    if (W == Done.end() || C.Class == Scalar::Float)
      New.Number = Mem.freshNumber({}, N.taints(New.Number) & ~Symbol::Counter);
    else if (G.Trips == Num::Unknown || N.birth(Stride) >= G.Birth)
      continue;
    else if (W->Growth == Num::Unknown || W->Stride == Stride)
      New.Number = N.add(W->Base.V.Number, N.mul(Stride, G.Trips));
    Mem.store(S, Address,
              C.Class == Scalar::Float ||
                      (New.Number == Num::Unknown && !New.points())
                  ? Value()
                  : New,
              C.Class, C.Size);
  }
  Mem.summarise(S, Start, G);
}

/// Joins the states that descend from the same one.
void Interpreter::mergeLineages(States &All, size_t Level) {
  Mem.beginInstruction();
  Mem.beginState();
  for (size_t From = All.size(); From-- > 1;)
    for (size_t Into = 0; Into < From; ++Into)
      if (All[Into].Lineage[Level] == All[From].Lineage[Level]) {
        Mem.join(All[Into], All[From]);
        All.erase(All.begin() + From);
        break;
      }
}

States Interpreter::iterate(Frame &F, States All, uint32_t Begin,
                            uint32_t End) {
  for (auto [Position, S] : llvm::enumerate(All)) {
    S.Lineage.resize(Loops.size());
    S.Lineage.back() = Position;
  }
  All = run(F, std::move(All), Begin, End);
  for (State &S : All)
    std::fill(S.Registers.begin() + F.FirstRegister +
                  F.R.code()[Begin - 1].Size,
              S.Registers.end(), Value());
  return All;
}

void Interpreter::runLoop(Frame &F, uint32_t At, States &All) {
  const ir::Loop &Code = F.U.Loops[F.R.code()[At].Extra];
  size_t Level = Loops.size();
  int64_t Unrolled = 1;
  for (const ActiveLoop &Outer : Loops)
    if (Outer.Phase == ActiveLoop::Concrete &&
        Outer.Expected.value_or(1) <= MaxUnrolled)
      Unrolled *=
          std::max<int64_t>(Outer.Expected.value_or(Outer.Iterations + 1), 1);
  ActiveLoop Fresh{.At = Mem.Here, .WorkBefore = DeviceWork, .Code = &Code};
  for (const ir::LoopVariable &V : slice(F.U.LoopVariables, Code.Variables)) {
    ObjectId Id = local(F, V.Local);
    Current = &All[0];
    Value Step = value(F, All[0], V.Step);
    if (Step.points())
      Step = Mem.load(All[0], Step, Scalar::Integer, object(Step).Type.size());
    // The variable that is stepped last is the one in the loop's header.
    if (Step.Kind == Value::Integer) {
      Fresh.Step = N.value(Step.Number).value_or(0);
      Fresh.Variable = Mem[Id].Type.is(ir::Type::Integer) ? Id : ObjectId::None;
    }
  }
  Fresh.Began = Mem.now();
  Loops.push_back(Fresh);

  States Before;
  for (bool More = !isPlain(F, At + 1, Code.End); More && !All.empty();) {
    Before = All;
    Loops[Level].Decided = true;
    All = iterate(F, std::move(All), At + 1, Code.End);
    merge(All);
    ActiveLoop &L = Loops[Level];
    int64_t Total = std::max<int64_t>(L.Expected.value_or(0),
                                      L.Iterations++ + (L.Expected ? 0 : 1));
    More = isTested(F.R, At, Code.End) && L.Decided &&
           (Total <= 1 ||
            (Total <= MaxUnrolled && Total * Unrolled <= MaxUnrolledInNest));
  }

  if (!All.empty()) {
    Loops[Level].Phase = ActiveLoop::General;
    Loops[Level].Rest = {Mem.now(),
                         Mem.freshNumber({.Lo = 0}, Symbol::Counter)};
    std::vector<std::vector<Widened>> Done(All.size());
    forEachState(All, [&](State &S) {
      widenVariables(F, S, Done[StateIndex]);
      if (!Before.empty())
        widenMemory(S, Before[S.Lineage[Level]], Done[StateIndex]);
    });
    Before = All;
    All = iterate(F, std::move(All), At + 1, Code.End);
    mergeLineages(All, Level);
    forEachState(All, [&](State &S) {
      conclude(S, Before[S.Lineage[Level]], Done[S.Lineage[Level]]);
    });
    Loops[Level].Phase = ActiveLoop::Leaving;
    iterate(F, std::exchange(All, {}), At + 1, Code.End);
  }
  Loops.pop_back();
}

} // namespace cudatidy::engine
