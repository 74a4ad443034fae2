// Expands the small parts of the standard library and Thrust that pointers pass
// through: utilities, tuples, iterators and std::function.

#include "frontend/lower/FunctionBuilder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lowering {

using ir::BinaryOp;

bool FunctionBuilder::wrapsPointer(QualType T) {
  Library Kind = B.library(T);
  return Kind == Library::Iterator || Kind == Library::DevicePointer ||
         Kind == Library::DeviceReference;
}

QualType FunctionBuilder::pointee(QualType T) {
  if (T->isPointerType())
    return T->getPointeeType();
  QualType Inner = typeArgument(T, 0);
  return T->getAsCXXRecordDecl()->getName().contains("iter") ? pointee(Inner)
                                                             : Inner;
}

Operand FunctionBuilder::pointerIn(const Expr *E) {
  const Expr *Bare = E->IgnoreParenBaseCasts();
  Library Kind = B.library(Bare->getType());
  if (wrapsPointer(Bare->getType()) || Kind == Library::UniquePointer ||
      Kind == Library::SharedPointer)
    return loadPointer(evaluate(Bare));
  if (E->getType()->isArrayType())
    return evaluate(E);
  if (!E->getType()->isRecordType())
    return scalar(E);
  forget(evaluate(E));
  return {};
}

Operand FunctionBuilder::yieldPointer(const LibraryCall &C, Operand Pointer) {
  if (!C.Destination)
    return Pointer;
  if (wrapsPointer(C.Whole->getType())) {
    storeWord(C.Destination, 0, Pointer);
  } else {
    forget(Pointer);
    copy(C.Destination, {}, C.Whole->getType());
  }
  return {};
}

Expansion FunctionBuilder::expandIterator(LibraryCall &C) {
  if (C.Name.empty() ||
      (C.is({"operator="}) && B.library(C.Class) != Library::DeviceReference)) {
    storeWord(C.This, 0, C.Args.empty() ? null() : pointerIn(C.Args[0]));
    return C.This;
  }
  QualType Element = pointee(C.Class);
  Operand Pointer = loadPointer(C.This);
  if (C.is({"operator&", "get", "operator*", "operator->"}) && C.Args.empty())
    return yieldPointer(C, Pointer);
  if (B.library(C.Class) == Library::DeviceReference || C.is({"base"})) {
    for (const Expr *Arg : C.Args)
      evaluate(Arg);
    if (C.Destination)
      copy(C.Destination, {}, C.Whole->getType());
    return C.Whole->isGLValue() ? C.This : Operand();
  }
  bool Steps = C.is({"operator++", "operator--"});
  if (!Steps &&
      (C.Args.size() != 1 || !C.is({"operator[]", "operator+", "operator-",
                                    "operator+=", "operator-="})))
    return std::nullopt;
  bool Backward = StringRef(C.Name).contains('-');
  Operand By = Steps ? number(1) : pointerIn(C.Args[0]);
  bool Difference = !Steps && C.Args[0]->getType()->isRecordType();
  Operand Moved =
      Backward ? subtractFromPointer(Pointer, By, Element, Difference)
               : element(Pointer, By, Element, Steps ? nullptr : C.Args[0]);
  if (!Steps && !StringRef(C.Name).ends_with("="))
    return yieldPointer(C, Moved);
  QualType Raw = Ctx.getPointerType(Element);
  step(C.This, Moved, Raw, nullptr, stride(Raw, By, Backward));
  return C.Destination ? yieldPointer(C, Pointer) : C.This;
}

