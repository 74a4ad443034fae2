// Watches a parse for all that the AST will not show: errors, missing headers,
// skipped code, and the tokens that the parser was given. It also finds the
// headers whose names are spelled as only Windows accepts.

#ifndef CUDA_TIDY_FRONTEND_PARSE_OBSERVER_H
#define CUDA_TIDY_FRONTEND_PARSE_OBSERVER_H

#include "frontend/lower/Lower.h"
#include "frontend/parse/DevicePass.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/TokenKinds.h"

namespace clang {
class IdentifierInfo;
class Preprocessor;
} // namespace clang

namespace cudatidy {

class SourceFiles;

struct Observations {
  struct Error {
    clang::SourceLocation Where;
    unsigned Id = 0;
    std::string Message;
    std::string Name; ///< What was undeclared, if that is the error.
  };
  struct MissingHeader {
    clang::SourceLocation Where;
    std::string Name;
    std::string Refusal; ///< Why it was not read, if it exists.
  };
  struct Token {
    clang::SourceLocation Where;
    clang::tok::TokenKind Kind;
    bool StartsLine;
    const clang::IdentifierInfo *Name;
  };

  ParseRecord Record;
  std::vector<Error> Errors; ///< The first so many, in any file.
  std::vector<clang::SourceLocation> Notes;
  std::vector<MissingHeader> Missing;
  /// Whether a test of __CUDA_ARCH__ got the device's answer.
  bool TookDevicePass = false;
  std::vector<clang::SourceRange> Skipped; ///< In the main file.
  /// The user's code after preprocessing.
  std::vector<Token> Tokens;
};

class Observer : public clang::DiagnosticConsumer {
public:
  Observations Seen;
  /// Set before watch, to show the device's own functions as the device sees
  /// them.
  std::optional<DevicePass> Device;

  /// AfterError is called at the end of each statement that had one. This
  /// object must outlive the parse.
  void watch(clang::Preprocessor &PP, SourceFiles &Files,
             llvm::unique_function<void()> AfterError);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  class Watcher;
  bool InUserFile = false, WantsNotes = false, HasNewError = false;
};

} // namespace cudatidy

#endif
