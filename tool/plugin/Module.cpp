// The clang-tidy module. It gives cuda-tidy the flags of clang-tidy's command,
// and replays the findings as diagnostics. That is done before clang-tidy
// parses the file: neither the pass that it chose nor a fatal error, after
// which Clang drops every diagnostic, can then hide a finding.

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "engine/Analysis.h"
#include "plugin/Command.h"
#include "project/Paths.h"
#include "report/Escape.h"
#include "report/Sources.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
using namespace clang::tidy;

namespace cudatidy::plugin {

static std::string absolute(const Preprocessor &PP, StringRef Path) {
  SmallString<256> Whole(Path);
  PP.getFileManager().makeAbsolutePath(Whole);
  return std::string(Whole);
}

/// The command's flags, without those that Clang's driver added.
static std::vector<std::string> optionsFor(const Preprocessor &PP,
                                           StringRef File) {
  std::vector<std::string> Options;
  auto Add = [&](const Twine &Flag) {
    Options.push_back(("--extra-arg=" + Flag).str());
  };
  const HeaderSearchOptions &Search =
      PP.getHeaderSearchInfo().getHeaderSearchOpts();
  bool FromDriver = false;
  for (const HeaderSearchOptions::Entry &E : Search.UserEntries) {
    std::string Folder = absolute(PP, E.Path);
    // The driver's folders come last, and start with its own or the library's.
    FromDriver |= E.Group != frontend::Angled && E.Group != frontend::Quoted &&
                  (StringRef(E.Path).starts_with(Search.ResourceDir) ||
                   StringRef(E.Path).contains("/include/c++/"));
    if (!FromDriver)
      Add((E.Group == frontend::Quoted   ? "-iquote"
           : E.Group == frontend::Angled ? "-I"
                                         : "-isystem") +
          Folder);
    else if (project::baseName(Folder) == "include" &&
             llvm::sys::fs::exists(Folder + "/cuda_runtime.h"))
      Options.push_back("--cuda-path=" + project::parent(Folder).str());
  }
  for (const auto &[Macro, Undefine] : PP.getPreprocessorOpts().Macros)
    Add((Undefine ? "-U" : "-D") + Macro);
  for (const std::string &Header : PP.getPreprocessorOpts().Includes) {
    if (StringRef(Header).starts_with("__clang_"))
      continue;
    std::string Here = absolute(PP, Header);
    Add("-include");
    Add(llvm::sys::fs::exists(Here) ? Here : Header);
  }
  const LangOptions &Language = PP.getLangOpts();
  if (Language.CPlusPlus)
    Add("-std=" +
        Twine(
            LangStandard::getLangStandardForKind(Language.LangStd).getName()));
  if (Language.CUDA && project::fileType(File) != project::FileType::Cuda)
    Add("-xcuda");
  return Options;
}

namespace {

/// What the checks of one translation unit share.
struct Outcome {
  std::optional<std::vector<Finding>> Findings;
  Sources Texts;
  llvm::StringMap<FileID> Files;
};

class Replay : public ClangTidyCheck {
public:
  Replay(StringRef Name, ClangTidyContext *Context,
         std::shared_ptr<Outcome> Shared)
      : ClangTidyCheck(Name, Context), Name(Name), Shared(std::move(Shared)),
        ShowsGaps(Context->isCheckEnabled(IncompleteAnalysis)) {}

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) override {
    SM = &PP->getSourceManager();
    if (!Shared->Findings)
      analyse(*PP);
    for (const Finding &F : *Shared->Findings)
      if (F.Check == Name)
        report(F);
  }

private:
  void analyse(const Preprocessor &PP) {
    std::string File =
        absolute(PP, SM->getFileEntryRefForID(SM->getMainFileID())->getName());
    if (llvm::Error Failure = runProgram(File, optionsFor(PP, File))
                                  .moveInto(Shared->Findings.emplace()))
      diag(start(), "this file was not analysed: %0", DiagnosticIDs::Error)
          << printable(toString(std::move(Failure)));
    if (!ShowsGaps && llvm::any_of(*Shared->Findings, [](const Finding &F) {
          return F.Check == IncompleteAnalysis;
        }))
      llvm::errs() << "cuda-tidy: warning: '" << printable(File)
                   << "' was not fully analysed; turn on " << IncompleteAnalysis
                   << " to see why\n";
  }

  SourceLocation start() const {
    return SM->getLocForStartOfFile(SM->getMainFileID());
  }

  /// A header counts as included, so that --header-filter applies to it.
  FileID open(StringRef Path) {
    OptionalFileEntryRef Entry = SM->getFileManager().getOptionalFileRef(Path);
    if (!Entry)
      return {};
    return SM->isMainFile(Entry->getFileEntry())
               ? SM->getMainFileID()
               : SM->createFileID(*Entry, start(), SrcMgr::C_User);
  }

  SourceLocation place(StringRef Path, unsigned Line, unsigned Column) {
    auto [File, New] = Shared->Files.try_emplace(Path);
    if (New)
      File->second = open(Path);
    const SourceFile &Text = Shared->Texts[Path];
    std::optional<size_t> Offset = Text.offset(Line, Column);
    if (File->second.isInvalid() || !Offset)
      return start();
    return SM->getComposedLoc(File->second, Text.diskOffset(*Offset));
  }

  CharSourceRange range(const Location &L) {
    return CharSourceRange::getCharRange(place(L.File, L.Line, L.Column),
                                         place(L.File, L.EndLine, L.EndColumn));
  }

  void say(const Location &Where, StringRef Message, DiagnosticIDs::Level Level,
           const Fix *Repair) {
    DiagnosticBuilder D = diag(range(Where).getBegin(), "%0", Level);
    D << printable(Message) << range(Where);
    if (Repair)
      for (const Edit &E : Repair->Edits)
        D << FixItHint::CreateReplacement(range(E.Where), E.Text);
  }

  /// A fix that needs judgement goes on a note, which is for --fix-notes.
  void report(const Finding &F) {
    bool Safe = F.Repair && F.Repair->Safe;
    say(F.Where, F.Message, DiagnosticIDs::Warning,
        Safe ? &*F.Repair : nullptr);
    for (const Note &N : F.Notes)
      say(N.Where, N.Message, DiagnosticIDs::Note, nullptr);
    if (F.Repair && !Safe)
      say(F.Where, F.Repair->Title, DiagnosticIDs::Note, &*F.Repair);
  }

  std::string Name;
  std::shared_ptr<Outcome> Shared;
  bool ShowsGaps;
  SourceManager *SM = nullptr;
};

class CudaModule : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    // A unit's checks are destroyed before those of the next are made.
    auto Current = std::make_shared<std::weak_ptr<Outcome>>();
    auto Make = [Current](StringRef Name, ClangTidyContext *Context) {
      std::shared_ptr<Outcome> Shared = Current->lock();
      if (!Shared)
        *Current = Shared = std::make_shared<Outcome>();
      return std::make_unique<Replay>(Name, Context, std::move(Shared));
    };
    Factories.registerCheckFactory(IncompleteAnalysis, Make);
#define CHECK(Maker, Name, OnByDefault)                                        \
  Factories.registerCheckFactory(Name, Make);
#include "checks/Checks.def"
  }
};

const ClangTidyModuleRegistry::Add<CudaModule>
    Registration("cuda-module", "Checks of CUDA's host and device memory.");

} // namespace
} // namespace cudatidy::plugin