Operand FunctionBuilder::tupleElement(Operand Address, QualType Tuple,
                                      unsigned Index) {
  for (const FieldDecl *F : Tuple->getAsRecordDecl()->fields())
    if (F->getName() == (Index == 0 ? "first" : "second"))
      return member(Address, F);
  // Any layout will do that stays inside the tuple, as libstdc++'s does.
  unsigned Count = 0;
  while (!typeArgument(Tuple, Count).isNull())
    ++Count;
  int64_t Offset = 0;
  while (Count-- > Index) {
    QualType T = typeArgument(Tuple, Count);
    int64_t Size = std::max<int64_t>(B.sizeOf(T), 1);
    Offset = int64_t(llvm::alignTo(Offset, std::min<int64_t>(Size & -Size, 8)));
    Offset += Count == Index ? 0 : Size;
  }
  return offset(Address, Offset);
}

Expansion FunctionBuilder::expandTuple(LibraryCall &C) {
  if (!C.Name.empty())
    return std::nullopt;
  QualType Source = C.Args.size() == 1 ? C.Args[0]->getType() : QualType();
  bool FromTuple = B.library(Source) == Library::Tuple;
  Operand From = FromTuple ? evaluate(C.Args[0]) : Operand();
  for (unsigned I = 0; !typeArgument(C.Class, I).isNull(); ++I) {
    QualType T = typeArgument(C.Class, I), Given = typeArgument(Source, I);
    SmallVector<Expr *, 1> Args;
    if (FromTuple && !Given.isNull()) {
      Operand Part = tupleElement(From, Source, I);
      Args = {bind(Given->isReferenceType() ? loadPointer(Part) : Part,
                   Given.getNonReferenceType(), C.Args[0]->isXValue(),
                   C.Whole)};
    } else if (I < C.Args.size()) {
      Args = {bind(C.Args[I])};
    }
    Operand Part = tupleElement(C.This, C.Class, I);
    if (T->isReferenceType())
      storeWord(Part, 0, Args.empty() ? Operand() : evaluate(Args[0]));
    else
      constructWith(Part, T, Args, C.Whole);
  }
  return Operand();
}

Expansion FunctionBuilder::expandStdFunction(LibraryCall &C) {
  if (C.is({"operator()"})) {
    Operand Code = loadPointer(C.This);
    return callUnexpanded(llvm::cast<CallExpr>(C.Whole), Code,
                          ir::Argument{loadPointer(C.This, 8)}, C.Args,
                          C.Destination);
  }
  if (!C.is({"", "operator="}) || C.Args.size() != 1)
    return std::nullopt;
  QualType Given = C.Args[0]->getType();
  if (Ctx.hasSameUnqualifiedType(Given, C.Class)) {
    copy(C.This, evaluate(C.Args[0]), C.Class);
    return C.This;
  }
  const CXXRecordDecl *Lambda = Given->getAsCXXRecordDecl();
  const auto *Wanted = typeArgument(C.Class, 0)->getAs<FunctionProtoType>();
  if (!Wanted || !Lambda || !Lambda->isLambda() || Lambda->isGenericLambda() ||
      Given.isDestructedType())
    return std::nullopt;
  const CXXMethodDecl *Operator = Lambda->getLambdaCallOperator();
  if (!llvm::equal(Wanted->param_types(), Operator->parameters(),
                   [&](QualType T, const ParmVarDecl *P) {
                     return Ctx.hasSameUnqualifiedType(T, P->getType());
                   }))
    return std::nullopt;
  Operand Closure =
      intrinsic("container block", {number(B.sizeOf(Given))}, Site);
  copy(Closure, evaluate(C.Args[0]), Given);
  storeWord(C.This, 0, B.function(Operator));
  storeWord(C.This, 8, Closure);
  return C.This;
}

