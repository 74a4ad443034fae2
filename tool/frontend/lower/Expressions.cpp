// Expressions that give a scalar or an address.

#include "frontend/lower/FunctionBuilder.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lowering {

using ir::Opcode;

Operand FunctionBuilder::evaluate(const Expr *E) {
  if (E->getType().isNull() || E->isTypeDependent())
    return unseen(E);
  if (Operand Known = Bound.lookup(E))
    return Known;
  if (!E->isPRValue() ||
      !(E->getType()->isRecordType() || E->getType()->isArrayType()))
    return evaluateDirectly(E);
  Operand Address = temporary(E->getType(), E);
  initialise(Address, E->getType(), E);
  return Address;
}

Operand FunctionBuilder::scalar(const Expr *E) {
  return E->isGLValue() ? read(E) : evaluate(E);
}

Operand FunctionBuilder::fold(const Expr *E) {
  Expr::EvalResult Result;
  if (E->isValueDependent() || E->containsErrors() ||
      !E->EvaluateAsRValue(Result, Ctx) || Result.HasSideEffects)
    return {};
  if (Result.Val.isInt())
    return number(Result.Val.getInt().extOrTrunc(64).getSExtValue());
  if (!Result.Val.isFloat())
    return {};
  bool Inexact = false;
  llvm::APFloat &Value = Result.Val.getFloat();
  Value.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmTowardZero,
                &Inexact);
  return number(Value.bitcastToAPInt().getSExtValue());
}

static std::optional<ir::BuiltinVariable> builtinVariable(const ValueDecl *D) {
  using ir::BuiltinVariable;
  if (!D->getIdentifier() ||
      !D->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return std::nullopt;
  return llvm::StringSwitch<std::optional<BuiltinVariable>>(D->getName())
      .Case("threadIdx", BuiltinVariable::ThreadIdx)
      .Case("blockIdx", BuiltinVariable::BlockIdx)
      .Case("blockDim", BuiltinVariable::BlockDim)
      .Case("gridDim", BuiltinVariable::GridDim)
      .Default(std::nullopt);
}

static bool mentionsSizeOf(const Stmt *S) {
  return S && (isa<UnaryExprOrTypeTraitExpr>(S) ||
               llvm::any_of(S->children(), mentionsSizeOf));
}

Operand FunctionBuilder::read(const Expr *E) {
  const Expr *Bare = E->IgnoreParens();
  const ValueDecl *Named = nullptr;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Bare))
    Named = Reference->getDecl();
  if (const auto *Member = dyn_cast<MemberExpr>(Bare)) {
    Named = Member->getMemberDecl();
    const auto *Base = dyn_cast<DeclRefExpr>(Member->getBase());
    if (auto Builtin = Base ? builtinVariable(Base->getDecl()) : std::nullopt)
      if (const auto *Axis = dyn_cast<FieldDecl>(Named))
        return produce({.Op = Opcode::Builtin,
                        .Extra = uint32_t(*Builtin),
                        .Size = Axis->getFieldIndex()});
  }
  // A constant is folded, unless that would hide where a size came from.
  const auto *V = dyn_cast_or_null<VarDecl>(Named);
  if (V && !Variables.contains(V) && V->getType().isConstQualified() &&
      V->getType()->isArithmeticType()) {
    const Expr *Init = V->getAnyInitializer();
    if (Operand Value = fold(E))
      return Init && !isSystem(V) && mentionsSizeOf(Init) ? scalar(Init)
                                                          : Value;
  }
  Operand Value = load(evaluate(E), E->getType(), E);
  return E->refersToBitField() ? Operand() : Value;
}

Operand FunctionBuilder::self() {
  if (InitialisedObject)
    return InitialisedObject;
  Operand This = ThisSlot ? load(ThisSlot, Ctx.VoidPtrTy) : Operand();
  if (!ThisCapture)
    return This;
  This = member(This, ThisCapture);
  return ThisCapture->getType()->isPointerType() ? loadPointer(This) : This;
}

