#include "frontend/parse/Gaps.h"
#include "frontend/parse/Conditions.h"
#include "frontend/parse/HiddenCode.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace cudatidy {
namespace {

using Error = Observations::Error;
using MissingHeader = Observations::MissingHeader;

struct Reason {
  SourceLocation Where;
  std::string Cause, Cure;
};

constexpr const char *InstallCompiler =
    "install the C and C++ standard headers, for instance with 'apt install "
    "g++' or 'dnf install gcc-c++'";
constexpr const char *InstallToolkit =
    "the built-in CUDA headers hold only the common API: install the CUDA "
    "Toolkit's headers, or name their folder with --cuda-path";
constexpr const char *NameFolder = "install the header, or name its folder "
                                   "with --extra-arg=-I<folder> or with "
                                   "ExtraArgs in .cuda-tidy";
constexpr const char *MendCode = "mend the error; if the file compiles as it "
                                 "is, give its build's flags with "
                                 "-p or --extra-arg";

class Assessor {
public:
  Assessor(const Observations &Seen, const Toolchain &Chain, Preprocessor &PP)
      : Seen(Seen), Chain(Chain), PP(PP), SM(PP.getSourceManager()) {}

  std::optional<Reason> run() const {
    for (auto Test : {&Assessor::notText, &Assessor::refusedHeader,
                      &Assessor::noStandardHeaders, &Assessor::lostText,
                      &Assessor::hiddenByError, &Assessor::hiddenByMacro,
                      &Assessor::notCode})
      if (std::optional<Reason> Found = (this->*Test)())
        return Found;
    return std::nullopt;
  }

private:
  std::optional<Reason> notText() const {
    if (Seen.Errors.empty() ||
        !SM.getBufferData(SM.getMainFileID()).contains('\0'))
      return std::nullopt;
    return Reason{
        SM.getLocForStartOfFile(SM.getMainFileID()),
        "the file is binary, or UTF-16 with no byte order mark",
        "save it as UTF-8, or leave it out with Exclude in .cuda-tidy"};
  }

  std::optional<Reason> refusedHeader() const {
    for (const MissingHeader &Header : Seen.Missing)
      if (!Header.Refusal.empty())
        return Reason{Header.Where,
                      "'" + Header.Name + "' was not read: " + Header.Refusal,
                      "include only readable text files, saved as UTF-8"};
    return std::nullopt;
  }

  /// Without malloc and printf, little of any program is understood.
  std::optional<Reason> noStandardHeaders() const {
    if (Chain.MissingStandardHeader.empty() || Seen.Errors.empty() ||
        !hasCudaCode(Seen))
      return std::nullopt;
    return Reason{
        Seen.Errors.front().Where,
        "this machine has no <" + Chain.MissingStandardHeader +
            ">, so code that uses the standard library was not analysed",
        InstallCompiler};
  }

  /// Errors that keep text from ever reaching the parser.
  std::optional<Reason> lostText() const {
    for (const Error &E : Seen.Errors) {
      switch (E.Id) {
      case diag::err_pp_include_too_deep:
        return Reason{E.Where, "includes are nested more than 200 deep",
                      "guard a file that includes itself with '#pragma once'"};
      case diag::err_bracket_depth_exceeded:
      case diag::err_function_scope_depth_exceeded:
      case diag::err_sloc_space_too_large:
      case diag::err_unterm_macro_invoc:
      case diag::err_unterminated_block_comment:
      case diag::err_unterminated_raw_string:
      case diag::err_pp_unterminated_conditional:
        return fromError(E, "the rest of the file");
      case diag::err_too_few_args_in_macro_invoc:
      case diag::err_too_many_args_in_macro_invoc:
        if (looksLikeCudaCode(lineAt(E.Where)))
          return fromError(E, "the CUDA code in this macro");
        break;
      default:
        break;
      }
    }
    return std::nullopt;
  }

