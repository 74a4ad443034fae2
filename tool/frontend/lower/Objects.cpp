// The lives of objects: initialisation, temporaries, destruction, new and
// delete.

#include "frontend/lower/FunctionBuilder.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lowering {

/// The elements of a longer initialiser list are left unknown.
constexpr size_t MaxListElements = 32;

void FunctionBuilder::initialise(Operand Address, QualType T,
                                 const Expr *Init) {
  if (Init->getType().isNull() || Init->isTypeDependent() ||
      isa<RecoveryExpr>(Init)) {
    unseen(Init);
    return forget(Address);
  }
  if (!T->isRecordType() && !T->isArrayType())
    return store(Address, evaluate(Init), T);
  if (const Expr *Inner = unwrap(Init); Inner != Init)
    return initialise(Address, T, Inner);
  if (Init->isGLValue() && !isa<StringLiteral>(Init))
    return copy(Address, evaluate(Init), T, Init);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init))
    return construct(Address, Construct);
  if (const auto *Cast = dyn_cast<CastExpr>(Init))
    return initialise(Address, T, Cast->getSubExpr());
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Init))
    return initialise(Address, T, Literal->getInitializer());
  if (const auto *List = dyn_cast<InitListExpr>(Init))
    return List->isTransparent() || List->isStringLiteralInit()
               ? initialise(Address, T, List->getInit(0))
               : initialiseList(Address, T, List, List->inits());
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(Init))
    return initialiseList(Address, T, List, List->getInitExprs());
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Init))
    return initialiseList(
        Address, T, Lambda,
        {Lambda->capture_init_begin(), Lambda->capture_size()});
  if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(Init))
    return copy(Address, evaluate(Loop->getCommonExpr()->getSourceExpr()), T);
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(Init))
    return zero(Address, T);

  const auto *Binary = dyn_cast<BinaryOperator>(Init);
  if (const auto *Call = dyn_cast<CallExpr>(Init)) {
    call(Call, Address);
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Init)) {
    conditional(Choice, Address);
  } else if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(Init)) {
    const Expr *Array = List->getSubExpr();
    storeWord(Address, 0, evaluate(Array));
    storeWord(Address, 8, elementsOf({}, Array->getType()).second);
  } else if (Binary && Binary->isCommaOp()) {
    evaluate(Binary->getLHS());
    initialise(Address, T, Binary->getRHS());
  } else {
    copy(Address, Binary ? binaryOperator(Binary) : unseen(Init), T);
  }
}

void FunctionBuilder::initialiseList(Operand Address, QualType T,
                                     const Expr *Whole,
                                     ArrayRef<Expr *> Inits) {
  const auto *List = dyn_cast<InitListExpr>(Whole);
  if (const ArrayType *Array = Ctx.getAsArrayType(T)) {
    QualType Element = Array->getElementType();
    const Expr *Filler = List ? List->getArrayFiller() : nullptr;
    if (Inits.size() > MaxListElements ||
        (Filler && !isa<ImplicitValueInitExpr>(Filler)))
      copy(Address, {}, T);
    else if (Filler || Inits.empty())
      zero(Address, T);
    for (auto [Position, Init] :
         llvm::enumerate(Inits.take_front(MaxListElements)))
      if (Init)
        initialise(offset(Address, int64_t(Position) * B.sizeOf(Element)),
                   Element, Init);
    return;
  }
  const RecordDecl *Record = T->getAsRecordDecl();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record);
      Class && Class->hasDefinition())
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Inits.empty())
        initialise(offset(Address, B.offsetOf(Class, Base).value_or(0)),
                   Base.getType(), Inits.consume_front());
  if (Record->isUnion())
    zero(Address, T);
  for (const FieldDecl *F : Record->fields()) {
    if (Inits.empty() || F->isUnnamedBitField() ||
        (Record->isUnion() && List && List->getInitializedFieldInUnion() != F))
      continue;
    const Expr *Init = Inits.consume_front();
    if (!Init)
      continue;
    llvm::SaveAndRestore Object(InitialisedObject, isa<CXXDefaultInitExpr>(Init)
                                                       ? Address
                                                       : InitialisedObject);
    initialise(member(Address, F), F->isBitField() ? Ctx.CharTy : F->getType(),
               Init);
  }
}

