#include "frontend/parse/Compilation.h"
#include "frontend/lower/Declarations.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/ParseAST.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {

/// Each looks at a whole scope, which must not make a bad file take quadratic
/// time.
constexpr unsigned MaxContainments = 2000;

static serialization::ModuleFile &moduleOf(CompilerInstance &CI,
                                           const Layer &L) {
  return *CI.getASTReader()->getModuleManager().lookupByFileName(L.Path);
}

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
    return !*Abandoned;
  }
  void HandleTranslationUnit(ASTContext &) override {
    // Instantiation looks for built-in functions in the scope of the file.
    llvm::SaveAndRestore InFile(Actions->TUScope, Actions->getCurScope());
    Finish();
  }

  const bool *Abandoned = nullptr;
  llvm::unique_function<void()> Finish;

protected:
  Sema *Actions = nullptr;
};

class Precompiler : public Lean<PCHGenerator> {
public:
  using Lean::getWriter;
  using Lean::Lean;

  void write() {
    // Each reader of the header would load all of these.
    Actions->DeclsToCheckForDeferredDiags.clear();
    auto &Unused = Actions->UnusedFileScopedDecls;
    Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): Lean calls this function.
    PCHGenerator::HandleTranslationUnit(Actions->getASTContext());
  }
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
  if (In.Below)
    Preprocessing.ImplicitPCHInclude = In.Below->Path;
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
  if (!In.Below) {
    preprocessor().getBuiltinInfo().initializeBuiltins(
        preprocessor().getIdentifierTable(), CI.getLangOpts());
  } else {
    // The layer's key and its list of inputs stand in for Clang's checks.
    CI.createPCHExternalASTSource(In.Below->Path,
                                  DisableValidationForModuleKind::All,
                                  /*AllowPCHWithCompilerErrors=*/true, Writer,
                                  /*OwnDeserializationListener=*/false);
    if (!CI.getASTReader())
      return;
    CI.getASTContext().setExternalSource(CI.getASTReader());
  }
  for (const Layer *L = In.Below; L && L->Kind == LayerKind::Project;
       L = L->Below.get())
    Openings.insert(Openings.begin(), L);
  Ready = true;
}

Compilation::~Compilation() = default;

Preprocessor &Compilation::preprocessor() {
  return Instance->getPreprocessor();
}

ASTContext &Compilation::context() { return Instance->getASTContext(); }

void Compilation::skip(unsigned Bytes) {
  preprocessor().setSkipMainFilePreamble(Bytes, /*StartOfLine=*/true);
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

std::vector<SourceLocation> Compilation::storedArchTests() const {
  std::vector<SourceLocation> Places;
  for (const Layer *L : Openings)
    for (uint64_t Raw : L->ArchTests)
      Places.push_back(Instance->getASTReader()->TranslateSourceLocation(
          moduleOf(*Instance, *L), SourceLocation::getFromRawEncoding(Raw)));
  return Places;
}

std::vector<Decl *> Compilation::declarations() const {
  std::vector<Decl *> Found;
  for (const Layer *L : Openings) {
    ASTReader &Reader = *Instance->getASTReader();
    serialization::ModuleFile &Module = moduleOf(*Instance, *L);
    for (uint64_t Id : L->Declarations)
      Found.push_back(
          Reader.GetLocalDecl(Module, LocalDeclID::get(Reader, Module, Id)));
  }
  for (Decl *D :
       Instance->getASTContext().getTranslationUnitDecl()->noload_decls())
    if (!D->isImplicit() && !D->isFromASTFile() && !isSystem(D))
      Found.push_back(D);
  return Found;
}

void Compilation::run(TranslationUnitKind Kind) {
  Instance->createSema(Kind, /*CompletionConsumer=*/nullptr);
  Instance->getSema().addExternalSource(
      llvm::makeIntrusiveRefCnt<LastResortLookup>());
  ParseAST(Instance->getSema(), /*PrintStats=*/false,
           /*SkipFunctionBodies=*/true);
}

void Compilation::parse(
    llvm::function_ref<void(Sema &, std::vector<Decl *>)> Use) {
  auto Consumer = std::make_unique<Lean<SemaConsumer>>();
  Consumer->Abandoned = &Abandoned;
  Consumer->Finish = [&] {
    for (auto [Variable, Initialiser] : Erroneous)
      Variable->setInit(Initialiser);
    Use(Instance->getSema(), declarations());
  };
  Instance->setASTConsumer(std::move(Consumer));
  run(TU_Complete);
}

Compilation::Precompiled
Compilation::precompile(llvm::function_ref<bool(ArrayRef<Decl *>)> Accept) {
  Precompiled Result;
  auto &Consumer = static_cast<Precompiler &>(Instance->getASTConsumer());
  Consumer.Abandoned = &Abandoned;
  Consumer.Finish = [&] {
    std::vector<Decl *> Declarations = declarations();
    if (!Accept(Declarations))
      return;
    Consumer.write();
    if (!Output->IsComplete)
      return;
    Result.Bytes = {Output->Data.data(), Output->Data.size()};
    for (const Decl *D : Declarations)
      if (!D->isFromASTFile())
        Result.Declarations.push_back(
            Consumer.getWriter().getDeclID(D).getRawValue());
  };
  run(TU_Prefix);
  return Result;
}

} // namespace cudatidy
