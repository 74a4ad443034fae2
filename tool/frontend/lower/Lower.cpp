// Chooses the functions and variables to start from. Everything else is lowered
// only if they name it.

#include "frontend/lower/FunctionBuilder.h"
#include "clang/AST/DeclFriend.h"

using namespace clang;

namespace cudatidy {
namespace {

class RootFinder {
public:
  explicit RootFinder(lowering::UnitBuilder &B) : B(B) {}

  void visit(const Decl *D) {
    if (const auto *F = dyn_cast<FunctionDecl>(D))
      return visitFunction(F);
    if (const auto *V = dyn_cast<VarDecl>(D))
      return visitVariable(V);
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D))
      return visitExplicitInstantiations(Template);
    if (const auto *Template = dyn_cast<ClassTemplateDecl>(D))
      return visitExplicitInstantiations(Template);
    if (const auto *Friend = dyn_cast<FriendDecl>(D))
      if (Friend->getFriendDecl())
        visit(Friend->getFriendDecl());
    if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(D) && !D->isImplicit())
      for (const Decl *Member : cast<DeclContext>(D)->decls())
        visit(Member);
  }

  std::vector<const VarDecl *> Globals;

private:
  template <typename T> void visitExplicitInstantiations(const T *Template) {
    if (!Seen.insert(Template->getCanonicalDecl()).second)
      return;
    // Clang's own order depends on what a precompiled header has loaded.
    std::multimap<std::string, const Decl *> ByName;
    for (const auto *Instance : Template->specializations())
      if (Instance->getTemplateSpecializationKind() ==
          TSK_ExplicitInstantiationDefinition) {
        std::string Name;
        llvm::raw_string_ostream OS(Name);
        Instance->getNameForDiagnostic(OS, B.Ctx.getPrintingPolicy(), true);
        ByName.emplace(Name, Instance);
      }
    for (const auto &Entry : ByName)
      visit(Entry.second);
  }

  void visitVariable(const VarDecl *V) {
    if (V->isTemplated() || V->isInvalidDecl() ||
        !V->isThisDeclarationADefinition() || !Seen.insert(V).second)
      return;
    // Constants are folded where they are used.
    if (V->getType().isConstQualified() && V->getType()->isArithmeticType() &&
        V->isConstexpr())
      return;
    B.global(V);
    Globals.push_back(V);
  }

  /// Whether the code itself calls CUDA, as far as names tell.
  bool callsCuda(const Stmt *S) const {
    if (!S)
      return false;
    if (const auto *Call = dyn_cast<CallExpr>(S)) {
      const FunctionDecl *F = Call->getDirectCallee();
      if (isa<CUDAKernelCallExpr>(S) ||
          (F && F->getIdentifier() && F->getName().starts_with("cu")))
        return true;
    }
    return llvm::any_of(S->children(),
                        [this](const Stmt *Child) { return callsCuda(Child); });
  }

  void visitFunction(const FunctionDecl *F) {
    bool Explicit = F->getTemplateSpecializationKind() ==
                    TSK_ExplicitInstantiationDefinition;
    if (F->isDependentContext() || F->isImplicit() ||
        !(F->doesThisDeclarationHaveABody() || Explicit))
      return;
    const SourceManager &SM = B.Ctx.getSourceManager();
    bool Exported = F->isExternallyVisible() && (!F->isInlined() || Explicit);
    if (Exported || (!runsOnDevice(F) && (SM.isInMainFile(F->getLocation()) ||
                                          callsCuda(F->getBody()))))
      B.function(F);
  }

  lowering::UnitBuilder &B;
  llvm::DenseSet<const Decl *> Seen;
};

} // namespace

ir::Unit lower(Sema &Sema, const ParseRecord &Record) {
  lowering::UnitBuilder B(Sema, Record);
  RootFinder Roots(B);
  // Instantiating templates may add to the list.
  for (const Decl *D : std::vector(Record.Declarations))
    Roots.visit(D);
  B.synthesise(ir::Function::Initialiser, 0, [&](lowering::FunctionBuilder &F) {
    for (const VarDecl *V : Roots.Globals)
      if (V->getInit())
        F.initialiseGlobal(V);
  });
  B.synthesise(ir::Function::Finaliser, 0, [&](lowering::FunctionBuilder &F) {
    for (const VarDecl *V : llvm::reverse(Roots.Globals))
      if (V->getType().isDestructedType())
        F.finaliseGlobal(V);
  });
  B.lowerPending();
  return std::move(B.U);
}

} // namespace cudatidy
