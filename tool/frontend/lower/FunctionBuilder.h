// Lowers one function. Its members are spread over the files of this folder by
// the kind of syntax that they handle. An empty operand is an unknown value.

#ifndef CUDA_TIDY_FRONTEND_LOWER_FUNCTIONBUILDER_H
#define CUDA_TIDY_FRONTEND_LOWER_FUNCTIONBUILDER_H

#include "frontend/lower/UnitBuilder.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy::lowering {

using clang::Expr;
using clang::QualType;
using ir::Operand;

/// A call of a library function, or of a member of a library class.
struct LibraryCall {
  const Expr *Whole = nullptr;
  const clang::FunctionDecl *Callee = nullptr;
  std::string Name; ///< Unqualified; empty for a constructor.
  QualType Class;
  Operand This;
  llvm::ArrayRef<const Expr *> Args;
  Operand Destination; ///< Where a record result goes.

  bool is(std::initializer_list<llvm::StringRef> Names) const {
    return llvm::is_contained(Names, Name);
  }
};
/// The call's value, or nothing if the call is not one that is expanded.
using Expansion = std::optional<Operand>;

class FunctionBuilder {
public:
  FunctionBuilder(UnitBuilder &B, uint32_t Index);

  // Functions.cpp
  void declareParameters(const clang::FunctionDecl *F);
  Operand hiddenParameter(llvm::StringRef Name, QualType T = {});
  void lowerBody();
  void initialiseGlobal(const clang::VarDecl *V);
  void finaliseGlobal(const clang::VarDecl *V);
  void finish(bool Defined);

private:
  using Label = llvm::SmallVector<uint32_t, 2>; ///< The jumps that go there.
  using Action = llvm::function_ref<void()>;
  struct Cleanup {
    Operand Local;
    QualType Type;
    ir::SpanId Where;
  };
  struct Scope {
    clang::SourceRange Range;
    size_t Cleanups;
  };
  struct Exit {
    Label *Target = nullptr;
    size_t Cleanups = 0;
  };
  struct OpenLoop {
    uint32_t FirstLocal, Depth;
    llvm::MapVector<uint32_t, ir::LoopVariable> Variables;
  };

  // Emit.cpp
  Operand emit(ir::Instruction I);
  Operand produce(ir::Instruction I);
  Operand number(int64_t Value) { return B.constant(Value); }
  static Operand null() { return {Operand::Null}; }
  static ir::Scalar classOf(QualType T);
  Operand load(Operand Address, QualType T, const Expr *Source = nullptr);
  void store(Operand Address, Operand Value, QualType T,
             const Expr *Source = nullptr);
  void step(Operand Address, Operand Value, QualType T, const Expr *Source,
            Operand By);
  Operand loadWord(Operand Base, int64_t Offset, ir::Scalar Class);
  Operand loadPointer(Operand Base, int64_t Offset = 0);
  void storeWord(Operand Base, int64_t Offset, Operand Value);
  void copy(Operand To, Operand From, QualType T, const Expr *Source = nullptr);
  void zero(Operand Address, QualType T);
  void forget(Operand Address);
  Operand offset(Operand Base, int64_t Bytes, ir::FieldId Field = {});
  Operand element(Operand Base, Operand Index, QualType Element,
                  const Expr *IndexSource = nullptr);
  Operand binary(ir::BinaryOp Op, Operand Left, Operand Right, QualType T = {});
  Operand bytes(Operand Count, QualType Element);
  Operand retype(Operand Pointer, QualType From, QualType To);
  Operand local(llvm::StringRef Name, QualType T, ir::SpanId Where,
                ir::Storage Kind);
  Operand temporary(QualType T, const Expr *Source,
                    const clang::ParmVarDecl *For = nullptr);
  void jump(Label &Target);
  void branch(Operand Condition, Label &Target, uint16_t Flags,
              ir::SpanId Where = {}, Operand Otherwise = {});
  void place(Label &Target);
  void when(Operand Condition, Action Body, Operand Otherwise = {});
  void loop(ir::SpanId Where, Action Body);
  void repeat(Operand Count, llvm::function_ref<void(Operand)> Body);
  void runCleanups(size_t DownTo);
  void popCleanups(size_t DownTo);
  void endStatement(size_t Cleanups);

