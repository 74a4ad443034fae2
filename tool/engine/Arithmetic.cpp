// Operators on integers and pointers.

#include "engine/Interpreter.h"
#include "llvm/Support/MathExtras.h"
#include <bit>
#include <cmath>

namespace cudatidy::engine {

using ir::BinaryOp;
using ir::Scalar;

static bool isComparison(BinaryOp Op) {
  return Op >= BinaryOp::Less && Op <= BinaryOp::NotEqual;
}

static int64_t truncate(int64_t Value, const ir::Instruction &I) {
  if (I.Size <= 0 || I.Size >= 64)
    return Value;
  return I.has(ir::Instruction::Unsigned)
             ? int64_t(Value & llvm::maskTrailingOnes<uint64_t>(I.Size))
             : llvm::SignExtend64(Value, I.Size);
}

Num Interpreter::truth(Value V) {
  if (V.Kind == Value::Function)
    return Num::One;
  if (V.points())
    return object(V).NonNull;
  return V.object() == ObjectId::Null
             ? V.Number
             : Mem.identify(V, Scalar::Integer).number();
}

Value Interpreter::advance(Value Pointer, Num Bytes) {
  if (Pointer.Kind != Value::Pointer ||
      (N.taints(Bytes) & Symbol::Displacement) != 0)
    return {};
  Pointer.Number = N.add(Pointer.Number, Bytes);
  Pointer.Flags |= Value::Computed;
  return Pointer;
}

Value Interpreter::comparePointers(State &S, BinaryOp Op, Value A, Value B) {
  auto IsNull = [](Value V) {
    return (V.object() == ObjectId::Null || V.Kind == Value::Integer) &&
           V.Number == Num::Zero;
  };
  if (A.Kind == B.Kind && A.Id == B.Id &&
      A.object() != ObjectId::Uninitialised && A.Kind != Value::Unknown) {
    S.Gap =
        N.add(N.sub(B.Number, A.Number), N.constant(Op == BinaryOp::LessEqual));
    return Value::integer(N.apply(Op, A.Number, B.Number));
  }
  if (Op != BinaryOp::Equal && Op != BinaryOp::NotEqual)
    return {};
  if (IsNull(A) || IsNull(B))
    return Value::integer(N.apply(Op, truth(IsNull(A) ? B : A), Num::Zero));
  auto IsDefinite = [&](Value V) {
    return V.Kind == Value::Function ||
           (V.points() && object(V).Kind < Object::Symbolic);
  };
  if (IsDefinite(A) && IsDefinite(B))
    return Value::integer(N.constant(Op == BinaryOp::NotEqual));
  return {};
}

Value Interpreter::pointerArithmetic(State &S, BinaryOp Op, Value A, Value B) {
  if (Op == BinaryOp::Add && B.points() && !A.points())
    std::swap(A, B);
  if (Op == BinaryOp::Sub && A.points() && B.points()) {
    if (A.Id == B.Id)
      return Value::integer(N.sub(A.Number, B.Number));
    // Adding such a difference to a pointer moves it to the other space.
    bool Apart = space(A) != space(B);
    Mem.forget(S, A, Forget::Ownership);
    return Value::integer(
        Mem.freshNumber({}, Apart ? Symbol::Displacement : 0));
  }
  Num Amount = Mem.identify(B, Scalar::Integer).number();
  Value Result;
  if (B.Kind != Value::Pointer && (Op == BinaryOp::Add || Op == BinaryOp::Sub))
    Result = advance(A, N.scale(Amount, Op == BinaryOp::Add ? 1 : -1));
  else if (Op == BinaryOp::And && S.Known.range(N, Amount).Hi < 0)
    Result = advance(A, Num::Unknown);
  if (!Result.points() && Op != BinaryOp::Rem)
    for (Value V : {A, B})
      Mem.forget(S, V, Forget::Ownership);
  return Result;
}

/// Follows sizes through arithmetic, so that a check can tell bytes from
/// counts.
const Trace *Interpreter::sizeHistory(const Instruction &I, Value A, Value B) {
  auto IsSize = [](Value V) {
    return findTrace(
        V.History, {Trace::SizeOf, Trace::Scaled, Trace::Summed, Trace::Pitch});
  };
  auto Op = BinaryOp(I.Extra);
  const Trace *Left = IsSize(A), *Right = IsSize(B);
  if ((!Left && !Right) || isComparison(Op))
    return nullptr;
  if (Op == BinaryOp::Mul)
    return Mem.trace(
        {.Kind = Trace::Scaled,
         .Special = (Left ? I.B : I.A).Kind == ir::Operand::Constant,
         .Subject = Left ? A : B,
         .Operand = Left ? B : A});
  if (Op == BinaryOp::Add || Op == BinaryOp::Sub)
    return Mem.trace({.Kind = Trace::Summed, .Subject = A, .Operand = B});
  if (Op == BinaryOp::Div && Left && Right && Left->Kind == Trace::SizeOf &&
      Left->Detail && Left->Type.is(ir::Type::Pointer) &&
      Right->Type.name() == Left->Type.element().name())
    return Mem.trace({.Kind = Trace::Summed, .Special = true, .Subject = A});
  // A size over a size is a count. Anything else may be either.
  return Op == BinaryOp::Div && Right ? nullptr
                                      : Mem.trace({.Kind = Trace::Summed});
}

Value Interpreter::binary(State &S, const Instruction &I, Value A, Value B) {
  auto Op = BinaryOp(I.Extra);
  S.Gap = Num::Unknown;
  if (I.Class == Scalar::Float) {
    std::optional<int64_t> X = N.value(A.number()), Y = N.value(B.number());
    return X && Y ? Value::integer(N.constant((std::bit_cast<double>(*X) ==
                                               std::bit_cast<double>(*Y)) ==
                                              (Op == BinaryOp::Equal)))
                  : Value();
  }

  if (isComparison(Op) && (A.Kind > Value::Integer || B.Kind > Value::Integer))
    return comparePointers(S, Op, A, B);
  for (Value *V : {&A, &B})
    if (V->object() == ObjectId::Null)
      *V = Value::integer(V->Number);
  if (A.Kind > Value::Integer || B.Kind > Value::Integer)
    return pointerArithmetic(S, Op, A, B);

  Num Left = Mem.identify(A, Scalar::Integer).number();
  Num Right = Mem.identify(B, Scalar::Integer).number();
  bool Unsigned = I.has(Instruction::Unsigned);
  for (Num *X : {&Left, &Right}) {
    std::optional<int64_t> Known = N.value(*X);
    if (!Known ||
        (Op <= BinaryOp::Mul || Op == BinaryOp::Shl || Op == BinaryOp::And))
      continue;
    *X = N.constant(truncate(*Known, I));
    // The upper half of a 64-bit unsigned type has no place in a polynomial.
    if (Unsigned && *Known < 0 && I.Size == 64 && Op != BinaryOp::Equal &&
        Op != BinaryOp::NotEqual)
      return {};
  }
  Num Result = N.apply(Op, Left, Right);
  if (isComparison(Op)) {
    S.Gap = N.add(N.sub(Right, Left), N.constant(Op == BinaryOp::LessEqual));
    // Comparing as unsigned is how people test for a negative number too.
    if (Unsigned &&
        (S.Known.range(N, Left).Hi < 0 || S.Known.range(N, Right).Hi < 0) &&
        !N.value(Result))
      return {};
    return Value::integer(Result);
  }
  if (std::optional<int64_t> Known = N.value(Result))
    Result = N.constant(truncate(*Known, I));
  if (Result == Num::Unknown)
    Result = Mem.freshNumber({}, N.taints(Left) | N.taints(Right));
  Value V = Value::integer(Result, sizeHistory(I, A, B));
  V.Flags = Value::Computed;
  return V;
}

Value Interpreter::convert(State &S, const Instruction &I, Value V) {
  std::optional<int64_t> Known = N.value(V.number());
  if (I.Class == Scalar::Float) {
    double Real = Known ? std::bit_cast<double>(*Known) : NAN;
    Value Whole = std::abs(Real) < 1e18
                      ? Value::integer(N.constant(truncate(int64_t(Real), I)))
                      : Mem.identify({}, Scalar::Integer);
    return traced(Whole,
                  {.Kind = Trace::Rounded, .Special = Known && Real != 0});
  }
  if (Known) {
    V.Number = N.constant(truncate(*Known, I));
    return V;
  }
  Range R = S.Known.range(N, V.number());
  return truncate(R.Lo, I) == R.Lo && truncate(R.Hi, I) == R.Hi ? V : Value();
}

} // namespace cudatidy::engine
