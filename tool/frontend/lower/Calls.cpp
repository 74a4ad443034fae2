// Calls and kernel launches.

#include "frontend/lower/FunctionBuilder.h"

using namespace clang;

namespace cudatidy::lowering {

using ir::Argument;

Operand FunctionBuilder::emitCall(Operand Callee, ArrayRef<Argument> Args,
                                  ir::SpanId Where, ir::Call Call,
                                  ir::Opcode Op) {
  Call.Arguments = {uint32_t(B.U.Arguments.size()), uint32_t(Args.size())};
  llvm::append_range(B.U.Arguments, Args);
  B.U.Calls.push_back(Call);
  return produce({.Op = Op,
                  .A = Callee,
                  .Extra = uint32_t(B.U.Calls.size() - 1),
                  .Where = Where != ir::SpanId::None ? Where : Site});
}

Operand FunctionBuilder::intrinsic(StringRef Name, ArrayRef<Operand> Args,
                                   ir::SpanId Where) {
  SmallVector<Argument> Described;
  for (Operand Value : Args)
    Described.push_back({Value});
  return emitCall(B.intrinsic(Name), Described, Where);
}

static const CXXMethodDecl *callOperator(const CXXRecordDecl *Class) {
  const CXXMethodDecl *Found = nullptr;
  DeclarationName Name =
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  for (const NamedDecl *D : Class->lookup(Name)) {
    if (Found)
      return nullptr;
    Found = dyn_cast<CXXMethodDecl>(D);
  }
  return Found;
}

/// A library function is given the pointer inside an iterator, and is told what
/// the argument's type says about it.
void FunctionBuilder::describeForLibrary(Argument &A, QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return;
  if (wrapsPointer(T)) {
    A.Value = loadPointer(A.Value);
    A.Pointee = B.type(pointee(T));
    A.Flags = B.library(T) == Library::Iterator
                  ? 0
                  : uint32_t(Argument::DeviceWrapped);
  } else if (!isSystem(Class)) {
    if (const CXXMethodDecl *Operator = callOperator(Class))
      A.Callable = B.function(Operator);
  } else if (std::string Qualified = qualifiedName(Class);
             StringRef(Qualified).starts_with("thrust::")) {
    StringRef Name = Qualified;
    if (Name.contains("iterator"))
      A.Flags |= Argument::OpaqueIterator;
    else if (Name.contains("cuda_cub::") || Name.contains("system::cuda::"))
      A.Flags |= Argument::DevicePolicy;
    else if (Name.ends_with("seq_t") || Name.contains("::cpp::") ||
             Name.contains("::omp::") || Name.contains("::tbb::"))
      A.Flags |= Argument::HostPolicy;
    else if (Name.contains("execut"))
      A.Flags |= Argument::OpaqueIterator;
  }
}

Argument FunctionBuilder::argument(const Expr *E, const FunctionDecl *Callee,
                                   unsigned Position) {
  if (E->getType().isNull() || E->isTypeDependent())
    return {unseen(E)};
  const ParmVarDecl *Parameter = Callee && Position < Callee->getNumParams()
                                     ? Callee->getParamDecl(Position)
                                     : nullptr;
  bool ToLibrary = Callee && isSystem(Callee);
  QualType T = E->getType();
  // The name of a class before its initialisers only looks like a cast.
  const Expr *Uncast =
      T->isRecordType() ? E->IgnoreParenImpCasts() : E->IgnoreParenCasts();
  Argument A;
  if (E->isPRValue() && T->isRecordType()) {
    A.Value = temporary(T, E, ToLibrary ? nullptr : Parameter);
    initialise(A.Value, T, E);
    A.Flags = Argument::ByValue | Argument::ReadOnly;
    A.Pointee = B.type(T);
  } else if (E->isGLValue()) {
    A.Value = evaluate(E);
    A.Flags = Argument::Reference;
    if (T.isConstQualified())
      A.Flags |= Argument::ReadOnly;
    A.Pointee = B.type(T);
  } else {
    A.Value = evaluate(E);
    QualType Written = Uncast->getType();
    if (T->isPointerType() && T->getPointeeType().isConstQualified())
      A.Flags = Argument::ReadOnly;
    if (const ArrayType *Array = Ctx.getAsArrayType(Written))
      A.Pointee = B.type(Array->getElementType());
    else if (Written->isPointerType())
      A.Pointee = B.type(Written->getPointeeType());
    else if (classOf(T) == ir::Scalar::Pointer)
      A.Pointee = B.type(Ctx.VoidTy);
  }
  if (ToLibrary)
    describeForLibrary(A, E->IgnoreParenImpCasts()->getType());
  if (!isa<CXXDefaultArgExpr>(E) &&
      (A.Pointee != ir::TypeId::None || !Current || !runsOnDevice(Current))) {
    A.Where = B.span(E);
    A.Uncast = B.span(Uncast);
  }
  return A;
}

static SourceLocation nameOfCallee(const CallExpr *E) {
  const Expr *Callee = E->getCallee()->IgnoreParenImpCasts();
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Callee))
    return Reference->getLocation();
  return Callee->getExprLoc();
}

