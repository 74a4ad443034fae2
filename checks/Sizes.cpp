#include "checks/Sizes.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::checks {

static void addFactors(Measure &M, Value Number, bool InSum, unsigned Depth) {
  const Trace *Step = findTrace(Number.History, {Trace::SizeOf, Trace::Scaled,
                                                 Trace::Summed, Trace::Pitch});
  if (!Step)
    return;
  M.Mixed |= Step->Kind == Trace::Summed || Depth > 6;
  M.Scaled |= Step->Kind == Trace::Scaled;
  if (Step->Kind == Trace::Pitch)
    M.Pitch = Step;
  else if (Step->Kind == Trace::Summed && Step->Special)
    M.LengthOfPointer = findTrace(Step->Subject.History, {Trace::SizeOf});
  else if (Step->Kind == Trace::SizeOf && !InSum)
    M.SizeOfs.push_back(Step);
  else if (Step->Kind == Trace::Scaled && Step->Special)
    M.Literals.push_back(Step->Operand.number());
  if (Step->Kind != Trace::Pitch && Depth <= 6)
    for (Value Part : {Step->Subject, Step->Operand})
      addFactors(M, Part, InSum || Step->Kind == Trace::Summed, Depth + 1);
}

Measure::Measure(Value Number) { addFactors(*this, Number, false, 0); }

const Trace *unitOf(const Object &Allocated) {
  return Measure(Value::integer(Num::One, Allocated.SizeHistory)).onlySizeOf();
}

bool hasFactor(const Trace &Size, StringRef Text) {
  return Size.Kind == Trace::Scaled && !Text.empty() &&
         llvm::any_of(llvm::split(Size.At.Where.text(), '*'),
                      [&](StringRef Factor) { return Factor.trim() == Text; });
}

TypeRef pointeeOf(Context &C, const Use &Pointer) {
  const Trace *Cast = findTrace(Pointer.V.History, {Trace::Erased});
  if (Pointer.Pointee && !Pointer.Pointee.is(ir::Type::Void))
    return Pointer.Pointee.innermost();
  if (Cast)
    return Cast->Type.innermost();
  return Pointer.V.Number == Num::Zero && Pointer.V.points()
             ? C.object(Pointer.V).Type.innermost()
             : TypeRef();
}

Num inLastIteration(Context &C, Num X) {
  const auto &Decisions = C.state().Decisions;
  for (const ActiveLoop &L : llvm::reverse(C.Loops))
    if (L.Phase == ActiveLoop::General &&
        (Decisions.empty() || Decisions.back().When < L.Rest.Birth))
      X = C.N.substitute(X, L.Rest.Counter, C.N.sub(L.Rest.Trips, Num::One));
  return X;
}

bool exceeds(Context &C, Num Larger, Num Smaller) {
  Num Excess = C.N.sub(Larger, Smaller);
  if (C.range(Excess).Lo > 0)
    return true;
  if (Excess == Num::Unknown || C.range(Excess).Hi <= 0)
    return false;
  Numbers::Polynomial Over = C.N.expand(Excess), Base = C.N.expand(Smaller);
  return Over.Constant >= 0 && llvm::all_of(Over.Terms, [&](Numbers::Term T) {
           return T.Coefficient > 0 &&
                  llvm::any_of(Base.Terms, [&](Numbers::Term B) {
                    return B.Product == T.Product && B.Coefficient > 0;
                  });
         });
}

std::string describeSize(Context &C, Num Bytes, Place Spelling) {
  if (std::optional<int64_t> Known = C.constant(Bytes))
    return std::to_string(*Known) + (*Known == 1 ? " byte" : " bytes");
  return quote(Spelling.text(), "fewer") + " bytes";
}

std::string asOperand(StringRef Text) {
  int Depth = 0;
  for (auto [Position, Letter] : llvm::enumerate(Text)) {
    Depth +=
        StringRef("([").contains(Letter) - StringRef(")]").contains(Letter);
    bool Arrow = Text.substr(Position).starts_with("->") ||
                 (Position > 0 && Text.substr(Position - 1).starts_with("->"));
    if (Depth == 0 && !Arrow && StringRef("+-/%<>?&|^=").contains(Letter))
      return ("(" + Text + ")").str();
  }
  return Text.str();
}

} // namespace cudatidy::checks
