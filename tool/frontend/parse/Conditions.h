// Tells which macros the conditional directives of a parse ask about, and names
// headers in a way that is the same from one parse to the next.

#ifndef CUDA_TIDY_FRONTEND_PARSE_CONDITIONS_H
#define CUDA_TIDY_FRONTEND_PARSE_CONDITIONS_H

#include "frontend/parse/RawTokens.h"
#include "frontend/parse/SourceFiles.h"
#include "clang/Lex/Preprocessor.h"

namespace cudatidy {

inline std::string headerName(clang::FileEntryRef File) {
  return withoutDots(File.getName());
}

/// Empty for what is in no file, such as a predefined macro.
inline std::string headerAt(const clang::SourceManager &SM,
                            clang::SourceLocation Where) {
  auto File = SM.getFileEntryRefForID(SM.getFileID(SM.getExpansionLoc(Where)));
  return File ? headerName(*File) : "";
}

class ConditionWatcher : public clang::PPCallbacks {
public:
  using Location = clang::SourceLocation;

  explicit ConditionWatcher(clang::Preprocessor &PP)
      : PP(PP), SM(PP.getSourceManager()) {}

  virtual void tested(llvm::StringRef Macro, Location Where) = 0;

  void Ifdef(Location Where, const clang::Token &Name,
             const clang::MacroDefinition &) override {
    tested(Name.getIdentifierInfo()->getName(), Where);
  }
  void Ifndef(Location Where, const clang::Token &Name,
              const clang::MacroDefinition &) override {
    tested(Name.getIdentifierInfo()->getName(), Where);
  }
  void If(Location Where, clang::SourceRange, ConditionValueKind) override {
    testedOnLine(Where);
  }
  void Elif(Location Where, clang::SourceRange, ConditionValueKind,
            Location) override {
    testedOnLine(Where);
  }

protected:
  clang::Preprocessor &PP;
  const clang::SourceManager &SM;

private:
  /// The range that Clang gives is of no use when a macro starts or ends it.
  void testedOnLine(Location Where) {
    auto [File, Offset] = SM.getDecomposedLoc(Where);
    forEachRawToken(logicalLine(SM.getBufferData(File).substr(Offset)),
                    [&](const RawToken &Token) {
                      if (Token.IsIdentifier && Token.Text != "defined" &&
                          Token.Text != "if" && Token.Text != "elif")
                        tested(Token.Text, Where);
                    });
  }
};

} // namespace cudatidy

#endif
