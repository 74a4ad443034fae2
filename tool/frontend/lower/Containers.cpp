// Expands the members of vectors, strings, arrays and spans. A container keeps
// one buffer for its whole life, which grows in place.

#include "frontend/lower/FunctionBuilder.h"

using namespace clang;

namespace cudatidy::lowering {

using ir::BinaryOp;

static QualType elementType(QualType Container) {
  return Container->isArrayType()
             ? Container->getAsArrayTypeUnsafe()->getElementType()
             : typeArgument(Container, 0);
}

static std::string allocatorName(QualType Container) {
  QualType Allocator = typeArgument(Container, 2);
  Allocator = Allocator.isNull() ? typeArgument(Container, 1) : Allocator;
  const CXXRecordDecl *Class =
      Allocator.isNull() ? nullptr : Allocator->getAsCXXRecordDecl();
  return Class ? qualifiedName(Class) : "";
}

bool FunctionBuilder::isOnDevice(QualType Container) {
  return StringRef(allocatorName(Container)).starts_with("thrust::device_");
}

std::pair<Operand, Operand> FunctionBuilder::elementsOf(Operand Address,
                                                        QualType T) {
  if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T))
    return {Address, number(int64_t(Array->getZExtSize()))};
  if (T->isArrayType())
    return {Address, {}};
  if (B.library(T) == Library::Array)
    return {Address, number(B.sizeOf(T) /
                            std::max<int64_t>(B.sizeOf(elementType(T)), 1))};
  Operand Data = loadPointer(Address);
  if (Data.Kind == Operand::Register && allocatorName(T) == "std::allocator") {
    B.U.Code.back().Flags |= ir::Instruction::Elements;
    B.U.Code.back().Extra =
        B.library(T) == Library::Vector ? B.sizeOf(elementType(T)) : 0;
  }
  return {Data, B.sizeOf(T) >= 16 ? loadWord(Address, 8, ir::Scalar::Integer)
                                  : Operand()};
}

/// The user's own allocator decides the space of the buffer.
static const CXXMethodDecl *allocatorMethod(UnitBuilder &B, QualType Container,
                                            StringRef Name) {
  QualType Allocator = typeArgument(Container, 1);
  const CXXRecordDecl *Class =
      Allocator.isNull() ? nullptr : Allocator->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && !isSystem(Class))
    for (const CXXMethodDecl *Method : Class->methods())
      if (Method->getIdentifier() && Method->getName() == Name &&
          Method->isInstance() && !Method->getReturnType()->isRecordType())
        return Method;
  return nullptr;
}

void FunctionBuilder::createBuffer(Operand Address, QualType T,
                                   ir::SpanId Where) {
  Operand Data;
  if (const CXXMethodDecl *Allocate = allocatorMethod(B, T, "allocate"))
    Data = emitCall(B.function(Allocate), {{}, {number(1)}}, Where);
  else if (isOnDevice(T))
    Data = intrinsic("container allocate on device", {number(0)}, Where);
  else if (allocatorName(T) == "std::allocator")
    Data = intrinsic("container allocate", {number(0)}, Where);
  storeWord(Address, 0, retype(Data, Ctx.VoidTy, elementType(T)));
  storeWord(Address, 8, number(0));
}

void FunctionBuilder::releaseBuffer(Operand Address, QualType T,
                                    ir::SpanId Where) {
  auto [Data, Count] = elementsOf(Address, T);
  if (const CXXMethodDecl *Deallocate = allocatorMethod(B, T, "deallocate"))
    emitCall(B.function(Deallocate), {{}, {Data}, {Count}}, Where);
  else
    intrinsic("container release", {Data}, Where);
}

void FunctionBuilder::resizeBuffer(Operand Address, QualType T, Operand Count) {
  storeWord(Address, 8, Count);
  Operand Data = loadPointer(Address);
  // A string's terminator may be copied along with it.
  intrinsic("container resize",
            {Data, B.library(T) == Library::String
                       ? Operand()
                       : bytes(Count, elementType(T))},
            Site);
}

void FunctionBuilder::destroyElements(Operand Address, QualType T,
                                      ir::SpanId Where) {
  QualType Element = elementType(T);
  if (!Element.isDestructedType() || isOnDevice(T) ||
      B.library(Element) == Library::String)
    return;
  auto [Data, Count] = elementsOf(Address, T);
  repeat(Count, [&](Operand Index) {
    destroy(element(Data, Index, Element), Element, Where);
  });
}

