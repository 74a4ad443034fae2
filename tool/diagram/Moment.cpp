#include "diagram/Moment.h"
#include "checks/Sizes.h"
#include "diagram/Rows.h"
#include "report/Escape.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::diagram {

namespace json = llvm::json;

constexpr size_t MaxLabel = 72;

void Moment::takeMemory(Context &C) {
  const State &S = C.state();
  After.Objects = S.Objects;

  After.Reset = S.Reset;
  When = C.Mem.now();
}

void Moment::blame(const Location &Finding) {
  auto Contains = [&](const Operand &O) {
    Location At = O.Faulty && O.Where ? O.Where.location() : Location();
    return At.File == Finding.File &&
           std::pair(At.Line, At.Column) <=
               std::pair(Finding.Line, Finding.Column) &&
           std::pair(Finding.Line, Finding.Column) <
               std::pair(At.EndLine, At.EndColumn);
  };
  if (Kind == "copy" && llvm::any_of(Operands, Contains))
    for (Operand &O : Operands)
      O.Faulty = Contains(O);
}

std::string label(StringRef Text) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words);
  std::string Line = llvm::join(Words, " ");
  StringRef Rest = Line;
  for (size_t Count = 0; Count < MaxLabel && !Rest.empty(); ++Count)
    takeCharacter(Rest);
  return printable(StringRef(Line).drop_back(Rest.size())) +
         (Rest.empty() ? "" : "…");
}

bool sameBlank(Value A, Value B) {
  const Trace *Origin = findTrace(A.History, {Trace::Declared});
  return A.Kind == Value::Pointer && !A.points() && A.Id == B.Id && Origin &&
         Origin == findTrace(B.History, {Trace::Declared});
}

static json::Value amount(Context &C, StringRef Text, Num Number) {
  return json::Object{{"text", label(Text)}, {"value", C.constant(Number)}};
}

static void addAmount(Context &C, Moment &M, StringRef Key, const Use &Number) {
  // A member of a cudaMemcpy3DParms is spelled as the address of the whole.
  if (Number.Present)
    M.Facts.emplace_back(
        Key, amount(C, Number.text().starts_with("&") ? "" : Number.text(),
                    Number.V.number()));
}

static void addSize(Context &C, Moment &M, const Use &Bytes,
                    const Use &Height) {
  addAmount(C, M, "bytes", Bytes);
  addAmount(C, M, "height", Height);
  if (const Trace *Unit = checks::Measure(Bytes.V).onlySizeOf())
    M.Facts.emplace_back("measure", amount(C, Unit->At.Where.text(),
                                           C.N.constant(Unit->Type.size())));
}

static Moment begin(Context &C, StringRef Kind, const CallInfo &Call) {
  Moment M{Kind, visiblePlace(
                     {Call.Whole.orElse(C.Mem.Here.Where), C.Mem.Here.Stack})};
  // The models of containers have names that no user has seen.
  if (!Call.Name.empty() && !Call.Name.starts_with("container"))
    M.Facts.emplace_back("call", label(Call.Name));
  return M;
}

static Operand operand(StringRef Role, const Use &U, Num Bytes = Num::Unknown) {
  return {Role, U.V, label(U.text()), Bytes, U.Claimed, U.Where};
}

/// A step of the host, or of the kernel that is running.
static Moment beginOnEitherSide(Context &C, StringRef Kind,
                                const CallInfo &Call, Value Pointer) {
  Moment M = begin(C, Kind, Call);
  if (!C.Mem.OnDevice || !C.Kernel)
    return M;
  Moment Launched = describe(C, *C.Kernel);
  M.Facts = std::move(Launched.Facts);
  M.Operands = std::move(Launched.Operands);
  for (Operand &Argument : M.Operands)
    Argument.Faulty = Pointer.points() ? Argument.V.object() == Pointer.object()
                                       : sameBlank(Argument.V, Pointer);
  return M;
}

Moment describe(Context &C, const Access &A) {
  Moment M = beginOnEitherSide(C, "access", A.Call, A.Pointer.V);
  M.Operands.push_back(operand("target", A.Pointer, A.Bytes));
  M.Operands.back().Faulty = true;
  M.Operands.back().Stated = A.By;
  M.Facts.emplace_back("writes", A.Writes);
  M.Facts.emplace_back("direct", A.Direct);
  for (const PendingWork &Work : llvm::reverse(C.state().Pending))
    if (Work.Target == A.Pointer.V.object() && (Work.Writes || A.Writes) &&
        A.By == models::Side::Host) {
      M.Facts.emplace_back("pending", json::Object{{"by", label(Work.By)},
                                                   {"writes", Work.Writes}});
      break;
    }
  return M;
}

Moment describe(Context &C, const Indexing &I) {
  Moment M = beginOnEitherSide(C, "index", {.Whole = I.Where}, {});
  Value Result = I.Base;
  Result.Number =
      C.N.add(Result.Number, C.N.scale(I.Index.number(), I.ElementSize));
  M.Operands.push_back({"target", Result, label(I.Where.text()),
                        C.N.constant(I.ElementSize), true});
  M.Facts.emplace_back("unit", I.ElementSize);
  return M;
}