/// Functions that are not members.
Expansion FunctionBuilder::expandFunction(LibraryCall &C) {
  QualType Result = C.Whole->getType();
  StringRef Name = C.Name;
  if (Name.starts_with("make_") || Name == "tie") {
    if (B.library(Result) == Library::Tuple) {
      LibraryCall Construction{C.Whole, C.Callee,      "",
                               Result,  C.Destination, C.Args};
      return expandTuple(Construction);
    }
    const RecordDecl *Record = Result->getAsRecordDecl();
    if (!C.Callee->getDeclContext()->getRedeclContext()->isTranslationUnit() ||
        !Record)
      return makeSmartPointer(C);
    if (Record->getNumFields() != C.Args.size())
      return std::nullopt;
    for (auto [F, Arg] : llvm::zip(Record->fields(), C.Args))
      store(member(C.Destination, F), scalar(Arg), F->getType(), Arg);
    return Operand();
  }
  if (C.Args.empty() || llvm::any_of(C.Args, [](const Expr *Arg) {
        return Arg->isTypeDependent();
      }))
    return std::nullopt;
  const Expr *First = C.Args[0];
  QualType T = First->IgnoreParenBaseCasts()->getType();
  Library Kind = B.library(T);
  if (C.is({"__builtin_expect", "__builtin_assume_aligned",
            "__builtin_addressof"}) ||
      (C.Args.size() == 1 &&
       C.is({"move", "forward", "addressof", "as_const", "launder"})))
    return evaluate(First);
  if (C.is({"raw_pointer_cast", "device_pointer_cast", "to_address"}))
    return yieldPointer(C, pointerIn(First));
  if (C.Args.size() == 1 && C.is({"begin", "end", "data", "size"})) {
    if (!T->isConstantArrayType() && Kind != Library::Vector &&
        Kind != Library::Array && Kind != Library::Span)
      return std::nullopt;
    auto [Data, Count] = elementsOf(evaluate(First), T);
    LibraryCall Member{C.Whole, C.Callee, C.Name, T, {}, {}, C.Destination};
    return accessElements(Member, Data, Count);
  }
  const TemplateArgumentList *Chosen =
      C.Callee->getTemplateSpecializationArgs();
  if (Name == "get" && Kind == Library::Tuple && Chosen &&
      Chosen->get(0).getKind() == TemplateArgument::Integral) {
    auto Position = unsigned(Chosen->get(0).getAsIntegral().getZExtValue());
    Operand Part = tupleElement(evaluate(First), T, Position);
    return typeArgument(T, Position)->isReferenceType() ? loadPointer(Part)
                                                        : Part;
  }
  if (C.Args.size() != 2)
    return std::nullopt;
  const Expr *Second = C.Args[1];
  if (Name == "swap" && First->isGLValue()) {
    Operand Left = evaluate(First), Right = evaluate(Second);
    exchange(Left, Right, T);
    return Operand();
  }
  if (Name == "exchange" && T->isScalarType()) {
    Operand Address = evaluate(First), New = scalar(Second);
    Operand Old = load(Address, T, First);
    store(Address, New, T, First);
    return Old;
  }
  if (C.is({"min", "max"}) && Result->isIntegerType() && T->isIntegerType()) {
    Operand Left = scalar(First), Right = scalar(Second);
    Operand Value =
        binary(Name == "min" ? BinaryOp::Min : BinaryOp::Max, Left, Right, T);
    if (!C.Whole->isGLValue())
      return Value;
    Operand Address = temporary(T, nullptr);
    store(Address, Value, T);
    return Address;
  }
  bool Smart = Kind == Library::UniquePointer || Kind == Library::SharedPointer;
  if ((!Smart && !wrapsPointer(T)) || Kind == Library::DeviceReference)
    return std::nullopt;
  static const std::pair<StringRef, BinaryOp> Operators[] = {
      {"operator==", BinaryOp::Equal},
      {"operator!=", BinaryOp::NotEqual},
      {"operator<", BinaryOp::Less},
      {"operator-", BinaryOp::Sub},
      {"operator+", BinaryOp::Add}};
  for (auto [Spelling, Op] : Operators) {
    if (Name != Spelling)
      continue;
    Operand Left = pointerIn(First), Right = pointerIn(Second);
    if (Op == BinaryOp::Add)
      return yieldPointer(C, element(Left, Right, pointee(T), Second));
    if (Op == BinaryOp::Sub)
      return yieldPointer(
          C, subtractFromPointer(Left, Right, pointee(T),
                                 Second->getType()->isRecordType()));
    return binary(Op, Left, Right);
  }
  return std::nullopt;
}