Operand FunctionBuilder::variable(const ValueDecl *D) {
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return B.function(F);
  if (const FieldDecl *Capture = Captures.lookup(D)) {
    Operand Address = member(load(ThisSlot, Ctx.VoidPtrTy), Capture);
    return Capture->getType()->isReferenceType() ? loadPointer(Address)
                                                 : Address;
  }
  if (const auto *Part = dyn_cast<BindingDecl>(D))
    return Part->getBinding() ? evaluate(Part->getBinding()) : Operand();
  const auto *V = dyn_cast<VarDecl>(D);
  if (!V || V->isInvalidDecl())
    return {};
  if (auto Builtin = builtinVariable(V)) {
    Operand Address = temporary(V->getType(), nullptr);
    for (int64_t Axis = 0; Axis < 3; ++Axis)
      store(offset(Address, 4 * Axis),
            produce({.Op = Opcode::Builtin,
                     .Extra = uint32_t(*Builtin),
                     .Size = Axis}),
            Ctx.UnsignedIntTy);
    return Address;
  }
  Operand Address = V->hasLocalStorage() ? Variables.lookup(V) : B.global(V);
  bool Indirect = V->getType()->isReferenceType() || Address == ResultSlot ||
                  (isa<ParmVarDecl>(V) && V->getType()->isRecordType());
  return Indirect ? load(Address, Ctx.VoidPtrTy) : Address;
}

Operand FunctionBuilder::member(Operand Base, const FieldDecl *F) {
  return F->isInvalidDecl() ? Operand()
                            : offset(Base, B.offsetOf(F), B.field(F));
}

Operand FunctionBuilder::memberExpression(const MemberExpr *E) {
  Operand Base = evaluate(E->getBase());
  const auto *F = dyn_cast<FieldDecl>(E->getMemberDecl());
  if (!F)
    return isa<EnumConstantDecl>(E->getMemberDecl())
               ? fold(E)
               : variable(E->getMemberDecl());
  Operand Address = member(Base, F);
  if (F->getType()->isReferenceType())
    return load(Address, F->getType(), E);
  // In C, a member of a returned record is a value.
  return E->isPRValue() ? load(Address, E->getType()) : Address;
}

Operand FunctionBuilder::toBase(Operand Address, const CastExpr *E) {
  bool Down = E->getCastKind() == CK_BaseToDerived;
  QualType T = Down ? E->getType() : E->getSubExpr()->getType();
  T = T->isPointerType() ? T->getPointeeType() : T;
  int64_t Total = 0;
  for (const CXXBaseSpecifier *Base : E->path()) {
    std::optional<int64_t> Offset = B.offsetOf(T->getAsCXXRecordDecl(), *Base);
    if (!Offset) {
      forget(Address);
      return {};
    }
    Total += *Offset;
    T = Base->getType();
  }
  return offset(Address, Down ? -Total : Total);
}

Operand FunctionBuilder::cast(const CastExpr *E) {
  const Expr *Sub = E->getSubExpr();
  QualType From = Sub->getType(), To = E->getType();
  if (E->getCastKind() == CK_LValueToRValue)
    return read(Sub);
  Operand Value = evaluate(Sub);
  switch (E->getCastKind()) {
  case CK_NullToPointer:
    return null();
  case CK_BitCast:
    return From->isPointerType() && To->isPointerType()
               ? retype(Value, From->getPointeeType(), To->getPointeeType())
               : Operand();
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return toBase(Value, E);
  case CK_PointerToBoolean:
  case CK_IntegralToBoolean:
    return binary(ir::BinaryOp::NotEqual, Value, number(0));
  case CK_IntegralCast:
    if (Value.Kind != Operand::Constant && B.sizeOf(To) >= 4)
      return Value;
    [[fallthrough]];
  case CK_FloatingToIntegral:
    return produce({.Op = Opcode::Convert,
                    .Class = classOf(From),
                    .Flags = uint16_t(To->isUnsignedIntegerOrEnumerationType()
                                          ? ir::Instruction::Unsigned
                                          : 0),
                    .A = Value,
                    .Size = B.sizeOf(To) * 8});
  case CK_IntegralToFloating:
    return Value.Kind == Operand::Constant ? fold(E) : Operand();
  case CK_ToVoid:
    return produce({.Op = Opcode::Move, .A = Value});
  case CK_NoOp:
  case CK_FloatingCast:
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_UserDefinedConversion:
  case CK_LValueBitCast:
  case CK_PointerToIntegral:
  case CK_IntegralToPointer:
  case CK_AddressSpaceConversion:
    return Value;
  default:
    forget(From->isPointerType() || Sub->isGLValue() ? Value : Operand());
    return {};
  }
}

