// Expands unique_ptr and shared_ptr, with their deleters.

#include "frontend/lower/FunctionBuilder.h"

using namespace clang;

namespace cudatidy::lowering {

using ir::BinaryOp;

/// The control block of a shared pointer.
enum ControlOffset : uint8_t { Owners = 0, Code = 8, Owned = 16, Deleter = 24 };

static QualType withoutExtent(QualType T) {
  return T->isArrayType() ? T->getAsArrayTypeUnsafe()->getElementType() : T;
}

static bool isDefaultDelete(QualType Deleter) {
  const CXXRecordDecl *Class = Deleter->getAsCXXRecordDecl();
  return Class && Class->isInStdNamespace() &&
         Class->getName() == "default_delete";
}

/// Runs a deleter, or `delete` if its type is null, on the pointer at Slot.
void FunctionBuilder::dispose(Operand Slot, QualType Pointee, Operand Deleter,
                              QualType DeleterType, const Expr *Source) {
  QualType Element = withoutExtent(Pointee);
  if (DeleterType.isNull() || isDefaultDelete(DeleterType)) {
    QualType Deleted =
        DeleterType.isNull() ? Pointee : typeArgument(DeleterType, 0);
    return deleteObject(loadPointer(Slot), Element, Deleted->isArrayType(),
                        Site);
  }
  invoke(bind(Deleter, DeleterType, false, Source),
         bind(Slot, Ctx.getPointerType(Element), false, Source));
}

void FunctionBuilder::share(Operand Address, QualType Pointee, Operand Pointer,
                            const Expr *Given, const Expr *Source) {
  QualType DeleterType = Given ? Given->getType() : QualType();
  int64_t Size = Deleter + (Given ? B.sizeOf(DeleterType) : 0);
  Operand Control = intrinsic("container block", {number(Size)}, Site);
  if (Given) {
    Expr *Value = bind(Given);
    constructWith(offset(Control, Deleter), DeleterType, Value, Source);
  }
  storeWord(Control, Owners, number(1));
  store(offset(Control, Owned), Pointer, Ctx.VoidPtrTy, Source);
  storeWord(Control, Code,
            B.synthesise(0, 1, [=, Where = Site](FunctionBuilder &F) {
              F.Site = Where;
              Operand Block = F.loadPointer({Operand::Local, 0});
              F.dispose(F.offset(Block, Owned), Pointee,
                        F.offset(Block, Deleter), DeleterType, Source);
            }));
  storeWord(Address, 0, Pointer);
  storeWord(Address, 8, Control);
}

void FunctionBuilder::releaseSmartPointer(Operand Address, QualType T,
                                          ir::SpanId Where) {
  if (B.library(T) == Library::UniquePointer) {
    QualType DeleterType = typeArgument(T, 1);
    Operand Pointer = loadPointer(Address);
    return when(
        Pointer,
        [&] {
          Operand Slot = offset(Address, B.sizeOf(T) > 8 ? 8 : 0);
          dispose(Address, typeArgument(T, 0),
                  DeleterType->isReferenceType() ? loadPointer(Slot) : Slot,
                  DeleterType.getNonReferenceType(), nullptr);
        },
        Pointer);
  }
  Operand Control = loadPointer(Address, 8);
  when(
      Control,
      [&] {
        Operand Left =
            binary(BinaryOp::Sub,
                   loadWord(Control, Owners, ir::Scalar::Integer), number(1));
        storeWord(Control, Owners, Left);
        when(
            binary(BinaryOp::Equal, Left, number(0)),
            [&] { emitCall(loadPointer(Control, Code), {{Control}}, Where); },
            Control);
      },
      Address);
}

/// Makes the smart pointer at Address from the arguments of a constructor, of
/// `reset` or of an assignment.
void FunctionBuilder::adopt(const LibraryCall &C, Operand Address) {
  bool Unique = B.library(C.Class) == Library::UniquePointer;
  bool KeepsDeleter = Unique && B.sizeOf(C.Class) > 8;
  QualType Given = C.Args.empty() ? Ctx.NullPtrTy : C.Args[0]->getType();
  Library Kind = B.library(Given);
  if (Kind == B.library(C.Class) && C.Args.size() == 1) {
    Operand From = evaluate(C.Args[0]);
    copy(Address, From, C.Class);
    if (C.Args[0]->isXValue()) {
      storeWord(From, 0, null());
      if (!Unique)
        storeWord(From, 8, null());
      return;
    }
    Operand Control = loadPointer(From, 8);
    return when(Control, [&] {
      storeWord(Control, Owners,
                binary(BinaryOp::Add,
                       loadWord(Control, Owners, ir::Scalar::Integer),
                       number(1)));
    });
  }
  if (Given->isRecordType()) {
    for (const Expr *Arg : C.Args)
      forget(evaluate(Arg));
    return copy(Address, {}, C.Class);
  }
  Operand Pointer = C.Args.empty() ? null() : pointerIn(C.Args[0]);
  const Expr *GivenDeleter = C.Args.size() > 1 ? C.Args[1] : nullptr;
  if (!Unique && !Given->isNullPtrType()) {
    QualType Pointee = typeArgument(C.Class, 0);
    return share(Address,
                 Pointee->isArrayType() || !Given->isPointerType()
                     ? Pointee
                     : Given->getPointeeType(),
                 Pointer, GivenDeleter, C.Whole);
  }
  store(Address, Pointer, Ctx.VoidPtrTy, C.Whole);
  if (!Unique) {
    storeWord(Address, 8, null());
  } else if (KeepsDeleter && C.Name.empty()) {
    QualType T = typeArgument(C.Class, 1);
    SmallVector<Expr *, 1> Args;
    if (GivenDeleter)
      Args = {bind(GivenDeleter)};
    if (T->isReferenceType() && GivenDeleter)
      storeWord(Address, 8, evaluate(Args[0]));
    else
      constructWith(offset(Address, 8), T, Args, C.Whole);
  }
}

Expansion FunctionBuilder::expandSmartPointer(LibraryCall &C) {
  if (C.Name.empty()) {
    adopt(C, C.This);
    return Operand();
  }
  if (C.is({"reset", "operator="})) {
    Operand Old = temporary(C.Class, nullptr);
    copy(Old, C.This, C.Class);
    size_t Own = Cleanups.size() - 1;
    adopt(C, C.This);
    Cleanups.erase(Cleanups.begin() + ptrdiff_t(Own));
    Cleanups.push_back({Old, C.Class, Site});
    popCleanups(Cleanups.size() - 1);
    return C.This;
  }
  if (!C.is({"get", "operator->", "operator*", "operator[]", "operator bool",
             "release"}))
    return std::nullopt;
  Operand Pointer = loadPointer(C.This);
  if (C.is({"release"}))
    storeWord(C.This, 0, null());
  if (C.is({"operator bool"}))
    return binary(BinaryOp::NotEqual, Pointer, null());
  if (C.is({"operator[]"}))
    return element(Pointer, scalar(C.Args[0]), C.Whole->getType(), C.Args[0]);
  return yieldPointer(C, Pointer);
}

Expansion FunctionBuilder::makeSmartPointer(LibraryCall &C) {
  QualType Result = C.Whole->getType();
  Library Kind = B.library(Result);
  if (Kind != Library::UniquePointer && Kind != Library::SharedPointer)
    return std::nullopt;
  QualType Pointee = typeArgument(Result, 0), Element = withoutExtent(Pointee);
  SmallVector<Expr *> Args;
  for (const Expr *Arg : C.Args)
    Args.push_back(bind(Arg));
  Operand Pointer;
  if (!Pointee->isArrayType()) {
    Pointer = allocate(Element, {}, C.Whole);
    constructWith(Pointer, Element, Args, C.Whole);
  } else if (!Args.empty()) {
    Operand Count = read(Args[0]);
    Pointer = allocate(Element, Count, C.Whole);
    LibraryCall Fill{C.Whole, C.Callee, "", Pointee};
    fillContainer(Fill, Pointer, Count, nullptr);
  }
  if (Kind == Library::UniquePointer)
    storeWord(C.Destination, 0, Pointer);
  else
    share(C.Destination, Pointee, Pointer, nullptr, C.Whole);
  return Operand();
}

} // namespace cudatidy::lowering