void FunctionBuilder::exchange(Operand Left, Operand Right, QualType T) {
  Operand Spare = local("", T, Site, ir::Storage::Temporary);
  emit({.Op = ir::Opcode::Declare, .A = Spare});
  copy(Spare, Left, T);
  copy(Left, Right, T);
  copy(Right, Spare, T);
  emit({.Op = ir::Opcode::End, .A = Spare});
}

/// Whether the types are the same, if the call compares two that are static.
static std::optional<bool> comparesTypes(const LibraryCall &C,
                                         ASTContext &Ctx) {
  const auto *Call = dyn_cast_or_null<CXXOperatorCallExpr>(C.Whole);
  if (!Call || !C.is({"operator==", "operator!="}))
    return std::nullopt;
  SmallVector<QualType, 2> Types;
  for (const Expr *Arg : Call->arguments()) {
    const auto *Id = dyn_cast<CXXTypeidExpr>(Arg->IgnoreParenImpCasts());
    if (!Id || Id->isPotentiallyEvaluated())
      return std::nullopt;
    Types.push_back(Id->isTypeOperand() ? Id->getTypeOperand(Ctx)
                                        : Id->getExprOperand()->getType());
  }
  return Ctx.hasSameUnqualifiedType(Types[0], Types[1]);
}

Expansion FunctionBuilder::expand(LibraryCall &C) {
  Library Kind = B.library(C.Class);
  if (std::optional<bool> Same = comparesTypes(C, Ctx))
    return number(*Same == C.is({"operator=="}));
  if (Kind == Library::None && isa<CXXMethodDecl>(C.Callee))
    return std::nullopt;
  ir::SpanId Where = B.span(C.Whole);
  llvm::SaveAndRestore At(Site, Where != ir::SpanId::None ? Where : Site);
  if (C.This && C.is({"swap"}) && C.Args.size() == 1) {
    exchange(C.This, evaluate(C.Args[0]), C.Class);
    return Operand();
  }
  switch (Kind) {
  case Library::None:
    return expandFunction(C);
  case Library::Vector:
  case Library::String:
  case Library::Span:
  case Library::Array:
    return expandContainer(C);
  case Library::Tuple:
    return expandTuple(C);
  case Library::UniquePointer:
  case Library::SharedPointer:
    return expandSmartPointer(C);
  case Library::Function:
    return expandStdFunction(C);
  case Library::Iterator:
  case Library::DevicePointer:
  case Library::DeviceReference:
    return expandIterator(C);
  case Library::Dim3:
    if (!C.Name.empty() || C.Args.size() != 3)
      return std::nullopt;
    for (auto [Axis, Arg] : llvm::enumerate(C.Args))
      store(offset(C.This, 4 * int64_t(Axis)), scalar(Arg), Ctx.UnsignedIntTy);
    return Operand();
  }
  return std::nullopt;
}

void FunctionBuilder::destroyLibrary(Operand Address, QualType T,
                                     ir::SpanId Where) {
  switch (B.library(T)) {
  case Library::Vector:
  case Library::String:
    destroyElements(Address, T, Where);
    return releaseBuffer(Address, T, Where);
  case Library::Array:
    return destroyElements(Address, T, Where);
  case Library::UniquePointer:
  case Library::SharedPointer:
    return releaseSmartPointer(Address, T, Where);
  case Library::Tuple:
    for (unsigned I = 0; !typeArgument(T, I).isNull(); ++I)
      destroy(tupleElement(Address, T, I), typeArgument(T, I), Where);
    return;
  default:
    return;
  }
}

} // namespace cudatidy::lowering
