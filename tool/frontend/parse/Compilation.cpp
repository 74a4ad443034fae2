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

/// Each looks at a whole scope, which must not make a bad file take quadratic
/// time.
constexpr unsigned MaxContainments = 2000;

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
  void HandleInterestingDecl(DeclGroupRef) override {}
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

class Precompiler : public Lean<PCHGenerator> {
public:
  using Lean::Lean;

  void HandleTranslationUnit(ASTContext &Context) override {
    // Each reader of the header would load all of these.
    Actions->DeclsToCheckForDeferredDiags.clear();
    PCHGenerator::HandleTranslationUnit(Context);
  }
};

class DeclarationCollector : public Lean<SemaConsumer> {
public:
  using Callback = llvm::function_ref<void(Sema &, std::vector<Decl *>)>;
  explicit DeclarationCollector(Callback Use) : Use(Use) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    FileScope = Actions->TUScope;
    return Lean::HandleTopLevelDecl(Group);
  }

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
  Preprocessing.ImplicitPCHInclude = In.Precompiled;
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
    : Instance(std::make_unique<CompilerInstance>(makeInvocation(In))) {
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
  CI.createPreprocessor(In.Output.empty() ? TU_Complete : TU_Prefix);
  // Clang would take these for folders of system headers.
  for (StringRef Folder : In.Own.After)
    if (auto Found = CI.getFileManager().getOptionalDirectoryRef(Folder))
      preprocessor().getHeaderSearchInfo().AddSystemSearchPath(
          {*Found, SrcMgr::C_User, /*isFramework=*/false});
  CI.createASTContext();
  // The writer must see all that is read from the header before this one.
  ASTDeserializationListener *Writer = nullptr;
  if (!In.Output.empty()) {
    Output = std::make_shared<PCHBuffer>();
    CI.setASTConsumer(std::make_unique<Precompiler>(
        preprocessor(), CI.getModuleCache(), In.Output, /*isysroot=*/"", Output,
        CI.getCodeGenOpts(), ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false));
    CI.getASTContext().setASTMutationListener(
        CI.getASTConsumer().GetASTMutationListener());
    Writer = CI.getASTConsumer().GetASTDeserializationListener();
  }
  if (In.Precompiled.empty()) {
    preprocessor().getBuiltinInfo().initializeBuiltins(
        preprocessor().getIdentifierTable(), CI.getLangOpts());
  } else {
    // The layer's key and its list of inputs stand in for Clang's checks.
    CI.createPCHExternalASTSource(In.Precompiled,
                                  DisableValidationForModuleKind::All,
                                  /*AllowPCHWithCompilerErrors=*/true, Writer,
                                  /*OwnDeserializationListener=*/false);
    if (!CI.getASTReader())
      return;
    CI.getASTContext().setExternalSource(CI.getASTReader());
  }
  Ready = true;
}

Compilation::~Compilation() = default;

Preprocessor &Compilation::preprocessor() {
  return Instance->getPreprocessor();
}

void Compilation::containErrors() {
  Scope *Current = Instance->getSema().getCurScope();
  if (!Current || ++Containments > MaxContainments)
    return;
  for (Decl *D : Current->decls()) {
    auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || isa<ParmVarDecl>(D) || !Variable->hasInit() ||
        !Variable->getInit()->containsErrors())
      continue;
    Erroneous.emplace_back(Variable, Variable->getInit());
    Variable->setInit(nullptr);
  }
}

void Compilation::parse(DeclarationCollector::Callback Use) {
  auto Finish = [&](Sema &Actions, std::vector<Decl *> Declarations) {
    for (auto [Variable, Initialiser] : Erroneous)
      Variable->setInit(Initialiser);
    Use(Actions, std::move(Declarations));
  };
  Instance->setASTConsumer(std::make_unique<DeclarationCollector>(Finish));
  Instance->createSema(TU_Complete, /*CompletionConsumer=*/nullptr);
  Instance->getSema().addExternalSource(
      llvm::makeIntrusiveRefCnt<LastResortLookup>());
  ParseAST(Instance->getSema(), /*PrintStats=*/false,
           /*SkipFunctionBodies=*/true);
}

StringRef Compilation::precompile() {
  Instance->createSema(TU_Prefix, /*CompletionConsumer=*/nullptr);
  ParseAST(Instance->getSema(), /*PrintStats=*/false,
           /*SkipFunctionBodies=*/true);
  return Output->IsComplete
             ? StringRef(Output->Data.data(), Output->Data.size())
             : "";
}

} // namespace cudatidy