void FunctionBuilder::construct(Operand Address, const CXXConstructExpr *E) {
  const CXXConstructorDecl *Constructor = E->getConstructor();
  QualType T = Ctx.getBaseElementType(E->getType());
  if (E->isElidable())
    if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(
            E->getArg(0)->IgnoreParenNoopCasts(Ctx)))
      return initialise(Address, T, Temporary->getSubExpr());
  if (E->requiresZeroInitialization())
    zero(Address, E->getType());
  if (Constructor->isTrivial()) {
    if (E->getNumArgs() > 0)
      copy(Address, evaluate(E->getArg(0)), T, E->getArg(0));
    return;
  }
  auto ConstructOne = [&](Operand This) {
    LibraryCall C{E, Constructor, "", T, This, {E->getArgs(), E->getNumArgs()}};
    if (isSystem(Constructor) && expand(C))
      return;
    SmallVector<ir::Argument> Args = {{.Value = This,
                                       .Pointee = B.type(T),
                                       .Flags = ir::Argument::Reference}};
    for (auto [Position, Arg] : llvm::enumerate(C.Args))
      Args.push_back(argument(Arg, Constructor, Position));
    emitCall(B.function(Constructor), Args, B.span(E));
  };
  if (!E->getType()->isArrayType())
    return ConstructOne(Address);
  const ConstantArrayType *Array = Ctx.getAsConstantArrayType(E->getType());
  repeat(Array ? number(int64_t(Ctx.getConstantArrayElementCount(Array)))
               : Operand(),
         [&](Operand Index) { ConstructOne(element(Address, Index, T)); });
}

void FunctionBuilder::destroy(Operand Address, QualType T, ir::SpanId Where) {
  if (T.isDestructedType() != QualType::DK_cxx_destructor)
    return;
  if (const ArrayType *Array = Ctx.getAsArrayType(T)) {
    QualType Element = Array->getElementType();
    return repeat(elementsOf({}, T).second, [&](Operand Index) {
      destroy(element(Address, Index, Element), Element, Where);
    });
  }
  llvm::SaveAndRestore At(Site, Where);
  CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (B.library(T) != Library::None)
    return destroyLibrary(Address, T, Where);
  const CXXDestructorDecl *Destructor =
      isSystem(Class) || Class->isInvalidDecl()
          ? nullptr
          : B.Sema.LookupDestructor(Class);
  if (Destructor)
    emitCall(B.function(Destructor), {{Address}}, Where);
  else
    forget(Address);
}

Operand FunctionBuilder::materialise(const MaterializeTemporaryExpr *E) {
  const Expr *Sub = E->getSubExpr();
  Operand Address = temporary(Sub->getType(), Sub);
  bool NeedsCleanup = !Cleanups.empty() && Cleanups.back().Local == Address;
  std::optional<Cleanup> Own;
  if (NeedsCleanup) {
    Own = Cleanups.back();
    Cleanups.pop_back();
  }
  initialise(Address, Sub->getType(), Sub);
  if (Own && E->getStorageDuration() != SD_Static)
    (E->getExtendingDecl() ? Extended : Cleanups).push_back(*Own);
  return Address;
}

/// The class's own `operator new` or the like, if it has just one.
static const FunctionDecl *ownOperator(clang::Sema &Sema, QualType T,
                                       OverloadedOperatorKind Kind) {
  CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return nullptr;
  LookupResult Found(Sema,
                     Sema.Context.DeclarationNames.getCXXOperatorName(Kind), {},
                     Sema::LookupOrdinaryName);
  Found.suppressDiagnostics();
  Sema.LookupQualifiedName(Found, Class);
  return Found.empty() ? nullptr
                       : (*Found.begin())->getUnderlyingDecl()->getAsFunction();
}

Operand FunctionBuilder::allocate(QualType T, Operand Count,
                                  const Expr *Whole) {
  const FunctionDecl *Own =
      ownOperator(B.Sema, T, Count ? OO_Array_New : OO_New);
  Operand Callee = Own ? B.function(Own)
                       : B.intrinsic(Count ? "operator new[]" : "operator new");
  return retype(
      emitCall(Callee, {{bytes(Count ? Count : number(1), T)}}, B.span(Whole)),
      Ctx.VoidTy, T);
}

Operand FunctionBuilder::newExpression(const CXXNewExpr *E) {
  QualType T = E->getAllocatedType();
  const FunctionDecl *Operator = E->getOperatorNew();
  if (!Operator)
    return unseen(E);
  const Expr *Length = E->getArraySize().value_or(nullptr);
  Operand Count = Length ? evaluate(Length) : number(1), Address;
  if (Operator->isReservedGlobalPlacementOperator()) {
    Address = evaluate(E->getPlacementArg(0));
  } else {
    SmallVector<ir::Argument> Args = {{bytes(Count, T)}};
    for (const Expr *Placement : E->placement_arguments())
      Args.push_back(argument(Placement, Operator, Args.size()));
    Address = emitCall(B.function(Operator), Args, B.span(E));
  }
  Address = retype(Address, Ctx.VoidTy, T);
  const Expr *Init = E->getInitializer();
  if (!Init)
    return Address;
  llvm::SaveAndRestore At(Site, B.span(E));
  const auto *Construct = dyn_cast<CXXConstructExpr>(Init);
  bool Constructs = Construct && !Construct->getConstructor()->isTrivial();
  if (!E->isArray() || Init->getType()->isConstantArrayType())
    initialise(Address, Init->getType(), Init);
  else if (Constructs)
    repeat(Count, [&](Operand Index) {
      constructWith(element(Address, Index, T), T, {}, E);
    });
  else if (!Construct || Construct->requiresZeroInitialization())
    intrinsic("container clear", {Address, number(0), bytes(Count, T)}, Site);
  return Address;
}

