#include "frontend/parse/Dialect.h"
#include "frontend/parse/RawTokens.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/JSON.h"
#include <algorithm>

using namespace clang;

namespace cudatidy {
namespace {

/// Angle brackets of one kind with only white space between them.
struct Run {
  char Bracket = 0;
  size_t Count = 0;
  size_t End = 0;
};

/// Follows one file's tokens, and knows whether a launch's brackets are open.
class BracketJoiner {
public:
  explicit BracketJoiner(std::string &Text) : Text(Text) {}

  void see(const RawToken &Token) {
    char First = Token.Text.front();
    bool IsBracket = (First == '<' || First == '>') &&
                     Token.Text.find_first_not_of(First) == StringRef::npos;
    size_t Begin = Token.Text.data() - Text.data();
    if (IsBracket && First == Last.Bracket && isBlank(Last.End, Begin)) {
      Last.Count += Token.Text.size();
      Last.End = Begin + Token.Text.size();
      return;
    }
    finishRun(First);
    if (IsBracket) {
      Last = {First, Token.Text.size(), Begin + Token.Text.size()};
      return;
    }
    // `operator<< <T>` names a specialisation.
    AfterOperator = Token.Text == "operator";
    if (First == '(' || First == '[' || First == '{')
      ++Depth;
    else if (First == ')' || First == ']' || First == '}')
      --Depth;
    if (Depth < 0 || First == ';')
      Open = false;
  }

  void finishRun(char Next) {
    if (Last.Bracket == '<' && Last.Count == 3 && !AfterOperator) {
      join();
      Open = true;
      Depth = 0;
    } else if (Last.Bracket == '>' && Last.Count >= 3 && Open && Depth == 0 &&
               Next != ':' && Next != ',') {
      join();
      Open = false;
    }
    Last = {};
  }

private:
  bool isBlank(size_t Begin, size_t End) const {
    return std::all_of(&Text[Begin], &Text[End],
                       [](char C) { return isWhitespace(C); });
  }

  /// Moves the last three brackets of the run together.
  void join() {
    size_t Begin = Last.End;
    for (int I = 0; I < 3; ++I)
      Begin = Text.rfind(Last.Bracket, Begin - 1);
    // A fourth bracket, which closes template arguments, must stay apart.
    bool Leftwards = Last.Count == 3;
    std::string Gaps = Text.substr(Begin, Last.End - Begin);
    std::erase(Gaps, Last.Bracket);
    Gaps.insert(Leftwards ? 0 : Gaps.size(), 3, Last.Bracket);
    Text.replace(Begin, Gaps.size(), Gaps);
  }

  std::string &Text;
  Run Last;
  bool AfterOperator = false, Open = false;
  int Depth = 0;
};

} // namespace

/// Whether a run of three brackets with a gap in it appears anywhere.
static bool hasSpacedBrackets(StringRef Text, char Bracket) {
  for (size_t At = Text.find(Bracket); At != StringRef::npos;) {
    size_t Count = 0;
    bool Spaced = false;
    for (; At < Text.size(); ++At) {
      if (Text[At] == Bracket) {
        Spaced |= Count > 0 && Text[At - 1] != Bracket;
        ++Count;
      } else if (!isWhitespace(Text[At])) {
        break;
      }
    }
    if (Spaced && Count >= 3)
      return true;
    At = Text.find(Bracket, At);
  }
  return false;
}

void joinLaunchBrackets(std::string &Text) {
  if (!hasSpacedBrackets(Text, '<') &&
      !(StringRef(Text).contains("<<<") && hasSpacedBrackets(Text, '>')))
    return;
  BracketJoiner Joiner(Text);
  forEachRawToken(Text, [&](const RawToken &Token) { Joiner.see(Token); });
  Joiner.finishRun(0);
}

void blankNotebookMagic(std::string &Text) {
  StringRef Rest = StringRef(Text).ltrim();
  if (Rest.starts_with("%%"))
    std::fill_n(Text.end() - static_cast<ptrdiff_t>(Rest.size()),
                Rest.take_until(isVerticalWhitespace).size(), ' ');
}

void blankFalseSplices(std::string &Text) {
  std::optional<bool> IsUtf8;
  for (size_t At = 0; (At = Text.find('\\', At + 1)) != std::string::npos;) {
    if (isASCII(Text[At - 1]) || !isVerticalWhitespace(Text[At + 1]))
      continue;
    if (!IsUtf8)
      IsUtf8 = llvm::json::isUTF8(Text);
    if (!*IsUtf8)
      Text[At] = ' ';
  }
}

} // namespace cudatidy
