#include "frontend/parse/RawTokens.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy {

void forEachRawToken(StringRef Text,
                     llvm::function_ref<void(const RawToken &)> See) {
  static const LangOptions Options = [] {
    LangOptions Cxx;
    Cxx.CPlusPlus = Cxx.CPlusPlus11 = Cxx.CPlusPlus14 = true;
    Cxx.LineComment = Cxx.RawStringLiterals = true;
    return Cxx;
  }();
  // The lexer stops only at a null character.
  std::string Copy;
  const char *Begin = Text.data();
  if (Text.empty() || *Text.end() != 0)
    Begin = (Copy = Text.str()).c_str();
  Lexer Raw(SourceLocation(), Options, Begin, Begin, Begin + Text.size());
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    size_t End = Raw.getBufferLocation() - Begin;
    See({Text.slice(End - Next.getLength(), End),
         Next.is(tok::raw_identifier)});
  }
}

StringRef logicalLine(StringRef Text) {
  size_t End = Text.find('\n');
  while (End != StringRef::npos &&
         Text.take_front(End).rtrim('\r').ends_with("\\"))
    End = Text.find('\n', End + 1);
  return Text.take_front(End);
}

} // namespace cudatidy