Operand FunctionBuilder::choose(const Expr *Test,
                                llvm::function_ref<Operand(bool)> Arm) {
  Operand Result = produce({.Op = Opcode::Move});
  Label Else, End;
  condition(Test, Else, false);
  ++Depth;
  for (bool Taken : {true, false}) {
    size_t Outer = Cleanups.size();
    emit({.Op = Opcode::Move, .Result = Result.Index, .A = Arm(Taken)});
    // Temporaries with nothing to destroy may outlive the arm.
    Cleanups.erase(
        std::remove_if(Cleanups.begin() + ptrdiff_t(Outer), Cleanups.end(),
                       [](auto &C) { return !C.Type.isDestructedType(); }),
        Cleanups.end());
    popCleanups(Outer);
    NextRegister = Result.Index + 1;
    if (Taken)
      jump(End);
    place(Taken ? Else : End);
  }
  --Depth;
  return Result;
}

Operand FunctionBuilder::conditional(const AbstractConditionalOperator *E,
                                     Operand Destination) {
  if (const auto *Short = dyn_cast<BinaryConditionalOperator>(E)) {
    Operand Common = evaluate(Short->getCommon());
    Bound[Short->getOpaqueValue()] = Common;
  }
  return choose(E->getCond(), [&](bool Taken) {
    const Expr *Arm = Taken ? E->getTrueExpr() : E->getFalseExpr();
    if (!Destination || Arm->getType()->isVoidType())
      return evaluate(Arm);
    initialise(Destination, E->getType(), Arm);
    return Operand();
  });
}

Operand FunctionBuilder::sizeOf(const UnaryExprOrTypeTraitExpr *E) {
  Operand Value = fold(E);
  if (!Value || E->getKind() != UETT_SizeOf)
    return Value;
  ir::SizeOf Entry{B.type(E->getTypeOfArgument().getNonReferenceType())};
  if (!E->isArgumentType()) {
    const Expr *Measured = E->getArgumentExpr()->IgnoreParens();
    Entry.Operand = B.span(Measured);
    if (const auto *Reference = dyn_cast<DeclRefExpr>(Measured))
      if (const auto *P = dyn_cast<ParmVarDecl>(Reference->getDecl()))
        Entry.Decayed = P->getOriginalType()->isArrayType();
  }
  B.U.SizeOfs.push_back(Entry);
  return produce({.Op = Opcode::SizeOf,
                  .A = Value,
                  .Extra = uint32_t(B.U.SizeOfs.size() - 1),
                  .Where = B.span(E)});
}

Operand FunctionBuilder::statementExpression(const StmtExpr *E) {
  const CompoundStmt *Block = E->getSubStmt();
  Operand Result = produce({.Op = Opcode::Move});
  llvm::SaveAndRestore Outer(BaseRegister, NextRegister);
  scoped(Block->getSourceRange(), [&] {
    for (const Stmt *S : Block->body())
      if (S == Block->body_back() && isa<Expr>(S))
        emit({.Op = Opcode::Move,
              .Result = Result.Index,
              .A = evaluate(llvm::cast<Expr>(S))});
      else
        statement(S);
  });
  return Result;
}

Operand FunctionBuilder::unseen(const Stmt *S) {
  // Assembly can read the block's index without naming blockIdx.
  const auto *Assembly = dyn_cast<GCCAsmStmt>(S);
  if (Assembly && StringRef(Assembly->getAsmString()).contains("ctaid"))
    produce({.Op = Opcode::Builtin,
             .Extra = uint32_t(ir::BuiltinVariable::BlockIdx)});
  for (const Stmt *Child : S->children())
    if (const auto *E = dyn_cast_or_null<Expr>(Child))
      forget(evaluate(E));
  return {};
}

