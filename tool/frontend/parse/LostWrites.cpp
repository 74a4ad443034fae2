#include "frontend/parse/LostWrites.h"
#include "frontend/parse/HiddenCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "clang/Basic/SourceManager.h"
#include <map>
#include <set>

using namespace clang;

namespace cudatidy {
namespace {

using Place = std::pair<FileID, unsigned>;
using Writes = std::multimap<Place, const IdentifierInfo *>;

class Marker : public DynamicRecursiveASTVisitor {
public:
  Marker(ASTContext &Context, const Writes &Lost, const std::set<Place> &Errors)
      : Context(Context), Lost(Lost), Errors(Errors) {}

  bool VisitFunctionDecl(FunctionDecl *F) override {
    Stmt *Body = F->doesThisDeclarationHaveABody() ? F->getBody() : nullptr;
    if (!Body || F->isTemplated() || F->getParentFunctionOrMethod())
      return true;
    // A kernel that a lost brace turned into a method would be called as one.
    if (isa<CXXMethodDecl>(F) && llvm::any_of(F->attrs(), [&](const Attr *A) {
          return Errors.contains(placeOf(A->getLocation()));
        })) {
      F->setBody(nullptr);
      return true;
    }
    Place Begin = placeOf(Body->getBeginLoc());
    auto Error = Errors.lower_bound(Begin);
    if (Error == Errors.end() || *Error > placeOf(Body->getEndLoc()))
      return true;
    Next = Lost.lower_bound(Begin);
    Visible.assign(F->param_begin(), F->param_end());
    mark(Body);
    F->setBody(Body);
    return true;
  }

private:
  Place placeOf(SourceLocation Where) const {
    return Context.getSourceManager().getDecomposedExpansionLoc(Where);
  }

  void mark(Stmt *&S) {
    if (!S || isa<Expr>(S))
      return;
    if (auto *Declaration = dyn_cast<DeclStmt>(S)) {
      for (Decl *D : Declaration->decls())
        if (auto *Variable = dyn_cast<VarDecl>(D))
          Visible.push_back(Variable);
      return;
    }
    size_t Outer = Visible.size();
    if (auto *Block = dyn_cast<CompoundStmt>(S))
      S = marked(*Block);
    else
      for (Stmt *&Child : S->children())
        mark(Child);
    Visible.resize(Outer);
  }

  CompoundStmt *marked(CompoundStmt &Block) {
    SmallVector<Stmt *> Body;
    auto AddMarksBefore = [&](SourceLocation Where) {
      for (; Next != Lost.end() && Next->first < placeOf(Where); ++Next)
        if (VarDecl *Variable = find(Next->second))
          Body.push_back(unknownWrite(*Variable, Block.getLBracLoc()));
    };
    for (Stmt *Child : Block.body()) {
      AddMarksBefore(Child->getBeginLoc());
      mark(Child);
      Body.push_back(Child);
    }
    AddMarksBefore(Block.getRBracLoc());
    return CompoundStmt::Create(Context, Body, {}, Block.getLBracLoc(),
                                Block.getRBracLoc());
  }

  VarDecl *find(const IdentifierInfo *Name) const {
    for (VarDecl *Variable : llvm::reverse(Visible))
      if (Variable->getIdentifier() == Name)
        return Variable;
    return Context.getTranslationUnitDecl()->lookup(Name).find_first<VarDecl>();
  }

  Expr *unknownWrite(VarDecl &Variable, SourceLocation Where) const {
    Expr *Name = DeclRefExpr::Create(
        Context, {}, {}, &Variable,
        /*RefersToEnclosingVariableOrCapture=*/false, Where,
        Variable.getType().getNonReferenceType(), VK_LValue);
    return RecoveryExpr::Create(Context, Context.VoidTy, Where, Where, Name);
  }

  ASTContext &Context;
  const Writes &Lost;
  const std::set<Place> &Errors;
  Writes::const_iterator Next; ///< The first that has no mark yet.
  SmallVector<VarDecl *> Visible;
};

} // namespace

/// Whether a name between these tokens may be given a new value.
static bool mayBeSet(tok::TokenKind Before, tok::TokenKind After) {
  using llvm::is_contained;
  if (is_contained({tok::period, tok::arrow, tok::coloncolon, tok::star},
                   Before) ||
      is_contained({tok::period, tok::arrow, tok::l_square, tok::l_paren},
                   After))
    return false;
  return getBinOpPrecedence(After, true, true) == prec::Assignment ||
         is_contained({tok::plusplus, tok::minusminus}, After) ||
         is_contained({tok::plusplus, tok::minusminus, tok::amp, tok::semi,
                       tok::l_brace, tok::r_brace},
                      Before);
}

void markLostWrites(const Observations &Seen, ASTContext &Context) {
  if (Seen.Record.Errors.empty())
    return;
  const SourceManager &SM = Context.getSourceManager();
  llvm::DenseSet<SourceLocation> Intact = findIntactNames(Seen);
  Writes Lost;
  ArrayRef<Observations::Token> All = Seen.Tokens;
  // With every header at hand an error is the code's own, and there is no
  // telling what was meant.
  for (size_t At = 1; At + 1 < All.size(); ++At)
    if (All[At].Name && !Intact.contains(All[At].Where) &&
        (Seen.Missing.empty() || mayBeSet(All[At - 1].Kind, All[At + 1].Kind)))
      Lost.emplace(SM.getDecomposedExpansionLoc(All[At].Where), All[At].Name);
  std::set<Place> Errors;
  for (SourceLocation Where : Seen.Record.Errors)
    Errors.insert(SM.getDecomposedExpansionLoc(Where));
  Marker Marks(Context, Lost, Errors);
  for (Decl *D : Seen.Record.Declarations)
    Marks.TraverseDecl(D);
}

} // namespace cudatidy