/// Constructs Count elements from a value, or from nothing.
void FunctionBuilder::fillContainer(LibraryCall &C, Operand First,
                                    Operand Count, Expr *Value) {
  QualType Element = elementType(C.Class);
  // The host constructs the elements, wherever the allocator has put them.
  const CXXMethodDecl *Allocate = allocatorMethod(B, C.Class, "allocate");
  if (Allocate && C.Class->getAsCXXRecordDecl()->isInStdNamespace() &&
      Allocate->getParent()->lookup(&Ctx.Idents.get("construct")).empty())
    emitCall(B.intrinsic("container write"), {{First, B.type(Element)}}, Site);
  if (isOnDevice(C.Class) || !B.U[B.type(Element)].HoldsPointers) {
    intrinsic("container copy", {First, {}, bytes(Count, Element)}, Site);
    return;
  }
  repeat(Count, [&](Operand Index) {
    constructWith(element(First, Index, Element), Element,
                  Value ? MutableArrayRef<Expr *>(Value)
                        : MutableArrayRef<Expr *>(),
                  C.Whole);
  });
}

/// Gives an empty container the contents that a constructor's arguments, or
/// those of `assign`, describe.
void FunctionBuilder::assignContainer(LibraryCall &C) {
  ArrayRef<const Expr *> Args = C.Args;
  while (!Args.empty() && isa<CXXDefaultArgExpr>(Args.back()))
    Args = Args.drop_back();
  if (Args.empty())
    return;
  QualType Element = elementType(C.Class), Given = Args[0]->getType();
  if (Given->isIntegralOrEnumerationType()) {
    Operand Count = scalar(Args[0]);
    Expr *Value = Args.size() > 1 ? bind(Args[1]) : nullptr;
    if (Value && !isOnDevice(C.Class) && Value->getType()->isScalarType())
      read(Value);
    resizeBuffer(C.This, C.Class, Count);
    return fillContainer(C, loadPointer(C.This), Count, Value);
  }
  Given = Args[0]->IgnoreParenBaseCasts()->getType();
  Library Kind = B.library(Given);
  Operand From, Count;
  if (Kind == Library::Vector || Kind == Library::Span) {
    std::tie(From, Count) = elementsOf(evaluate(Args[0]), Given);
  } else if (Given->isPointerType() || Given->isArrayType() ||
             wrapsPointer(Given)) {
    ir::Argument Source = argument(Args[0], C.Callee, 0);
    Operand End = Args.size() > 1 ? pointerIn(Args[1]) : Operand();
    QualType Read = Given->isArrayType() ? elementType(Given) : pointee(Given);
    bool IsRange = Args.size() > 1 && !Args[1]->getType()->isIntegerType();
    Count = IsRange ? subtractFromPointer(End, Source.Value, Read, true) : End;
    if (!Source.has(ir::Argument::DeviceWrapped))
      emitCall(B.intrinsic("container read"), {Source}, Site);
    From = Ctx.hasSameUnqualifiedType(Read, Element) ? Source.Value : Operand();
  } else {
    for (const Expr *Arg : Args)
      evaluate(Arg);
  }
  resizeBuffer(C.This, C.Class, Count);
  Operand To = loadPointer(C.This);
  if (!From || Element.isTriviallyCopyableType(Ctx) || isOnDevice(C.Class) ||
      B.library(Element) == Library::String) {
    intrinsic("container copy", {To, From, bytes(Count, Element)}, Site);
    return;
  }
  repeat(Count, [&](Operand Index) {
    Expr *Source = bind(element(From, Index, Element), Element.withConst(),
                        false, C.Whole);
    constructWith(element(To, Index, Element), Element, Source, C.Whole);
  });
}

Expansion FunctionBuilder::accessElements(LibraryCall &C, Operand Data,
                                          Operand Count) {
  QualType Element = elementType(C.Class);
  if (C.is({"size", "length"}))
    return Count;
  if (C.is({"size_bytes"}))
    return bytes(Count, Element);
  if (C.is({"empty"}))
    return binary(BinaryOp::Equal, Count, number(0));
  if (C.is({"data", "c_str", "begin", "cbegin", "front"}))
    return yieldPointer(C, Data);
  if (C.is({"end", "cend"}))
    return yieldPointer(C, element(Data, Count, Element));
  if (C.is({"back"}))
    return yieldPointer(
        C, element(Data, binary(BinaryOp::Sub, Count, number(1)), Element));
  if (C.is({"operator[]", "at"}))
    return yieldPointer(C,
                        element(Data, scalar(C.Args[0]), Element, C.Args[0]));
  return std::nullopt;
}

