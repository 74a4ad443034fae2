#include "project/Condition.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy::project {

/// Real conditions are far shorter, and reading a longer one could go deep.
static constexpr size_t MaxTokens = 256;

Condition Condition::operator!() const {
  return {Value ? std::optional(!*Value) : std::nullopt, IfFalse, IfTrue};
}

static Condition both(Condition A, const Condition &B) {
  if (A.Value == false || B.Value == true)
    return A;
  if (B.Value == false || A.Value == true)
    return B;
  append_range(A.IfTrue, B.IfTrue);
  A.IfFalse.clear();
  return A;
}

static Condition operand(StringRef Token) {
  static constexpr StringRef Elsewhere[] = {
      "_WIN32",      "_WIN64",     "WIN32",  "WIN64",     "_MSC_VER",
      "__MINGW32__", "__CYGWIN__", "MACOSX", "__APPLE__", "__ANDROID__",
      "__QNX__",     "__HIPCC__",  "0",      "false"};
  static constexpr StringRef OtherGpus[] = {"USE_HIP", "USE_ROCM", "USE_MUSA"};
  static constexpr StringRef Here[] = {"__linux__", "__unix__", "1", "true"};
  if (is_contained(Elsewhere, Token) ||
      any_of(OtherGpus, [&](StringRef End) { return Token.ends_with(End); }))
    return {false};
  if (is_contained(Here, Token))
    return {true};
  if (isAlpha(Token.front()) || Token.front() == '_')
    return {std::nullopt, {Token}};
  return {};
}

/// The first place outside brackets where Operator stands, or the end.
static size_t findOutside(ArrayRef<StringRef> Tokens, StringRef Operator) {
  int Depth = 0;
  for (size_t I = 0; I < Tokens.size(); ++I) {
    Depth += int(Tokens[I] == "(") - int(Tokens[I] == ")");
    if (Depth == 0 && Tokens[I] == Operator)
      return I;
  }
  return Tokens.size();
}

Condition readCondition(ArrayRef<StringRef> Tokens) {
  if (Tokens.empty() || Tokens.size() > MaxTokens)
    return {};
  if (size_t At = findOutside(Tokens, "||"); At < Tokens.size())
    return !both(!readCondition(Tokens.take_front(At)),
                 !readCondition(Tokens.drop_front(At + 1)));
  if (size_t At = findOutside(Tokens, "&&"); At < Tokens.size())
    return both(readCondition(Tokens.take_front(At)),
                readCondition(Tokens.drop_front(At + 1)));
  if (Tokens.size() == 1)
    return operand(Tokens[0]);
  if (Tokens[0] == "!")
    return !readCondition(Tokens.drop_front());
  if (Tokens[0] == "defined")
    return readCondition(Tokens.drop_front());
  if (Tokens[0] == "(" && findOutside(Tokens, ")") == Tokens.size() - 1)
    return readCondition(Tokens.drop_front().drop_back());
  if (Tokens.size() == 3 && Tokens[1] == "==" && Tokens[2] == "1")
    return operand(Tokens[0]);
  return {};
}

} // namespace cudatidy::project