  std::optional<Reason> hiddenByError() const {
    if (Seen.Errors.empty())
      return std::nullopt;
    std::optional<HiddenCode> Hidden = findHiddenCode(Seen, SM);
    if (!Hidden)
      return std::nullopt;
    const Error &E = culprit(Hidden->Where);
    SourceLocation Where = SM.getFileLoc(Hidden->Where);
    std::string What = Hidden->What;
    const MissingHeader *Header = headerBehind(E, Where);
    if (Header && isSyntax(E)) {
      Reason Either = fromError(E, What + place(Where, E.Where));
      Either.Cure = "mend the error; if it comes of '" + Header->Name +
                    "' not being found, " + NameFolder;
      return Either;
    }
    if (Header)
      return Reason{Header->Where,
                    "'" + Header->Name + "' was not found, so " + What +
                        place(Where, Header->Where) + " was not analysed",
                    !Chain.HasToolkit && isToolkitHeader(Header->Name)
                        ? InstallToolkit
                        : NameFolder};
    if (SM.isInSystemHeader(SM.getExpansionLoc(E.Where))) {
      Reason InLibrary = fromError(E, What);
      InLibrary.Where = Where;
      return InLibrary;
    }
    return fromError(E, What + place(Where, E.Where));
  }

  /// A file whose CUDA code is all switched off would otherwise look clean.
  std::optional<Reason> hiddenByMacro() const {
    for (SourceRange Range : Seen.Skipped) {
      StringRef Text = Lexer::getSourceText(
          CharSourceRange::getCharRange(Range), SM, PP.getLangOpts());
      StringRef Macro = switchIn(logicalLine(Text));
      if (!Macro.empty() && looksLikeCudaCode(Text) && !hasCudaCode(Seen))
        return Reason{Range.getBegin(),
                      ("all CUDA code in the file is switched off, because '" +
                       Macro + "' is not defined")
                          .str(),
                      defineCure(Macro)};
    }
    return std::nullopt;
  }

  /// Such as a web page, or a pointer to a file that Git did not fetch.
  std::optional<Reason> notCode() const {
    if (Chain.Language != ParseRequest::Cuda || Seen.Errors.empty() ||
        !Seen.Missing.empty() ||
        llvm::any_of(Seen.Record.Declarations, [](const Decl *D) {
          return isa<NamedDecl, LinkageSpecDecl>(D) && !D->isInvalidDecl();
        }))
      return std::nullopt;
    Reason Found = fromError(Seen.Errors.front(), "the file");
    Found.Cure = "nothing in it reads as C++: check that it is the right file, "
                 "or leave it out with Exclude in .cuda-tidy";
    return Found;
  }

  /// Whether an error is one of grammar, which a missing header seldom causes.
  static bool isSyntax(const Error &E) {
    return E.Id < diag::DIAG_START_AST &&
           E.Id != diag::err_expected_class_name &&
           E.Id != diag::err_expected_namespace_name;
  }

  /// The first macro of a condition that the build could define, and does not.
  StringRef switchIn(StringRef Directive) const {
    StringRef Macro;
    forEachRawToken(Directive, [&](const RawToken &Token) {
      if (Macro.empty() && Token.IsIdentifier && !Token.Text.starts_with("_") &&
          !llvm::is_contained({"if", "ifdef", "ifndef", "elif", "else",
                               "defined", "true", "false"},
                              Token.Text) &&
          !PP.getIdentifierInfo(Token.Text)->hadMacroDefinition())
        Macro = Token.Text;
    });
    return Macro;
  }

  static std::string defineCure(StringRef Macro) {
    return ("if the build defines it, give --extra-arg=-D" + Macro +
            " or add that flag to ExtraArgs in .cuda-tidy")
        .str();
  }

  /// The first error on the line, or else on the nearest line before it.
  const Error &culprit(SourceLocation Hidden) const {
    Hidden = SM.getExpansionLoc(Hidden);
    const Error *Best = &Seen.Errors.front();
    for (const Error &E : Seen.Errors) {
      SourceLocation Where = SM.getExpansionLoc(E.Where);
      if (onOneLine(Where, Hidden))
        return E;
      if (!SM.isInSystemHeader(Where) && !onOneLine(Where, Best->Where) &&
          SM.isBeforeInTranslationUnit(Where, Hidden))
        Best = &E;
    }
    return *Best;
  }

  bool onOneLine(SourceLocation A, SourceLocation B) const {
    return SM.getDecomposedExpansionLoc(A).first ==
               SM.getDecomposedExpansionLoc(B).first &&
           SM.getExpansionLineNumber(A) == SM.getExpansionLineNumber(B);
  }