void FunctionBuilder::deleteObject(Operand Pointer, QualType T, bool Array,
                                   ir::SpanId Where,
                                   const CXXDeleteExpr *Source) {
  if (T.isNull())
    return forget(Pointer);
  ir::Argument Freed{Pointer, B.type(T)};
  ir::Call Call;
  if (Source) {
    Freed.Where = Freed.Uncast = B.span(Source->getArgument());
    Call.Callee = B.span(Source->getBeginLoc());
  }
  CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (T.isDestructedType()) {
    // Destructors are skipped for null, and for a pointer that may be.
    when(
        binary(ir::BinaryOp::NotEqual, Pointer, null()),
        [&] {
          const CXXDestructorDecl *Destructor =
              Class ? Class->getDestructor() : nullptr;
          if (Array)
            repeat(
                intrinsic("container length", {Pointer, number(B.sizeOf(T))},
                          Where),
                [&](Operand I) { destroy(element(Pointer, I, T), T, Where); });
          else if (Destructor && Destructor->isVirtual())
            emitCall(B.function(Destructor), {{Pointer}}, Where,
                     {.Virtual = B.slot(Destructor)});
          else
            destroy(Pointer, T, Where);
        },
        Pointer);
  }
  const FunctionDecl *Own =
      Source ? Source->getOperatorDelete()
             : ownOperator(B.Sema, T, Array ? OO_Array_Delete : OO_Delete);
  emitCall(Own && !isSystem(Own)
               ? B.function(Own)
               : B.intrinsic(Array ? "operator delete[]" : "operator delete"),
           {Freed}, Where, Call);
}

Expr *FunctionBuilder::bind(Operand Address, QualType T, bool Movable,
                            const Expr *Source) {
  auto *Stand = new (Ctx)
      OpaqueValueExpr(Source ? Source->getExprLoc() : SourceLocation(), T,
                      Movable ? VK_XValue : VK_LValue);
  Bound[Stand] = Address;
  return Stand;
}

Expr *FunctionBuilder::bind(const Expr *E) {
  QualType T = E->getType();
  Operand Value = evaluate(E);
  if (E->isGLValue() || T->isRecordType())
    return bind(Value, T, !E->isLValue(), E);
  Operand Address = temporary(T, E);
  store(Address, Value, T);
  return bind(Address, T, true, E);
}

// The bodies of library templates are not there to be read, so overload
// resolution is asked what they would call.
void FunctionBuilder::constructWith(Operand Address, QualType T,
                                    MutableArrayRef<Expr *> Args,
                                    const Expr *Source) {
  SourceLocation Where = Source->getExprLoc();
  ExprResult Init = ExprError();
  if (B.sizeOf(T) != 0) {
    Sema::TentativeAnalysisScope Quiet(B.Sema);
    EnterExpressionEvaluationContext Evaluated(
        B.Sema, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    auto Entity = InitializedEntity::InitializeNew(Where, T);
    auto Kind = Args.empty()
                    ? InitializationKind::CreateValue(Where, Where, Where)
                    : InitializationKind::CreateDirect(Where, Where, Where);
    InitializationSequence Sequence(B.Sema, Entity, Kind, Args);
    if (!Sequence.Failed())
      Init = Sequence.Perform(B.Sema, Entity, Kind, Args);
  }
  if (Init.isUsable())
    return initialise(Address, T, Init.get());
  for (const Expr *Arg : Args)
    forget(evaluate(Arg));
  copy(Address, {}, T);
}

void FunctionBuilder::invoke(Expr *Callee, Expr *Argument) {
  ExprResult Call;
  {
    Sema::TentativeAnalysisScope Quiet(B.Sema);
    EnterExpressionEvaluationContext Evaluated(
        B.Sema, Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
    SourceLocation Where = Callee->getExprLoc();
    Call = B.Sema.BuildCallExpr(nullptr, Callee, Where, Argument, Where);
  }
  if (Call.isUsable())
    evaluate(Call.get());
  else
    forget(evaluate(Argument));
}

} // namespace cudatidy::lowering
