// Statements and control flow.

#include "frontend/lower/FunctionBuilder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy::lowering {

using ir::Instruction;
using ir::Opcode;

void FunctionBuilder::scoped(SourceRange Range, Action Body) {
  size_t Outer = Cleanups.size();
  Scopes.push_back({Range, Outer});
  Body();
  Scopes.pop_back();
  if (Cleanups.size() > Outer)
    endStatement(Outer);
}

void FunctionBuilder::statement(const Stmt *S, bool InBlock) {
  if (!S)
    return;
  // The statements that a macro expands to are one statement to its user.
  const SourceManager &SM = Ctx.getSourceManager();
  if (Enclosing && S->getBeginLoc().isMacroID() &&
      SM.getExpansionLoc(S->getBeginLoc()) ==
          SM.getExpansionLoc(Enclosing->getBeginLoc()))
    return dispatch(S);
  if (B.isOffloaded(S)) {
    forgetVariablesIn(S);
    return endStatement(Cleanups.size());
  }
  llvm::SaveAndRestore Outer(Enclosing, S);
  llvm::SaveAndRestore Position(EnclosingInBlock, InBlock);
  dispatch(S);
}

void FunctionBuilder::forgetVariablesIn(const Stmt *S) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(S))
    forget(variable(Reference->getDecl()));
  for (const Stmt *Child : S->children())
    if (Child)
      forgetVariablesIn(Child);
}

void FunctionBuilder::dispatch(const Stmt *S) {
  if (const auto *E = dyn_cast<Expr>(S)) {
    size_t Outer = Cleanups.size();
    evaluate(E);
    return endStatement(Outer);
  }
  SourceRange Range = S->getSourceRange();
  switch (S->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    return scoped(Range, [&] {
      for (const Stmt *Child : S->children())
        statement(Child, true);
    });
  case Stmt::DeclStmtClass:
    for (const Decl *D : llvm::cast<DeclStmt>(S)->decls())
      if (const auto *V = dyn_cast<VarDecl>(D))
        declare(V);
    return;
  case Stmt::IfStmtClass:
    return scoped(Range, [&] { ifStatement(llvm::cast<IfStmt>(S)); });
  case Stmt::SwitchStmtClass:
    return scoped(Range, [&] { switchStatement(llvm::cast<SwitchStmt>(S)); });
  case Stmt::ForStmtClass:
    return scoped(Range, [&] {
      const auto *For = llvm::cast<ForStmt>(S);
      statement(For->getInit());
      loopStatement(S, For->getConditionVariableDeclStmt(), For->getCond(),
                    nullptr, For->getBody(), For->getInc());
    });
  case Stmt::CXXForRangeStmtClass:
    return scoped(Range, [&] {
      const auto *For = llvm::cast<CXXForRangeStmt>(S);
      statement(For->getInit());
      for (const Stmt *Part :
           {For->getRangeStmt(), For->getBeginStmt(), For->getEndStmt()})
        statement(Part);
      if (For->getCond())
        loopStatement(S, nullptr, For->getCond(), For->getLoopVarStmt(),
                      For->getBody(), For->getInc());
    });
  case Stmt::WhileStmtClass: {
    const auto *While = llvm::cast<WhileStmt>(S);
    return loopStatement(S, While->getConditionVariableDeclStmt(),
                         While->getCond(), nullptr, While->getBody(), nullptr);
  }
  case Stmt::DoStmtClass: {
    const auto *Do = llvm::cast<DoStmt>(S);
    return loopStatement(S, nullptr, Do->getCond(), nullptr, Do->getBody(),
                         nullptr);
  }
  case Stmt::BreakStmtClass:
  case Stmt::ContinueStmtClass: {
    Exit To = isa<BreakStmt>(S) ? Break : Continue;
    if (To.Target) {
      runCleanups(To.Cleanups);
      jump(*To.Target);
    }
    return;
  }
  case Stmt::ReturnStmtClass:
    return returnStatement(llvm::cast<ReturnStmt>(S));
  case Stmt::GotoStmtClass:
    return gotoStatement(llvm::cast<GotoStmt>(S));
  case Stmt::LabelStmtClass:
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    place(Labels[S]);
    PlacedLabels.insert(S);
    return statement(isa<LabelStmt>(S)
                         ? llvm::cast<LabelStmt>(S)->getSubStmt()
                         : llvm::cast<SwitchCase>(S)->getSubStmt());
  case Stmt::AttributedStmtClass:
    return statement(llvm::cast<AttributedStmt>(S)->getSubStmt());
  case Stmt::CXXTryStmtClass:
    return statement(llvm::cast<CXXTryStmt>(S)->getTryBlock());
  case Stmt::NullStmtClass:
    return;
  default:
    size_t Outer = Cleanups.size();
    unseen(S);
    return endStatement(Outer);
  }
}

