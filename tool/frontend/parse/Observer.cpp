#include "frontend/parse/Observer.h"
#include "frontend/parse/Conditions.h"
#include "frontend/parse/SourceFiles.h"
#include "clang/Basic/DiagnosticSema.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudatidy {

constexpr size_t MaxErrorsKept = 2000;

class Observer::Watcher : public ConditionWatcher {
public:
  Watcher(Observer &Owner, Preprocessor &PP, SourceFiles &Files)
      : ConditionWatcher(PP), Owner(Owner), Seen(Owner.Seen), Files(Files) {}

  void LexedFileChanged(FileID, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    Owner.InUserFile = !SrcMgr::isSystem(Kind);
  }

  void tested(StringRef Macro, SourceLocation Where) override {
    if (!Owner.InUserFile || Macro != "__CUDA_ARCH__")
      return;
    if (Owner.Device && Owner.Device->isInBody())
      Seen.TookDevicePass = true;
    else
      Seen.Record.ArchTests.push_back(Where);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (SM.isWrittenInMainFile(Range.getBegin()))
      Seen.Skipped.push_back(Range);
  }

  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation Where, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange NameRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File || !Owner.InUserFile)
      return;
    Observations::MissingHeader Missing{NameRange.getBegin(), Name.str()};
    for (auto [Folder, Kind] : foldersFor(Name, IsAngled, Where)) {
      if (std::optional<std::string> Path = Files.findInAnyCase(Folder, Name))
        return enter(*Path, Kind, NameRange.getEnd());
      if (Missing.Refusal.empty())
        Missing.Refusal = Files.refusal((Folder + "/" + Name.ltrim('/')).str());
    }
    Seen.Missing.push_back(std::move(Missing));
  }

private:
  SmallVector<std::pair<StringRef, SrcMgr::CharacteristicKind>>
  foldersFor(StringRef Name, bool IsAngled, SourceLocation Where) const {
    if (llvm::sys::path::is_absolute(Name))
      return {{"", SrcMgr::C_User}};
    SmallVector<std::pair<StringRef, SrcMgr::CharacteristicKind>> Folders;
    if (auto Includer = SM.getFileEntryRefForID(SM.getFileID(Where));
        Includer && !IsAngled)
      Folders.emplace_back(Includer->getDir().getName(), SrcMgr::C_User);
    for (const DirectoryLookup &Folder :
         PP.getHeaderSearchInfo().search_dir_range())
      Folders.emplace_back(Folder.getName(), Folder.getDirCharacteristic());
    return Folders;
  }

  /// Does what Clang would have done, had it found the file.
  void enter(StringRef Path, SrcMgr::CharacteristicKind Kind,
             SourceLocation Where) {
    OptionalFileEntryRef File = PP.getFileManager().getOptionalFileRef(Path);
    bool IsFirst = false;
    if (!File || isBeingIncluded(*File, Where) ||
        !PP.getHeaderSearchInfo().ShouldEnterIncludeFile(
            PP, *File, /*isImport=*/false, /*ModulesEnabled=*/false,
            /*M=*/nullptr, IsFirst))
      return;
    Where = SM.getExpansionLoc(Where);
    PP.EnterSourceFile(PP.getSourceManager().createFileID(*File, Where, Kind),
                       /*Dir=*/nullptr, Where, IsFirst);
  }

  bool isBeingIncluded(FileEntryRef File, SourceLocation Where) const {
    for (Where = SM.getExpansionLoc(Where); Where.isValid();
         Where = SM.getIncludeLoc(SM.getFileID(Where)))
      if (SM.getFileEntryRefForID(SM.getFileID(Where)) == File)
        return true;
    return false;
  }

  Observer &Owner;
  Observations &Seen;
  SourceFiles &Files;
};

void Observer::watch(Preprocessor &PP, SourceFiles &Files,
                     llvm::unique_function<void()> AfterError) {
  PP.addPPCallbacks(std::make_unique<Watcher>(*this, PP, Files));
  PP.setTokenWatcher([this, AfterError = std::move(AfterError),
                      Last = tok::unknown](const Token &Next) mutable {
    // The parser reads one token ahead, so it is now done with the statement.
    if (Last == tok::semi && std::exchange(HasNewError, false))
      AfterError();
    Last = Next.getKind();
    if (!InUserFile || Next.isAnnotation())
      return;
    if (Device)
      Device->see(Next);
    Seen.Tokens.push_back(
        {Next.getLocation(), Next.getKind(), Next.isAtStartOfLine(),
         Next.is(tok::identifier) ? Next.getIdentifierInfo() : nullptr});
  });
}

/// Errors that come of reading the GPU's assembly code as the host's, or of
/// declaring a kernel twice when every function is on both sides, and what nvcc
/// accepts on Windows. Nothing is lost to them.
static bool isHarmless(unsigned Id) {
  switch (Id) {
  case diag::err_attributes_are_not_compatible:
  case diag::err_asm_invalid_output_constraint:
  case diag::err_asm_invalid_input_constraint:
  case diag::err_asm_invalid_output_size:
  case diag::err_asm_invalid_input_size:
  case diag::err_asm_invalid_type_in_input:
  case diag::err_asm_unknown_register_name:
  case diag::err_invalid_asm_value_for_constraint:
  case diag::err_goto_into_protected_scope:
  case diag::err_switch_into_protected_scope:
  case diag::err_main_returns_nonint:
    return true;
  default:
    return false;
  }
}

static std::string undeclaredName(const Diagnostic &Info, StringRef Message) {
  switch (Info.getID()) {
  case diag::err_undeclared_var_use:
  case diag::err_undeclared_use:
  case diag::err_unknown_typename:
  case diag::err_no_template:
    return Message.split('\'').second.split('\'').first.str();
  default:
    return {};
  }
}

void Observer::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  SourceLocation Where = Info.getLocation();
  if (Level == DiagnosticsEngine::Note && WantsNotes)
    Seen.Notes.push_back(Where);
  if (Level < DiagnosticsEngine::Error)
    return;
  WantsNotes = false;
  if (Where.isInvalid() || isHarmless(Info.getID()))
    return;
  const SourceManager &SM = Info.getSourceManager();
  bool IsUsers = !SM.isInSystemHeader(SM.getExpansionLoc(Where));
  if (IsUsers)
    Seen.Record.Errors.push_back(Where);
  HasNewError |= IsUsers;
  // An error in a header matters when the user's code instantiates it.
  if ((!IsUsers && !InUserFile) || Seen.Errors.size() >= MaxErrorsKept)
    return;
  WantsNotes = true;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Seen.Errors.push_back({Where, Info.getID(), std::string(Message),
                         undeclaredName(Info, Message)});
}

} // namespace cudatidy
