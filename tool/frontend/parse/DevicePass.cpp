#include "frontend/parse/DevicePass.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudatidy {

/// Recent enough for the code that most tests of the macro let in.
constexpr StringRef Architecture = "900";

void DevicePass::define(const Token &At) {
  IdentifierInfo *Name = PP.getIdentifierInfo("__CUDA_ARCH__");
  if (Name->hasMacroDefinition())
    return;
  Token Value;
  Value.startToken();
  Value.setKind(tok::numeric_constant);
  PP.CreateString(Architecture, Value);
  MacroInfo *Macro = PP.AllocateMacroInfo(Value.getLocation());
  Macro->setTokens(Value, PP.getPreprocessorAllocator());
  Macro->setDefinitionEndLoc(Value.getLocation());
  PP.appendDefMacroDirective(Name, Macro, At.getLocation());
  Braces = 1;
}

void DevicePass::undefine(const Token &At) {
  PP.appendMacroDirective(PP.getIdentifierInfo("__CUDA_ARCH__"),
                          new (PP.getPreprocessorAllocator())
                              UndefMacroDirective(At.getLocation()));
}

void DevicePass::see(const Token &Next) {
  if (isInBody()) {
    Braces += int(Next.is(tok::l_brace)) - int(Next.is(tok::r_brace));
    if (!isInBody())
      undefine(Next);
    return;
  }
  // Each qualifier has become `annotate("...")`.
  if (Next.is(tok::string_literal) && AfterAnnotate) {
    std::string Qualifier = PP.getSpelling(Next);
    Device |= Qualifier == "\"device\"";
    Host |= Qualifier == "\"host\"";
  }
  if (Next.isNot(tok::l_paren))
    AfterAnnotate =
        Next.is(tok::identifier) && Next.getIdentifierInfo()->isStr("annotate");
  // A header may have been precompiled, and must mean the same if it was not.
  if (Next.is(tok::l_brace) && Device && !Host &&
      PP.getSourceManager().isWrittenInMainFile(Next.getLocation()))
    define(Next);
  if (Next.isOneOf(tok::l_brace, tok::r_brace, tok::semi))
    Device = Host = false;
}

} // namespace cudatidy