void FunctionBuilder::declareStatic(const VarDecl *V) {
  if (!V->isStaticLocal() || !V->getInit())
    return;
  Operand Done = B.hiddenGlobal(Ctx.IntTy, {}, ir::Storage::Temporary);
  when(binary(ir::BinaryOp::Equal, load(Done, Ctx.IntTy), number(0)), [&] {
    store(Done, number(1), Ctx.IntTy);
    initialise(B.global(V), V->getType(), V->getInit());
  });
  Extended.clear();
  endStatement(Cleanups.size());
}

void FunctionBuilder::declare(const VarDecl *V) {
  if (!V->hasLocalStorage())
    return declareStatic(V);
  QualType T = V->getType();
  size_t Outer = Cleanups.size();
  ir::SpanId Where = B.span(V->getLocation());
  bool IsResult = V->isNRVOVariable() && ResultSlot;
  Operand Address = ResultSlot;
  if (!IsResult) {
    Address = local(V->isImplicit() ? "" : V->getName(), T, Where,
                    T->isReferenceType()        ? ir::Storage::Reference
                    : hasQualifier(V, "shared") ? ir::Storage::Shared
                    : V->isImplicit()           ? ir::Storage::Temporary
                                                : ir::Storage::Plain);
    emit({.Op = Opcode::Declare, .A = Address});
  }
  Variables[V] = Address;
  if (V->isInvalidDecl())
    forget(Address);
  else if (V->getInit())
    initialise(IsResult ? loadPointer(Address) : Address, T, V->getInit());
  if (V->getInit())
    endStatement(Outer);
  llvm::append_range(Cleanups, std::exchange(Extended, {}));
  if (!IsResult && !V->isInvalidDecl() && T.isDestructedType())
    Cleanups.push_back({Address, T, Where});
  if (const auto *Parts = dyn_cast<DecompositionDecl>(V))
    for (const BindingDecl *Part : Parts->bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        declare(Holder);
}

void FunctionBuilder::condition(const Expr *E, Label &Target, bool JumpIf,
                                uint16_t Flags) {
  E = E->IgnoreParens();
  const auto *Not = dyn_cast<UnaryOperator>(E);
  if (Not && Not->getOpcode() == UO_LNot)
    return condition(Not->getSubExpr(), Target, !JumpIf, Flags);
  if (const auto *Full = dyn_cast<ExprWithCleanups>(E))
    return condition(Full->getSubExpr(), Target, JumpIf, Flags);
  const auto *Logical = dyn_cast<BinaryOperator>(E);
  uint32_t Live = NextRegister;
  if (Logical && Logical->isLogicalOp()) {
    Label Decided;
    bool ShortCircuit = Logical->getOpcode() == BO_LOr;
    condition(Logical->getLHS(), ShortCircuit == JumpIf ? Target : Decided,
              ShortCircuit, ShortCircuit == JumpIf ? Flags : 0);
    ++Depth;
    condition(Logical->getRHS(), Target, JumpIf, Flags);
    --Depth;
    return place(Decided);
  }
  size_t Outer = Cleanups.size();
  Operand Value = scalar(E);
  popCleanups(Outer);
  branch(classOf(E->getType()) == ir::Scalar::Float ? Operand() : Value, Target,
         Flags | (JumpIf ? Instruction::Inverted : 0),
         B.span(E->IgnoreImpCasts()));
  NextRegister = Live;
}

void FunctionBuilder::ifStatement(const IfStmt *S) {
  statement(S->getInit());
  statement(S->getConditionVariableDeclStmt());
  auto Arm = [&](const Stmt *Body) {
    if (Body)
      scoped(Body->getSourceRange(), [&] { statement(Body); });
  };
  if (!S->getCond())
    return Arm(S->isNegatedConsteval() ? S->getThen() : S->getElse());
  if (S->isConstexpr() && !S->getCond()->containsErrors())
    return Arm(S->getNondiscardedCase(Ctx).value_or(nullptr));
  Label Else, End;
  condition(S->getCond(), Else, false);
  ++Depth;
  Arm(S->getThen());
  if (S->getElse())
    jump(End);
  place(Else);
  Arm(S->getElse());
  place(End);
  --Depth;
}

void FunctionBuilder::loopStatement(const Stmt *S, const Stmt *Declaration,
                                    const Expr *Test, const Stmt *Variable,
                                    const Stmt *Body, const Expr *Increment) {
  Label Done, Next;
  size_t Outer = Cleanups.size();
  auto LowerBody = [&] {
    llvm::SaveAndRestore OuterBreak(Break, Exit{&Done, Outer});
    llvm::SaveAndRestore OuterContinue(Continue, Exit{&Next, Cleanups.size()});
    scoped(Body->getSourceRange(), [&] {
      statement(Variable);
      statement(Body);
    });
    place(Next);
  };
  bool TestsLast = isa<DoStmt>(S);
  if (TestsLast && !Test->containsErrors() &&
      Test->IgnoreParenImpCasts()->getIntegerConstantExpr(Ctx) == 0) {
    LowerBody();
    return place(Done);
  }
  loop(B.span(S->getBeginLoc()), [&] {
    statement(Declaration);
    if (TestsLast)
      LowerBody();
    if (Test)
      condition(Test, Done, false, Instruction::LoopTest);
    if (!TestsLast)
      LowerBody();
    statement(Increment);
    popCleanups(Outer);
  });
  place(Done);
}

void FunctionBuilder::switchStatement(const SwitchStmt *S) {
  statement(S->getInit());
  statement(S->getConditionVariableDeclStmt());
  size_t Outer = Cleanups.size();
  Operand Value = scalar(S->getCond());
  popCleanups(Outer);
  Label Done;
  Label *Otherwise = &Done;
  ir::SpanId Where = B.span(S->getCond());
  SmallVector<const CaseStmt *> Cases;
  for (const SwitchCase *C = S->getSwitchCaseList(); C;
       C = C->getNextSwitchCase())
    if (const auto *Case = dyn_cast<CaseStmt>(C))
      Cases.push_back(Case);
    else
      Otherwise = &Labels[C];
  for (const CaseStmt *Case : llvm::reverse(Cases)) {
    uint32_t Live = NextRegister;
    Operand Wanted = Case->getRHS() ? Operand() : fold(Case->getLHS());
    branch(binary(ir::BinaryOp::Equal, Value, Wanted), Labels[Case],
           Instruction::Inverted, Where);
    NextRegister = Live;
  }
  if (Otherwise == &Done && S->isAllEnumCasesCovered())
    emit({.Op = Opcode::Stop});
  else
    jump(*Otherwise);
  NextRegister = BaseRegister;
  llvm::SaveAndRestore OuterBreak(Break, Exit{&Done, Outer});
  ++Depth;
  statement(S->getBody());
  --Depth;
  place(Done);
}

void FunctionBuilder::returnStatement(const ReturnStmt *S) {
  size_t Outer = Cleanups.size();
  const Expr *E = S->getRetValue();
  const VarDecl *InPlace = S->getNRVOCandidate();
  Operand Value;
  if (E && !ResultSlot)
    Value = evaluate(E);
  else if (E && !(InPlace && InPlace->isNRVOVariable()))
    initialise(loadPointer(ResultSlot), Current->getReturnType(), E);
  popCleanups(Outer);
  runCleanups(0);
  if (Epilogue)
    jump(*Epilogue);
  else
    emit({.Op = Opcode::Return,
          .Flags = uint16_t(Depth > 0 ? Instruction::Early : 0),
          .A = Value,
          .Where = B.span(S->getReturnLoc())});
  NextRegister = BaseRegister;
}

void FunctionBuilder::gotoStatement(const GotoStmt *S) {
  const LabelStmt *Target = S->getLabel()->getStmt();
  // What follows a backward jump has been seen already.
  if (!Target || PlacedLabels.contains(Target)) {
    emit({.Op = Opcode::Stop});
    return;
  }
  const SourceManager &SM = Ctx.getSourceManager();
  for (const Scope &Open : Scopes)
    if (Open.Range.isValid() &&
        SM.isBeforeInTranslationUnit(Open.Range.getEnd(),
                                     Target->getBeginLoc())) {
      runCleanups(Open.Cleanups);
      break;
    }
  jump(Labels[Target]);
}

} // namespace cudatidy::lowering