Moment describe(Context &C, const Transfer &T) {
  Moment M = begin(C, T.Src.Present ? "copy" : "fill", T.Call);
  for (auto [Role, Pointer, Stated] : {std::tuple("from", &T.Src, T.SrcSide),
                                       std::tuple("to", &T.Dst, T.DstSide)})
    if (Pointer->Present) {
      M.Operands.push_back(operand(
          Role, *Pointer, T.is2D() ? Num::Unknown : T.Bytes.V.number()));
      Operand &Added = M.Operands.back();
      Added.Stated = Stated;
      if (Stated == models::Side::Symbol && T.Offset.Present)
        Added.V.Number = C.N.add(Added.V.Number, T.Offset.V.number());
    }
  addSize(C, M, T.Bytes, T.Height);
  addAmount(C, M, "fromPitch", T.SrcPitch);
  addAmount(C, M, "toPitch", T.DstPitch);
  addAmount(C, M, "fill", T.Fill);
  return M;
}

Moment describe(Context &C, const Allocation &A) {
  Moment M = begin(C, "allocate", A.Call);
  M.Operands.push_back({"result", Value::pointer(A.Result)});
  if (A.Out.Present)
    M.Operands.push_back(operand("slot", A.Out, C.N.constant(8)));
  Use Bytes = A.Bytes;
  if (!C.Mem[A.Result].SizeArgument)
    Bytes.Where = Bytes.Uncast = {};
  addSize(C, M, Bytes, A.Height);
  return M;
}

Moment describe(Context &C, const Release &R) {
  Moment M = begin(C, "free", R.Call);
  M.Operands.push_back(operand("target", R.Pointer));
  return M;
}

Moment describe(Context &C, const Launch &L) {
  Moment M = begin(C, "launch", {.Whole = L.Call.Whole});
  M.Facts.emplace_back("kernel", label(L.Kernel ? L.Kernel->Name : "a kernel"));
  for (auto [Key, Spelled, Axes] :
       {std::tuple("blocks", &L.Grid, &L.Blocks),
        std::tuple("threads", &L.Block, &L.Threads)})
    if (Spelled->Present)
      M.Facts.emplace_back(
          Key, amount(C, Spelled->text(),
                      C.N.mul((*Axes)[0], C.N.mul((*Axes)[1], (*Axes)[2]))));
  for (auto [Position, Argument] : llvm::enumerate(L.Arguments)) {
    std::string Name =
        label(L.Kernel && Position < L.Kernel->F->Parameters
                  ? L.Kernel->unit()[L.Kernel->locals()[Position].Name]
                  : Argument.text());
    if (!Argument.has(ir::Argument::ByValue)) {
      if (Argument.V.Kind == Value::Pointer)
        M.Operands.push_back({"argument", Argument.V, Name});
      if (Argument.Claimed)
        M.Operands.push_back(operand("target", Argument));
      continue;
    }
    // A record that is passed by value brings its pointers along.
    const Contents *In = C.state().Objects.find(Argument.V.object());
    Shape Record{Argument.Pointee};
    std::optional<int64_t> Start = C.N.value(Argument.V.Number);
    for (int64_t Offset = 0;
         In && Start && Offset < std::min<int64_t>(Record.unit(), 1024);
         Offset += 8) {
      Row Member = Record.rowAt(Offset);
      Value V = valueAt(C.N, *In, *Start + Offset);
      if (V.points() || (V.Kind == Value::Pointer && Member.IsPointer))
        M.Operands.push_back({"argument", V, Name + Member.Label});
    }
  }
  return M;
}

Moment describe(Context &C, const DroppedPointer &Loss) {
  static constexpr StringRef Causes[] = {"overwritten", "overwritten", "scope",
                                         "destroyed", "freed"};
  Moment M{"lose", visiblePlace(Loss.At)};
  M.Operands.push_back(
      {.Role = "target", .V = Value::pointer(Loss.Target), .Faulty = true});
  M.Operands.push_back({"holder", Value::pointer(Loss.Holder)});
  if (Value Before = C.Mem[Loss.Target].Replaced; !Before.points())
    M.Operands.push_back({"replaced", Before});
  M.Facts.emplace_back("cause", Causes[Loss.Cause]);
  return M;
}

Moment describeSymbol(Context &C, const CallInfo &Call, const Use &Symbol) {
  Moment M = begin(C, "symbol", Call);
  M.Operands.push_back(operand("target", Symbol));
  return M;
}

Moment describeIndirectCall(Context &C, Value Code) {
  Moment M = beginOnEitherSide(C, "indirect", {}, {});
  M.Operands.push_back({.Role = "target", .V = Code, .Faulty = true});
  if (Code.Kind == Value::Function)
    M.Operands.back().Text = label(C.Program.Routines[Code.Id].Name);
  return M;
}

void describeLoops(Context &C, Moment &Fault) {
  if (C.Loops.empty() || C.Mem.OnDevice)
    return;
  const ActiveLoop &Inner = C.Loops.back();
  auto Last = [&](Num X) { return checks::inLastIteration(C, X); };
  if (const Contents *In = C.state().Objects.find(Inner.Variable))
    Fault.Facts.emplace_back("counter",
                             amount(C, C.Mem[Inner.Variable].Name,
                                    Last(valueAt(C.N, *In, 0).number())));
  std::optional<Operand> Entry;
  for (Operand &O : Fault.Operands) {
    const Trace *Read = findTrace(O.V.History, {Trace::Loaded});
    Value Address = Read && O.Role != "slot" ? Read->Subject : O.V;
    const Trace *Step = findTrace(Address.History, {Trace::Indexed});
    if (O.Faulty && Step && Step->Birth >= Inner.Began) {
      Address.Number = Last(Address.Number);
      Entry = {"entry", Address, label(Step->At.Where.text())};
      Fault.Facts.emplace_back("index", amount(C, Step->At.Where.text(),
                                               Last(Step->Operand.number())));
    }
    if (O.V.points())
      O.V.Number = Last(O.V.Number);
  }
  if (Entry)
    Fault.Operands.push_back(*Entry);
}

} // namespace cudatidy::diagram