  // Functions.cpp
  void initialiseMembers(const clang::CXXConstructorDecl *Constructor);
  void destroyMembers(const clang::CXXRecordDecl *Class);
  void forwardToLambda(const clang::CXXMethodDecl *Invoker);

  // Statements.cpp
  void statement(const clang::Stmt *S, bool InBlock = false);
  void dispatch(const clang::Stmt *S);
  void forgetVariablesIn(const clang::Stmt *S);
  void scoped(clang::SourceRange Range, Action Body);
  void declare(const clang::VarDecl *V);
  void declareStatic(const clang::VarDecl *V);
  void condition(const Expr *E, Label &Target, bool JumpIf, uint16_t Flags = 0);
  void ifStatement(const clang::IfStmt *S);
  void loopStatement(const clang::Stmt *S, const clang::Stmt *Declaration,
                     const Expr *Test, const clang::Stmt *Variable,
                     const clang::Stmt *Body, const Expr *Increment);
  void switchStatement(const clang::SwitchStmt *S);
  void returnStatement(const clang::ReturnStmt *S);
  void gotoStatement(const clang::GotoStmt *S);

  // Expressions.cpp
  /// A scalar's value; the address of a glvalue or a record.
  Operand evaluate(const Expr *E);
  Operand evaluateDirectly(const Expr *E);
  /// The scalar's value, whether the expression is a glvalue or not.
  Operand scalar(const Expr *E);
  Operand fold(const Expr *E);
  Operand read(const Expr *E);
  Operand variable(const clang::ValueDecl *D);
  Operand self();
  Operand member(Operand Base, const clang::FieldDecl *F);
  Operand memberExpression(const clang::MemberExpr *E);
  Operand cast(const clang::CastExpr *E);
  Operand toBase(Operand Address, const clang::CastExpr *E);
  static const Expr *unwrap(const Expr *E);
  Operand choose(const Expr *Test, llvm::function_ref<Operand(bool)> Arm);
  Operand conditional(const clang::AbstractConditionalOperator *E,
                      Operand Destination);
  Operand sizeOf(const clang::UnaryExprOrTypeTraitExpr *E);
  Operand statementExpression(const clang::StmtExpr *E);
  Operand unseen(const clang::Stmt *S);

  // Operators.cpp
  Operand unary(const clang::UnaryOperator *E);
  Operand arithmetic(clang::BinaryOperatorKind Op, Operand Left,
                     const Expr *LeftSource, Operand Right,
                     const Expr *RightSource);
  Operand binaryOperator(const clang::BinaryOperator *E);
  Operand assignment(const clang::BinaryOperator *E);
  Operand subtractFromPointer(Operand Left, Operand Right, QualType Element,
                              bool RightIsPointer);
  Operand stride(QualType T, Operand By, bool Backward);

  // Objects.cpp
  void initialise(Operand Address, QualType T, const Expr *Init);
  void initialiseList(Operand Address, QualType T, const Expr *Whole,
                      llvm::ArrayRef<Expr *> Inits);
  void construct(Operand Address, const clang::CXXConstructExpr *E);
  void destroy(Operand Address, QualType T, ir::SpanId Where);
  Operand materialise(const clang::MaterializeTemporaryExpr *E);
  Operand newExpression(const clang::CXXNewExpr *E);
  Operand allocate(QualType T, Operand Count, const Expr *Whole);
  void deleteObject(Operand Pointer, QualType T, bool Array, ir::SpanId Where,
                    const clang::CXXDeleteExpr *Source = nullptr);
  Expr *bind(Operand Address, QualType T, bool Movable, const Expr *Source);
  Expr *bind(const Expr *E);
  void constructWith(Operand Address, QualType T,
                     llvm::MutableArrayRef<Expr *> Args, const Expr *Source);
  void invoke(Expr *Callee, Expr *Argument);

