#include "frontend/parse/Parse.h"
#include "frontend/lower/Lower.h"
#include "frontend/parse/Compilation.h"
#include "frontend/parse/Embedded.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudatidy {
namespace {

class ErrorRecorder : public DiagnosticConsumer {
public:
  explicit ErrorRecorder(ParseRecord &Record) : Record(Record) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error || Info.getLocation().isInvalid())
      return;
    const SourceManager &SM = Info.getSourceManager();
    if (SM.isInSystemHeader(SM.getExpansionLoc(Info.getLocation())))
      return;
    Record.Errors.push_back(Info.getLocation());
    if (!First.empty())
      return;
    Info.FormatDiagnostic(First);
    Where = SM.getPresumedLoc(Info.getLocation(), /*UseLineDirectives=*/false);
  }

  SmallString<128> First;
  PresumedLoc Where;

private:
  ParseRecord &Record;
};

} // namespace

class Parser::Implementation {
public:
  Toolchains Chains;
};

Parser::Parser(std::string) : Impl(std::make_unique<Implementation>()) {}
Parser::~Parser() = default;

ParseResult Parser::parse(const ParseRequest &Request) {
  ParseResult Result;
  FileOptions Own;
  std::shared_ptr<const Toolchain> Chain = Impl->Chains.get(Request, Own);
  if (Request.Language == ParseRequest::Cuda)
    Own.Forced.insert(Own.Forced.begin(),
                      (EmbeddedRoot + "dialect/nvcc.h").str());
  auto Files =
      llvm::makeIntrusiveRefCnt<SourceFiles>(Request.Unsaved, Chain->Installed);
  ParseRecord Record;
  ErrorRecorder Errors(Record);
  if (Chain->Invocation) {
    Compilation Run({*Chain, Own, Files, Request.File}, Errors);
    if (Run.isReady())
      Run.parse([&](Sema &Actions, std::vector<Decl *> Declarations) {
        Record.Declarations = std::move(Declarations);
        Result.Unit = lower(Actions, Record);
        if (Errors.Where.isValid())
          Result.Unit.Incomplete = {
              Result.Unit.addFile(Errors.Where.getFilename()),
              Errors.Where.getLine(), Errors.Where.getColumn(),
              std::string(Errors.First), "mend the error"};
      });
  }
  if (Result.Unit.Files.empty())
    Result.Unit.Incomplete = {Result.Unit.addFile(Request.File), 1, 1,
                              "the file could not be parsed",
                              "check the file and its flags"};
  Files->collect(Result.Inputs);
  return Result;
}

} // namespace cudatidy
