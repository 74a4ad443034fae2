// The frame of a function: its parameters, and what constructors, destructors
// and lambdas do besides their bodies.

#include "frontend/lower/FunctionBuilder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lowering {

FunctionBuilder::FunctionBuilder(UnitBuilder &B, uint32_t Index)
    : B(B), Ctx(B.Ctx), Index(Index), FirstInstruction(B.U.Code.size()),
      FirstLocal(B.U.Locals.size()) {}

Operand FunctionBuilder::hiddenParameter(StringRef Name, QualType T) {
  ++Parameters;
  return local(Name, T.isNull() ? QualType(Ctx.VoidPtrTy) : T, {},
               ir::Storage::Temporary);
}

void FunctionBuilder::declareParameters(const FunctionDecl *F) {
  Current = F;
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  if (Method && Method->isImplicitObjectMemberFunction())
    ThisSlot = hiddenParameter("this", Method->getThisType());
  for (const ParmVarDecl *P : F->parameters()) {
    QualType T = P->getType();
    Variables[P] =
        local(P->getName(), T, B.span(P->getLocation()),
              T->isReferenceType() || T->isRecordType() ? ir::Storage::Reference
                                                        : ir::Storage::Plain);
    ++Parameters;
  }
  if (F->getReturnType()->isRecordType())
    ResultSlot = hiddenParameter("");
}

void FunctionBuilder::lowerBody() {
  const SourceManager &SM = Ctx.getSourceManager();
  const Stmt *Body = Current->getBody();
  SourceRange Range = Body ? Body->getSourceRange() : SourceRange();
  if (B.Errors.touches(Current))
    Flags |= ir::Function::Damaged;
  if (anyWithin(B.Record.ArchTests, Range, SM))
    Flags |= ir::Function::HostPassOnly;

  const auto *Method = dyn_cast<CXXMethodDecl>(Current);
  if (Method && Method->isLambdaStaticInvoker())
    return forwardToLambda(Method);
  if (Method && Method->getParent()->isLambda())
    Method->getParent()->getCaptureFields(Captures, ThisCapture);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Current))
    initialiseMembers(Constructor);
  if (!isa<CXXDestructorDecl>(Current))
    return statement(Body);
  Label Members;
  Epilogue = &Members;
  statement(Body);
  place(Members);
  Epilogue = nullptr;
  destroyMembers(Method->getParent());
}

void FunctionBuilder::forwardToLambda(const CXXMethodDecl *Invoker) {
  const CXXMethodDecl *Operator = Invoker->getParent()->getLambdaCallOperator();
  if (Operator->isDependentContext())
    return;
  SmallVector<ir::Argument> Args(1);
  for (const ParmVarDecl *P : Invoker->parameters())
    Args.push_back({load(Variables[P], P->getType()->isRecordType()
                                           ? QualType(Ctx.VoidPtrTy)
                                           : P->getType())});
  ir::Call Call;
  Call.ResultAddress = ResultSlot ? loadPointer(ResultSlot) : Operand();
  emit({.Op = ir::Opcode::Return,
        .A = emitCall(B.function(Operator), Args, {}, Call)});
}

void FunctionBuilder::initialiseMembers(const CXXConstructorDecl *Constructor) {
  const CXXRecordDecl *Class = Constructor->getParent();
  bool NeedsTable = Class->isDynamicClass();
  auto SetTable = [&] {
    if (std::exchange(NeedsTable, false)) {
      llvm::SaveAndRestore At(Site, B.span(Constructor->getLocation()));
      storeWord(self(), 0, B.virtualTable(Class));
      // Calls through any other base cannot be followed.
      for (const CXXBaseSpecifier &Base : Class->bases())
        if (int64_t Offset = B.offsetOf(Class, Base).value_or(0))
          if (Base.getType()->getAsCXXRecordDecl()->isDynamicClass())
            storeWord(self(), Offset, {});
    }
  };
  for (const CXXCtorInitializer *Init : Constructor->inits()) {
    Operand Address = self();
    QualType T = Init->getInit()->getType();
    if (Init->isAnyMemberInitializer()) {
      SetTable();
      if (const IndirectFieldDecl *Indirect = Init->getIndirectMember())
        for (const NamedDecl *Link : Indirect->chain().drop_back())
          Address = member(Address, llvm::cast<FieldDecl>(Link));
      Address = member(Address, Init->getAnyMember());
      T = Init->getAnyMember()->getType();
    } else if (Init->isBaseInitializer()) {
      std::optional<int64_t> Offset;
      for (const CXXBaseSpecifier &Base : Class->bases())
        if (Ctx.hasSameUnqualifiedType(Base.getType(),
                                       QualType(Init->getBaseClass(), 0)))
          Offset = B.offsetOf(Class, Base);
      Address = Offset ? offset(Address, *Offset) : Operand();
    }
    initialise(Address, T, Init->getInit());
    endStatement(0);
  }
  SetTable();
}

void FunctionBuilder::destroyMembers(const CXXRecordDecl *Class) {
  if (Class->isUnion())
    return;
  auto Fields = llvm::to_vector(Class->fields());
  for (const FieldDecl *F : llvm::reverse(Fields))
    if (!F->isInvalidDecl() && F->getType().isDestructedType())
      destroy(member(self(), F), F->getType(), B.span(F->getLocation()));
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class->bases())) {
    if (std::optional<int64_t> Offset = B.offsetOf(Class, Base))
      destroy(offset(self(), *Offset), Base.getType(),
              B.span(Base.getSourceRange()));
    else
      forget(self());
  }
}

void FunctionBuilder::initialiseGlobal(const VarDecl *V) {
  initialise(B.global(V), V->getType(), V->getInit());
  Extended.clear();
  endStatement(0);
}

void FunctionBuilder::finaliseGlobal(const VarDecl *V) {
  destroy(B.global(V), V->getType(), B.span(V->getLocation()));
  endStatement(0);
}

void FunctionBuilder::finish(bool Defined) {
  if (Defined)
    emit({.Op = ir::Opcode::Return,
          .Where = Current && Current->getBody()
                       ? B.span(Current->getBody()->getEndLoc())
                       : ir::SpanId::None});
  if ((Flags & ir::Function::Damaged) != 0 && !B.Record.LacksHeader)
    Flags |= ir::Function::Malformed;
  ir::Function &F = B.U.Functions[Index];
  F.Flags |= Flags | (Defined ? uint32_t(ir::Function::Defined) : 0);
  F.Code = {FirstInstruction, uint32_t(B.U.Code.size() - FirstInstruction)};
  F.Locals = {FirstLocal, uint32_t(B.U.Locals.size() - FirstLocal)};
  F.Parameters = Parameters;
  F.Registers = Registers;
}

} // namespace cudatidy::lowering