  // Calls.cpp
  Operand call(const clang::CallExpr *E, Operand Destination);
  Operand callUnexpanded(const clang::CallExpr *E, Operand Callee,
                         std::optional<ir::Argument> This,
                         llvm::ArrayRef<const Expr *> Args,
                         Operand Destination);
  ir::Argument argument(const Expr *E, const clang::FunctionDecl *Callee,
                        unsigned Position);
  void describeForLibrary(ir::Argument &A, QualType T);
  Operand emitCall(Operand Callee, llvm::ArrayRef<ir::Argument> Args,
                   ir::SpanId Where, ir::Call Call = {},
                   ir::Opcode Op = ir::Opcode::Call);
  Operand intrinsic(llvm::StringRef Name, llvm::ArrayRef<Operand> Args,
                    ir::SpanId Where);

  // Library.cpp
  Expansion expand(LibraryCall &C);
  Expansion expandFunction(LibraryCall &C);
  Expansion expandTuple(LibraryCall &C);
  Expansion expandIterator(LibraryCall &C);
  Expansion expandStdFunction(LibraryCall &C);
  void destroyLibrary(Operand Address, QualType T, ir::SpanId Where);
  void exchange(Operand Left, Operand Right, QualType T);
  bool wrapsPointer(QualType T);
  QualType pointee(QualType PointerOrIterator);
  Operand pointerIn(const Expr *E);
  Operand yieldPointer(const LibraryCall &C, Operand Pointer);
  Operand tupleElement(Operand Address, QualType Tuple, unsigned Index);

  // Containers.cpp
  Expansion expandContainer(LibraryCall &C);
  Expansion accessElements(LibraryCall &C, Operand Data, Operand Count);
  Expansion constructView(LibraryCall &C);
  Expansion changeContainer(LibraryCall &C);
  void assignContainer(LibraryCall &C);
  void fillContainer(LibraryCall &C, Operand First, Operand Count, Expr *Value);
  std::pair<Operand, Operand> elementsOf(Operand Address, QualType T);
  void releaseBuffer(Operand Address, QualType T, ir::SpanId Where);
  void createBuffer(Operand Address, QualType T, ir::SpanId Where);
  void resizeBuffer(Operand Address, QualType T, Operand Count);
  void destroyElements(Operand Address, QualType T, ir::SpanId Where);
  bool isOnDevice(QualType Container);

  // SmartPointers.cpp
  Expansion expandSmartPointer(LibraryCall &C);
  Expansion makeSmartPointer(LibraryCall &C);
  void adopt(const LibraryCall &C, Operand Address);
  void share(Operand Address, QualType Pointee, Operand Pointer,
             const Expr *Deleter, const Expr *Source);
  void releaseSmartPointer(Operand Address, QualType T, ir::SpanId Where);
  void dispose(Operand Slot, QualType Pointee, Operand Deleter,
               QualType DeleterType, const Expr *Source);

  UnitBuilder &B;
  clang::ASTContext &Ctx;
  uint32_t Index, FirstInstruction, FirstLocal;
  const clang::FunctionDecl *Current = nullptr;
  uint32_t Parameters = 0, Flags = 0;
  uint32_t NextRegister = 0, BaseRegister = 0, Registers = 0;
  Operand ThisSlot, ResultSlot;
  /// The object that a default member initialiser belongs to.
  Operand InitialisedObject;
  llvm::DenseMap<const clang::Decl *, Operand> Variables;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *ThisCapture = nullptr;
  llvm::DenseMap<const Expr *, Operand> Bound;
  std::vector<Cleanup> Cleanups, Extended;
  std::vector<Scope> Scopes;
  Exit Break, Continue;
  Label *Epilogue = nullptr;
  std::map<const clang::Stmt *, Label> Labels;
  llvm::DenseSet<const clang::Stmt *> PlacedLabels;
  std::vector<OpenLoop> Loops;
  /// How many branches of the source enclose what is being lowered.
  uint32_t Depth = 0;
  /// The source that the instructions of an expansion are attributed to.
  ir::SpanId Site = ir::SpanId::None;
  const clang::Stmt *Enclosing = nullptr;
  bool EnclosingInBlock = false;
};

} // namespace cudatidy::lowering

#endif