Operand FunctionBuilder::callUnexpanded(const CallExpr *E, Operand Callee,
                                        std::optional<Argument> This,
                                        ArrayRef<const Expr *> Args,
                                        Operand Destination) {
  const FunctionDecl *F = E->getDirectCallee();
  SmallVector<Argument> Lowered;
  const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E);
  if (Launch) {
    // The configuration ends with the grid, block, shared memory and stream.
    const CallExpr *Configuration = Launch->getConfig();
    unsigned Count = Configuration->getNumArgs();
    for (unsigned FromEnd : {4, 3, 1})
      Lowered.push_back(
          Count < 4
              ? Argument()
              : argument(Configuration->getArg(Count - FromEnd), nullptr, 0));
  }
  if (This)
    Lowered.push_back(*This);
  for (auto [Position, Arg] : llvm::enumerate(Args))
    Lowered.push_back(argument(Arg, F, Position));

  bool ToLibrary = F && isSystem(F);
  bool Unwrapped = ToLibrary && Destination && wrapsPointer(E->getType());
  ir::Call Call;
  Call.ResultAddress = Unwrapped ? Operand() : Destination;
  Call.Returned = B.type(E->isGLValue() || Unwrapped ? QualType(Ctx.VoidPtrTy)
                                                     : E->getType());
  if (ToLibrary || Launch)
    Call.Callee = B.span(nameOfCallee(E));
  if (ToLibrary && Enclosing && EnclosingInBlock && F->getIdentifier() &&
      F->getName().contains_insensitive("alloc"))
    Call.Statement = B.statementSpan(Enclosing);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(F);
  const auto *Member = dyn_cast<MemberExpr>(E->getCallee()->IgnoreParens());
  if (Method && Method->isVirtual() && !(Member && Member->hasQualifier()))
    Call.Virtual = B.slot(Method);

  Operand Result = emitCall(Callee, Lowered, B.span(E), Call,
                            Launch ? ir::Opcode::Launch : ir::Opcode::Call);
  if (Unwrapped)
    storeWord(Destination, 0, Result);
  if (F && F->isNoReturn())
    emit({.Op = ir::Opcode::Stop});
  return Result;
}

Operand FunctionBuilder::call(const CallExpr *E, Operand Destination) {
  const FunctionDecl *F = E->getDirectCallee();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(F);
  ArrayRef<const Expr *> Args(E->getArgs(), E->getNumArgs());
  const Expr *Object = nullptr;
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(E))
    Object = Member->getImplicitObjectArgument();
  else if (Method && isa<CXXOperatorCallExpr>(E) &&
           !Method->isExplicitObjectMemberFunction())
    Object = Args.consume_front();
  if (isa<CXXPseudoDestructorExpr>(E->getCallee()->IgnoreParens()) ||
      E->isUnevaluatedBuiltinCall(Ctx))
    return {};
  if (F && F->isConstexpr() && E->isPRValue() && !Object &&
      E->getType()->isIntegralOrEnumerationType())
    if (Operand Value = fold(E))
      return Value;

  LibraryCall C{E, F, F ? F->getNameAsString() : "", {}, {}, Args, Destination};
  if (Object) {
    auto ClassOf = [](const Expr *Of) {
      QualType T = Of->getType();
      return T->isPointerType() ? T->getPointeeType() : T;
    };
    // A library class may have inherited the member.
    const Expr *Derived = Object->IgnoreParenBaseCasts();
    if (B.library(ClassOf(Derived)) != Library::None)
      Object = Derived;
    C.Class = ClassOf(Object);
    C.This = evaluate(Object);
  }
  if (Method && Method->getParent()->isLambda() && isa<CXXConversionDecl>(F))
    return Method->getParent()->isGenericLambda()
               ? Operand()
               : B.function(Method->getParent()->getLambdaStaticInvoker());
  if (Method && isa<CXXDestructorDecl>(F) && !Method->isVirtual()) {
    destroy(C.This, C.Class, B.span(E));
    return {};
  }
  if (Object && Method && Method->isTrivial() && Args.size() == 1) {
    copy(C.This, evaluate(Args[0]), C.Class, E);
    return C.This;
  }
  if (F && (isSystem(F) || F->getBuiltinID() != 0))
    if (Expansion Result = expand(C))
      return *Result;

  std::optional<Argument> This;
  if (Object && !(Method && Method->isStatic())) {
    ir::SpanId Where = B.span(Object);
    This = {C.This,
            B.type(C.Class),
            Where,
            Where,
            {},
            Argument::Reference |
                (Method && Method->isConst() ? Argument::ReadOnly : 0U)};
  }
  Operand Callee = F        ? B.function(F)
                   : Object ? Operand()
                            : evaluate(E->getCallee());
  return callUnexpanded(E, Callee, This, Args, Destination);
}

} // namespace cudatidy::lowering