Operand FunctionBuilder::evaluateDirectly(const Expr *E) {
  // Long chains of operators nest as deeply as they are long.
  if (isa<BinaryOperator, CXXOperatorCallExpr>(E)) {
    Operand Result;
    B.Sema.runWithSufficientStackSpace(E->getExprLoc(), [&] {
      Result = isa<CallExpr>(E) ? call(llvm::cast<CallExpr>(E), {})
                                : binaryOperator(llvm::cast<BinaryOperator>(E));
    });
    return Result;
  }
  if (const Expr *Inner = unwrap(E); Inner != E)
    return evaluate(Inner);
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return cast(Cast);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return call(Call, {});
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return conditional(Choice, {});
  switch (E->getStmtClass()) {
  case Stmt::DeclRefExprClass: {
    const ValueDecl *D = llvm::cast<DeclRefExpr>(E)->getDecl();
    return isa<EnumConstantDecl>(D) ? fold(E) : variable(D);
  }
  case Stmt::MemberExprClass:
    return memberExpression(llvm::cast<MemberExpr>(E));
  case Stmt::ArraySubscriptExprClass: {
    const auto *Subscript = llvm::cast<ArraySubscriptExpr>(E);
    Operand Base = evaluate(Subscript->getBase());
    return element(Base, evaluate(Subscript->getIdx()), E->getType(),
                   Subscript->getIdx());
  }
  case Stmt::UnaryOperatorClass:
    return unary(llvm::cast<UnaryOperator>(E));
  case Stmt::UnaryExprOrTypeTraitExprClass:
    return sizeOf(llvm::cast<UnaryExprOrTypeTraitExpr>(E));
  case Stmt::CXXThisExprClass:
    return self();
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
    return null();
  case Stmt::StringLiteralClass:
  case Stmt::PredefinedExprClass:
    return B.hiddenGlobal(E->getType(), B.span(E->getBeginLoc()),
                          ir::Storage::Literal);
  case Stmt::MaterializeTemporaryExprClass:
    return materialise(llvm::cast<MaterializeTemporaryExpr>(E));
  case Stmt::CompoundLiteralExprClass: {
    Operand Address =
        local("", E->getType(), B.span(E), ir::Storage::Temporary);
    emit({.Op = Opcode::Declare, .A = Address});
    initialise(Address, E->getType(),
               llvm::cast<CompoundLiteralExpr>(E)->getInitializer());
    return E->isGLValue() ? Address : load(Address, E->getType());
  }
  case Stmt::InitListExprClass:
    if (const auto *List = llvm::cast<InitListExpr>(E); List->getNumInits() > 0)
      return evaluate(List->getInit(0));
    [[fallthrough]];
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return E->getType()->isPointerType() ? null() : number(0);
  case Stmt::CXXNewExprClass:
    return newExpression(llvm::cast<CXXNewExpr>(E));
  case Stmt::CXXDeleteExprClass: {
    const auto *Delete = llvm::cast<CXXDeleteExpr>(E);
    deleteObject(evaluate(Delete->getArgument()), Delete->getDestroyedType(),
                 Delete->isArrayFormAsWritten(), B.span(E), Delete);
    return {};
  }
  case Stmt::StmtExprClass:
    return statementExpression(llvm::cast<StmtExpr>(E));
  case Stmt::CXXThrowExprClass:
    return emit({.Op = Opcode::Stop});
  case Stmt::OpaqueValueExprClass:
  case Stmt::CXXTypeidExprClass:
    return {};
  default:
    Operand Value = E->isPRValue() ? fold(E) : Operand();
    return Value ? Value : unseen(E);
  }
}

const Expr *FunctionBuilder::unwrap(const Expr *E) {
  if (const Expr *Inner = E->IgnoreParens(); Inner != E)
    return Inner;
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return Full->getSubExpr();
  if (const auto *Bind = dyn_cast<CXXBindTemporaryExpr>(E))
    return Bind->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return Default->getExpr();
  if (const auto *Substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    return Substituted->getReplacement();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return Rewritten->getSemanticForm();
  return E;
}

} // namespace cudatidy::lowering