  /// The missing header that most likely declares what an error is about.
  const MissingHeader *headerBehind(const Error &E, SourceLocation Use) const {
    const MissingHeader *Best = nullptr;
    int BestScore = -1;
    std::string Name = StringRef(E.Name).lower();
    for (const MissingHeader &Header : Seen.Missing) {
      if (!SM.isBeforeInTranslationUnit(Header.Where, Use))
        continue;
      std::string Lower = StringRef(Header.Name).lower();
      int Score = 2 * (Name.size() >= 2 &&
                       StringRef(Lower).contains(Name.substr(0, 4))) +
                  (isCudaName(E.Name) == isToolkitHeader(Lower));
      if (Score > BestScore)
        std::tie(Best, BestScore) = std::pair(&Header, Score);
    }
    return Best;
  }

  static bool isToolkitHeader(StringRef Name) {
    return llvm::Regex("^(cu(da|b|dnn|fft|rand|solver|sparse|pti|file)|thrust/|"
                       "cooperative_groups|mma\\.h|npp|nv)")
        .match(Name);
  }

  Reason fromError(const Error &E, const std::string &What) const {
    std::string Cure = MendCode;
    static const llvm::Regex OfToolkit("^(CU[a-z_]|CU[A-Z]+_|__nv_)"),
        InToolkit(" in (namespace )?'(cooperative_groups|nvcuda|cuda[A-Z])");
    if (!Chain.HasToolkit && (isCudaName(E.Name) || OfToolkit.match(E.Name) ||
                              InToolkit.match(E.Message)))
      Cure = std::string("check the name's spelling; ") + InstallToolkit;
    else if (E.Name.size() > 1 && E.Name == StringRef(E.Name).upper())
      Cure = defineCure(E.Name);
    // The name of a type with no name of its own holds its file's path.
    static const llvm::Regex Path(" at /[^()]*:[0-9]+:[0-9]+");
    std::string Message = E.Message;
    while (Path.match(Message))
      Message = Path.sub("", Message);
    return {E.Where, What + " was not analysed: " + Message, Cure};
  }

  StringRef lineAt(SourceLocation Where) const {
    auto [File, Offset] = SM.getDecomposedExpansionLoc(Where);
    StringRef Text = SM.getBufferData(File);
    return logicalLine(Text.substr(Text.rfind('\n', Offset) + 1));
  }

  /// Says where something is, to one who is looking at another place.
  std::string place(SourceLocation Where, SourceLocation From) const {
    PresumedLoc There = SM.getPresumedLoc(Where, /*UseLineDirectives=*/false);
    From = SM.getFileLoc(From);
    std::string Line = " on line " + std::to_string(There.getLine());
    if (There.getFileID() != SM.getFileID(From))
      return Line + " of " +
             llvm::sys::path::filename(There.getFilename()).str();
    return There.getLine() == SM.getExpansionLineNumber(From) ? "" : Line;
  }

  const Observations &Seen;
  const Toolchain &Chain;
  Preprocessor &PP;
  const SourceManager &SM;
};

} // namespace

void reportGap(const Observations &Seen, const Toolchain &Chain,
               Preprocessor &PP, ir::Unit &U) {
  std::optional<Reason> Found = Assessor(Seen, Chain, PP).run();
  if (!Found)
    return;
  U.Incomplete = {.Cause = std::move(Found->Cause),
                  .Cure = std::move(Found->Cure)};
  // The gap is the main file's, so it is shown there, on the include if need
  // be.
  const SourceManager &SM = PP.getSourceManager();
  SourceLocation Where = SM.getFileLoc(Found->Where);
  if (std::string Header = headerAt(SM, Where);
      !Header.empty() && !SM.isWrittenInMainFile(Where))
    U.Incomplete->Cause =
        ("in " + llvm::sys::path::filename(Header) + ":" +
         Twine(SM.getExpansionLineNumber(Where)) + ", " + U.Incomplete->Cause)
            .str();
  while (Where.isValid() && !SM.isWrittenInMainFile(Where))
    Where = SM.getFileLoc(SM.getIncludeLoc(SM.getFileID(Where)));
  if (Where.isValid()) {
    U.Incomplete->Line = SM.getExpansionLineNumber(Where);
    U.Incomplete->Column = SM.getExpansionColumnNumber(Where);
  }
}

} // namespace cudatidy
