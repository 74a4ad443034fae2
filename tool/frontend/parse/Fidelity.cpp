#include "frontend/parse/Fidelity.h"
#include "frontend/parse/Conditions.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudatidy {

class Fidelity::Watcher : public ConditionWatcher {
public:
  explicit Watcher(Fidelity &Owner)
      : ConditionWatcher(Owner.PP), Owner(Owner) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      Owner.include(headerName(*File));
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    // Only the bodies of functions depend on these, and those are skipped.
    const IdentifierInfo *Macro = Name.getIdentifierInfo();
    if (isOwn(Name.getLocation()) && !Macro->isStr("NDEBUG") &&
        !Macro->isStr("__FILE__"))
      Owner.OwnMacros.insert(Macro->getName());
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    note(Macro.getMacroInfo(), Name.getLocation(), Owner.Expanded);
  }

  void tested(StringRef Macro, SourceLocation Where) override {
    note(PP.getMacroInfo(PP.getIdentifierInfo(Macro)), Where, Owner.Tested);
  }

private:
  bool isOwn(SourceLocation Where) const {
    return SM.isWrittenInCommandLineFile(Where) || !SM.isInSystemHeader(Where);
  }

  void note(const MacroInfo *Macro, SourceLocation Use,
            llvm::DenseSet<SourceLocation> &Definitions) {
    if (Macro && SM.isLoadedSourceLocation(Macro->getDefinitionLoc()) &&
        !Definitions.contains(Macro->getDefinitionLoc()) && Use.isFileID() &&
        isOwn(Use))
      Definitions.insert(Macro->getDefinitionLoc());
  }

  Fidelity &Owner;
};

static auto withFirst(const Layer::Pairs &Pairs, StringRef First) {
  return llvm::make_second_range(llvm::make_range(
      std::equal_range(Pairs.begin(), Pairs.end(),
                       std::pair(First, StringRef()), llvm::less_first())));
}

Fidelity::Fidelity(const Layer *Top, Preprocessor &PP) : PP(PP) {
  SmallVector<const Layer *> Openings;
  for (const Layer *L = Top; L; L = L->Below.get()) {
    if (L->Kind == LayerKind::Project) {
      Openings.push_back(L);
      continue;
    }
    if (L->Kind == LayerKind::Ahead)
      Layers.push_back(L);
    for (StringRef Header : llvm::make_second_range(L->Includes))
      Included[Header] = L->Kind == LayerKind::Implicit;
  }
  if (Layers.empty())
    return;
  PP.addPPCallbacks(std::make_unique<Watcher>(*this));
  // The file's openings were checked when they were parsed.
  for (const Layer *L : Openings)
    for (StringRef Header : llvm::make_second_range(L->Includes))
      include(Header);
  for (const Layer *L : Openings)
    for (StringRef Name : L->Macros)
      OwnMacros.insert(Name);
}

std::vector<StringRef> Fidelity::testedMacros() const {
  std::vector<StringRef> Names;
  for (StringRef Name : OwnMacros)
    if (llvm::any_of(Layers, [&](const Layer *L) {
          return !withFirst(L->Tests, Name).empty();
        }))
      Names.push_back(Name);
  return Names;
}

static std::string defineLine(const IdentifierInfo &Name,
                              const MacroInfo &Macro, const Preprocessor &PP) {
  StringRef Text = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Macro.getDefinitionLoc(),
                                     Macro.getDefinitionEndLoc()),
      PP.getSourceManager(), PP.getLangOpts());
  return ("#define " + (Text.empty() ? Name.getName() : Text) + "\n").str();
}

void Fidelity::include(StringRef Header) {
  llvm::StringSet<> New;
  for (SmallVector<StringRef> Pending{Header}; !Pending.empty();) {
    auto It = Included.find(Pending.pop_back_val());
    if (It == Included.end() || std::exchange(It->second, true))
      continue;
    New.insert(It->first());
    for (const Layer *L : Layers)
      llvm::append_range(Pending, withFirst(L->Includes, It->first()));
  }
  if (New.empty())
    return;
  for (StringRef Spelling : OwnMacros) {
    const IdentifierInfo *Name = PP.getIdentifierInfo(Spelling);
    const MacroInfo *Macro = PP.getMacroInfo(Name);
    if (!Macro)
      continue;
    MayRename |= Name->isFromAST();
    for (const Layer *L : Layers)
      if (llvm::any_of(withFirst(L->Tests, Spelling),
                       [&](StringRef Tester) { return New.contains(Tester); }))
        Needed.insert(defineLine(*Name, *Macro, PP));
  }
}

bool Fidelity::isUnincluded(SourceLocation Where) const {
  const SourceManager &SM = PP.getSourceManager();
  if (Where.isInvalid() || !SM.isLoadedSourceLocation(Where))
    return false;
  auto It = Included.find(headerAt(SM, Where));
  return It != Included.end() && !It->second;
}

/// A function may join an overload set, or redeclare another, without an error.
bool Fidelity::collides(
    const Decl &D,
    llvm::SmallSetVector<const DeclContext *, 4> &Visible) const {
  if (const auto *Using = dyn_cast<UsingDirectiveDecl>(&D)) {
    if (const NamespaceDecl *Namespace = Using->getNominatedNamespace())
      Visible.insert(Namespace);
    return false;
  }
  if (isa<NamespaceDecl, LinkageSpecDecl>(D))
    return llvm::any_of(cast<DeclContext>(&D)->decls(),
                        [&](Decl *Inner) { return collides(*Inner, Visible); });
  const FunctionDecl *Function = D.getAsFunction();
  if (!Function || D.isFromASTFile() || !Function->getIdentifier() ||
      isa<CXXMethodDecl>(Function) || !Function->getIdentifier()->isFromAST())
    return false;
  for (const DeclContext *Scope : Visible)
    for (const NamedDecl *Other : Scope->lookup(Function->getDeclName()))
      if (isUnincluded(Other->getCanonicalDecl()->getLocation()))
        return true;
  return false;
}

bool Fidelity::collides(ArrayRef<Decl *> Declarations, bool HasErrors,
                        ArrayRef<SourceLocation> Notes) const {
  if (Layers.empty())
    return false;
  auto IsUnincluded = [&](SourceLocation Where) { return isUnincluded(Where); };
  if (llvm::any_of(Tested, IsUnincluded) || llvm::any_of(Notes, IsUnincluded))
    return true;
  // Without errors, the file merely leans on a header that it did not include,
  // as code written for another standard library does.
  if (HasErrors && (MayRename || llvm::any_of(Expanded, IsUnincluded)))
    return true;
  llvm::SmallSetVector<const DeclContext *, 4> Visible;
  return llvm::any_of(Declarations, [&](Decl *D) {
    Visible.insert(D->getTranslationUnitDecl());
    return collides(*D, Visible);
  });
}

} // namespace cudatidy
