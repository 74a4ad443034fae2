#include "frontend/parse/Compilation.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/ParseAST.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;

namespace cudatidy {
namespace {

/// Finds the names that old versions of nvcc declared, but only when the user's
/// code has no meaning of its own for them.
class LastResortLookup : public ExternalSemaSource {
public:
  bool LookupUnqualified(LookupResult &Result, Scope *) override {
    Sema &Actions = Result.getSema();
    if (Result.isForRedeclaration() ||
        Result.getLookupKind() != Sema::LookupOrdinaryName)
      return false;
    ASTContext &Context = Actions.getASTContext();
    auto *Namespace = Context.getTranslationUnitDecl()
                          ->lookup(&Context.Idents.get("__cuda_tidy"))
                          .find_first<NamespaceDecl>();
    if (!Namespace)
      return false;
    for (NamedDecl *Found : Namespace->lookup(Result.getLookupName()))
      Result.addDecl(Found);
    if (Result.empty())
      return false;
    Result.resolveKind();
    return true;
  }
};

/// Adds to a consumer what makes the parse lean.
template <typename Base> class Lean : public Base {
public:
  using Base::Base;

  void InitializeSema(Sema &S) override {
    Base::InitializeSema(S);
    Actions = &S;
  }
  bool shouldSkipFunctionBody(Decl *D) override { return isSystem(D); }
  bool HandleTopLevelDecl(DeclGroupRef) override {
    Actions->PendingInstantiations.clear();
    Actions->VTableUses.clear();
    return true;
  }

protected:
  bool isSystem(const Decl *D) const {
    return Actions->getSourceManager().isInSystemHeader(D->getLocation());
  }

  Sema *Actions = nullptr;
};

class DeclarationCollector : public Lean<SemaConsumer> {
public:
  using Callback = llvm::function_ref<void(Sema &, std::vector<Decl *>)>;
  explicit DeclarationCollector(Callback Use) : Use(Use) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    FileScope = Actions->TUScope;
    return Lean::HandleTopLevelDecl(Group);
  }
  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext &Context) override {
    std::vector<Decl *> Declarations;
    for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
      if (!D->isImplicit() && !D->isFromASTFile() && !isSystem(D))
        Declarations.push_back(D);
    // Instantiation looks for built-in functions in the scope of the file.
    Actions->TUScope = FileScope;
    Use(*Actions, std::move(Declarations));
    Actions->TUScope = nullptr;
  }

private:
  Callback Use;
  Scope *FileScope = nullptr;
};

} // namespace

static std::shared_ptr<CompilerInvocation>
makeInvocation(const Compilation::Input &In) {
  auto Invocation = std::make_shared<CompilerInvocation>(*In.Chain.Invocation);
  HeaderSearchOptions &Search = Invocation->getHeaderSearchOpts();
  auto AddFolders = [&](ArrayRef<std::string> Folders,
                        frontend::IncludeDirGroup Group) {
    for (StringRef Folder : Folders)
      Search.AddPath(Folder, Group, /*IsFramework=*/false,
                     /*IgnoreSysRoot=*/true);
  };
  AddFolders(In.Own.Quoted, frontend::Quoted);
  AddFolders(In.Own.Angled, frontend::Angled);
  AddFolders(In.Chain.Folders, frontend::System);
  PreprocessorOptions &Preprocessing = Invocation->getPreprocessorOpts();
  for (const MacroOption &Macro : In.Own.Macros)
    Preprocessing.Macros.emplace_back(Macro.Definition, Macro.Undefine);
  Preprocessing.Includes = In.Own.Forced;
  return Invocation;
}

static void silenceWarnings(DiagnosticsEngine &Diagnostics) {
  Diagnostics.setIgnoreAllWarnings(true);
  // nvcc only warns of narrowing, `register` and the like.
  Diagnostics.setSeverityForAll(diag::Flavor::WarningOrError,
                                diag::Severity::Ignored);
  // After a fatal error Clang would instantiate no more templates.
  Diagnostics.setFatalsAsError(true);
}

Compilation::Compilation(const Input &In, DiagnosticConsumer &Errors)
    : Instance(std::make_unique<CompilerInstance>(makeInvocation(In))),
      Precompiled(In.Precompiled) {
  CompilerInstance &CI = *Instance;
  CI.setVirtualFileSystem(In.Files);
  CI.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  silenceWarnings(CI.getDiagnostics());
  if (!CI.createTarget())
    return;
  CI.createFileManager();
  CI.createSourceManager();
  if (!CI.InitializeSourceManager({In.MainFile, InputKind()}))
    return;
  CI.createPreprocessor(In.IsPrefix ? TU_Prefix : TU_Complete);
  // Clang would take these for folders of system headers.
  for (StringRef Folder : In.Own.After)
    if (auto Found = CI.getFileManager().getOptionalDirectoryRef(Folder))
      preprocessor().getHeaderSearchInfo().AddSystemSearchPath(
          {*Found, SrcMgr::C_User, /*isFramework=*/false});
  CI.createASTContext();
  if (Precompiled.empty()) {
    preprocessor().getBuiltinInfo().initializeBuiltins(
        preprocessor().getIdentifierTable(), CI.getLangOpts());
  }
  Ready = true;
}

Compilation::~Compilation() = default;

Preprocessor &Compilation::preprocessor() {
  return Instance->getPreprocessor();
}

void Compilation::parse(DeclarationCollector::Callback Use) {
  Instance->setASTConsumer(std::make_unique<DeclarationCollector>(Use));
  Instance->createSema(TU_Complete, /*CompletionConsumer=*/nullptr);
  Instance->getSema().addExternalSource(
      llvm::makeIntrusiveRefCnt<LastResortLookup>());
  ParseAST(Instance->getSema(), /*PrintStats=*/false,
           /*SkipFunctionBodies=*/true);
}

} // namespace cudatidy
