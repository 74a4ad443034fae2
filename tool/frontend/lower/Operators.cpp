// The built-in unary, binary and assignment operators.

#include "frontend/lower/FunctionBuilder.h"

using namespace clang;

namespace cudatidy::lowering {

using ir::BinaryOp;

/// How far a constant operand moves a variable, in bytes for a pointer.
Operand FunctionBuilder::stride(QualType T, Operand By, bool Backward) {
  if (By.Kind != Operand::Constant)
    return {};
  int64_t Unit = T->isPointerType() ? B.sizeOf(T->getPointeeType()) : 1;
  return number(
      int64_t(uint64_t(B.U.Constants[By.Index]) * (Backward ? -Unit : Unit)));
}

Operand FunctionBuilder::unary(const UnaryOperator *E) {
  const Expr *Sub = E->getSubExpr();
  QualType T = Sub->getType();
  Operand Value = evaluate(Sub);
  bool Float = classOf(T) == ir::Scalar::Float;
  if (E->isIncrementDecrementOp()) {
    Operand Old = load(Value, T, Sub), By = number(E->isIncrementOp() ? 1 : -1);
    Operand New = T->isPointerType() ? element(Old, By, T->getPointeeType())
                  : Float            ? Operand()
                                     : binary(BinaryOp::Add, Old, By, T);
    step(Value, New, T, Sub, stride(T, By, false));
    return E->isGLValue() ? Value : E->isPrefix() ? New : Old;
  }
  switch (E->getOpcode()) {
  case UO_Deref:
  case UO_AddrOf:
  case UO_Plus:
  case UO_Extension:
    return Value;
  case UO_Minus:
    if (Value.Kind == Operand::Constant)
      return fold(E);
    return Float ? Operand() : binary(BinaryOp::Sub, number(0), Value, T);
  case UO_Not:
    return binary(BinaryOp::Sub, number(-1), Value, T);
  case UO_LNot:
    return Float ? Operand() : binary(BinaryOp::Equal, Value, number(0));
  default:
    return {};
  }
}

Operand FunctionBuilder::arithmetic(BinaryOperatorKind Op, Operand Left,
                                    const Expr *LeftSource, Operand Right,
                                    const Expr *RightSource) {
  QualType T = LeftSource->getType(), Other = RightSource->getType();
  if (T->isRealFloatingType() && Left && Right && (Op == BO_EQ || Op == BO_NE))
    return produce({.Op = ir::Opcode::Binary,
                    .Class = ir::Scalar::Float,
                    .A = Left,
                    .B = Right,
                    .Extra = uint32_t(Op == BO_EQ ? BinaryOp::Equal
                                                  : BinaryOp::NotEqual)});
  if (classOf(T) == ir::Scalar::Float || classOf(Other) == ir::Scalar::Float)
    return {};
  if (Op == BO_Add && Other->isPointerType())
    return element(Right, Left, Other->getPointeeType(), LeftSource);
  if (Op == BO_Add && T->isPointerType())
    return element(Left, Right, T->getPointeeType(), RightSource);
  if (Op == BO_Sub && T->isPointerType())
    return subtractFromPointer(Left, Right, T->getPointeeType(),
                               Other->isPointerType());
  if (Op == BO_GT || Op == BO_GE)
    std::swap(Left, Right);
  static const std::pair<BinaryOperatorKind, BinaryOp> Table[] = {
      {BO_Add, BinaryOp::Add},      {BO_Sub, BinaryOp::Sub},
      {BO_Mul, BinaryOp::Mul},      {BO_Div, BinaryOp::Div},
      {BO_Rem, BinaryOp::Rem},      {BO_Shl, BinaryOp::Shl},
      {BO_Shr, BinaryOp::Shr},      {BO_And, BinaryOp::And},
      {BO_Or, BinaryOp::Or},        {BO_Xor, BinaryOp::Xor},
      {BO_LT, BinaryOp::Less},      {BO_GT, BinaryOp::Less},
      {BO_LE, BinaryOp::LessEqual}, {BO_GE, BinaryOp::LessEqual},
      {BO_EQ, BinaryOp::Equal},     {BO_NE, BinaryOp::NotEqual}};
  for (auto [Source, Lowered] : Table)
    if (Source == Op)
      return binary(Lowered, Left, Right, T);
  return {};
}

Operand FunctionBuilder::subtractFromPointer(Operand Left, Operand Right,
                                             QualType Element,
                                             bool RightIsPointer) {
  if (!RightIsPointer)
    return element(Left, binary(BinaryOp::Sub, number(0), Right), Element);
  return binary(BinaryOp::Div, binary(BinaryOp::Sub, Left, Right),
                number(std::max<int64_t>(B.sizeOf(Element), 1)));
}

Operand FunctionBuilder::assignment(const BinaryOperator *E) {
  const Expr *Target = E->getLHS();
  QualType T = Target->getType();
  Operand Value = evaluate(E->getRHS());
  Operand Address = evaluate(Target);
  if (T->isRecordType()) {
    copy(Address, Value, T, E);
    return Address;
  }
  BinaryOperatorKind Op = E->getOpcode();
  Operand Change = Value;
  if (E->isCompoundAssignmentOp())
    Value = arithmetic(BinaryOperator::getOpForCompoundAssignment(Op),
                       load(Address, T, Target), Target, Change, E->getRHS());
  Operand By = stride(T, Change, Op == BO_SubAssign);
  const auto *Named = dyn_cast<DeclRefExpr>(E->getRHS()->IgnoreParenImpCasts());
  if (!By && Named && Op == BO_AddAssign && T->isIntegerType() &&
      Named->getDecl()->getType()->isIntegerType())
    By = Variables.lookup(Named->getDecl());
  if (Target->refersToBitField())
    store(Address, {}, Ctx.CharTy, Target);
  else if (Op == BO_AddAssign || Op == BO_SubAssign)
    step(Address, Value, T, Target, By);
  else
    store(Address, Value, T, Target);
  return E->isGLValue() ? Address : Value;
}

Operand FunctionBuilder::binaryOperator(const BinaryOperator *E) {
  if (E->getLHS()->isTypeDependent() || E->getRHS()->isTypeDependent() ||
      E->isPtrMemOp())
    return unseen(E);
  if (E->isAssignmentOp())
    return assignment(E);
  if (E->isLogicalOp())
    return choose(E, [&](bool Holds) { return number(Holds); });
  Operand Left = evaluate(E->getLHS()), Right = evaluate(E->getRHS());
  if (E->isCommaOp())
    return Right;
  Operand Result =
      arithmetic(E->getOpcode(), Left, E->getLHS(), Right, E->getRHS());
  // Checks read how the factors of a size are spelled.
  if (Result && E->getOpcode() == BO_Mul &&
      Ctx.hasSameType(E->getType(), Ctx.getSizeType()) &&
      !(Current && runsOnDevice(Current)))
    B.U.Code.back().Where = B.span(E);
  return Result;
}

} // namespace cudatidy::lowering