Expansion FunctionBuilder::constructView(LibraryCall &C) {
  Operand Data = null(), Count = number(0);
  QualType Given = C.Args.empty() ? QualType() : C.Args[0]->getType();
  Library Kind = B.library(Given);
  if (C.Args.size() == 2) {
    Data = pointerIn(C.Args[0]);
    Count = pointerIn(C.Args[1]);
    if (!C.Args[1]->getType()->isIntegerType())
      Count = subtractFromPointer(Count, Data, elementType(C.Class), true);
  } else if (Kind == Library::Vector || Kind == Library::Array ||
             Kind == Library::Span ||
             (!Given.isNull() && Given->isArrayType())) {
    std::tie(Data, Count) = elementsOf(evaluate(C.Args[0]), Given);
  } else if (!C.Args.empty()) {
    return std::nullopt;
  }
  storeWord(C.This, 0, Data);
  if (B.sizeOf(C.Class) >= 16)
    storeWord(C.This, 8, Count);
  return Operand();
}

Expansion FunctionBuilder::changeContainer(LibraryCall &C) {
  QualType Element = elementType(C.Class);
  auto [Data, Count] = elementsOf(C.This, C.Class);
  if (C.is({"push_back", "emplace_back"})) {
    SmallVector<Expr *> Args;
    for (const Expr *Arg : C.Args)
      Args.push_back(bind(Arg));
    resizeBuffer(C.This, C.Class, binary(BinaryOp::Add, Count, number(1)));
    Operand Last = element(Data, Count, Element);
    if (!isOnDevice(C.Class))
      constructWith(Last, Element, Args, C.Whole);
    else if (!Args.empty())
      intrinsic("container copy",
                {Last, evaluate(Args[0]), bytes(number(1), Element)}, Site);
    return Last;
  }
  if (C.is({"pop_back"})) {
    Operand Fewer = binary(BinaryOp::Sub, Count, number(1));
    if (!isOnDevice(C.Class))
      destroy(element(Data, Fewer, Element), Element, Site);
    storeWord(C.This, 8, Fewer);
    return Operand();
  }
  if (C.is({"resize"})) {
    Operand Wanted = scalar(C.Args[0]);
    Expr *Value = C.Args.size() > 1 ? bind(C.Args[1]) : nullptr;
    resizeBuffer(C.This, C.Class, Wanted);
    fillContainer(C, element(Data, Count, Element),
                  binary(BinaryOp::Sub, Wanted, Count), Value);
    return Operand();
  }
  if (C.is({"reserve", "shrink_to_fit", "capacity"})) {
    for (const Expr *Arg : C.Args)
      evaluate(Arg);
    // People copy into what they have only reserved, and that memory exists.
    if (C.is({"reserve"}))
      intrinsic("container resize", {Data, {}}, Site);
    return Operand();
  }
  if (C.is({"clear", "assign", "operator="})) {
    destroyElements(C.This, C.Class, Site);
    storeWord(C.This, 8, number(0));
    assignContainer(C);
    return C.This;
  }
  // Whatever else it does, the buffer stays in the same space.
  if (llvm::cast<CXXMethodDecl>(C.Callee)->isConst())
    return std::nullopt;
  Operand Result = callUnexpanded(
      llvm::cast<CallExpr>(C.Whole), B.function(C.Callee),
      ir::Argument{Data, B.type(Element)}, C.Args, C.Destination);
  resizeBuffer(C.This, C.Class, {});
  return C.Whole->isLValue() ? C.This : Result;
}

Expansion FunctionBuilder::expandContainer(LibraryCall &C) {
  Library Kind = B.library(C.Class);
  bool Owns = Kind == Library::Vector || Kind == Library::String;
  if (C.Name.empty() && !Owns)
    return Kind == Library::Span ? constructView(C) : std::nullopt;
  if (C.Name.empty())
    createBuffer(C.This, C.Class, Site);
  if (Owns && C.is({"", "operator="}) && C.Args.size() == 1 &&
      C.Args[0]->isXValue() &&
      Ctx.hasSameUnqualifiedType(C.Args[0]->getType(), C.Class)) {
    exchange(C.This, evaluate(C.Args[0]), C.Class);
    return C.This;
  }
  if (C.Name.empty()) {
    assignContainer(C);
    return Operand();
  }
  auto [Data, Count] = elementsOf(C.This, C.Class);
  if (Expansion Result = accessElements(C, Data, Count))
    return Result;
  return Owns ? changeContainer(C) : std::nullopt;
}

} // namespace cudatidy::lowering
