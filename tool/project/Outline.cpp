#include "project/Outline.h"
#include "project/Condition.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy::project {

Name nameOf(StringRef Identifier) {
  // DenseSet keeps the two largest values for itself.
  return xxh3_64bits(Identifier) >> 1;
}

static bool isIdentifier(StringRef Token) {
  return !Token.empty() && (isAlpha(Token.front()) || Token.front() == '_') &&
         Token.back() != '"';
}

/// Whether a function is named as those of CUDA and its libraries are.
static bool isCudaFunction(StringRef Word) {
  if (!Word.consume_front("cu"))
    return Word.starts_with("nccl") || Word.starts_with("nppi");
  for (StringRef Library :
       {"da", "blas", "fft", "rand", "sparse", "solver", "dnn", "tensor"})
    if (Word.consume_front(Library))
      return !Word.empty() && isUpper(Word.front());
  return Word.size() > 1 && isUpper(Word[0]) && isLower(Word[1]);
}

namespace {

/// The declaration that is being read, outside any function's body.
struct Statement {
  StringRef Function;
  StringRef LastWord;
  StringRef Owner; ///< The class that is being defined, or that a method is of.
  unsigned Brackets = 0, Angles = 0;
  bool Namespace = false, Record = false, Template = false;
  bool Extern = false, Internal = false, Typedef = false, Constant = false;
  bool Pointer = false, Initialised = false, MemberInitialisers = false;
};

/// Where in the file's braces the scan is.
struct Position {
  Statement Current;
  unsigned Records = 0; ///< Classes that are open.
  StringRef Class;      ///< The outermost of them.
  unsigned Blocks = 0;  ///< Braces open in a body or an initialiser.
  bool InBody = false;
};

struct Conditional {
  Position Before;
  bool Dead = false, Taken = false;
  size_t OuterNeeds = 0; ///< How many of Scanner::Needs came before it.
  std::vector<StringRef> ElseNeeds;
};

class Scanner {
public:
  Outline scan(const std::string &Text);

private:
  void directive(ArrayRef<StringRef> Tokens);
  void branch(StringRef Keyword, ArrayRef<StringRef> Tokens);
  void code(StringRef Token, bool Identifier);
  void declaration(StringRef Token, bool Identifier);
  void keyword(StringRef Word);
  void openBrace();
  void endPrototype();
  void endVariable();
  void noteCuda(bool DeviceSyntax);
  bool dead() const { return !Open.empty() && Open.back().Dead; }

  Outline Result;
  Position At;
  StringRef Previous;
  std::vector<Conditional> Open;
  /// The macros that must be defined for this code to be compiled.
  std::vector<StringRef> Needs;
  std::vector<StringRef> Tested, Guards;
};

} // namespace

static bool isDeviceSyntax(StringRef Previous, StringRef Token) {
  return Token == "<<<" || Token == "threadIdx" || Token == "blockIdx" ||
         (Token == "<" && Previous == "<<");
}

static bool isCuda(StringRef Previous, StringRef Token) {
  return (Token == "(" && isCudaFunction(Previous)) || Token == "__global__" ||
         (Token == "::" && Previous == "thrust") ||
         isDeviceSyntax(Previous, Token);
}

void Scanner::noteCuda(bool DeviceSyntax) {
  // Deeper nesting than this is not looked into, to keep the scan linear.
  ArrayRef<StringRef> Needed = ArrayRef(Needs).take_front(16);
  if (!std::exchange(Result.CudaCode, true))
    Guards = Needed;
  erase_if(Guards, [&](StringRef G) { return !is_contained(Needed, G); });
  Result.DeviceSyntax |= DeviceSyntax && none_of(Needed, [](StringRef Macro) {
                           return Macro.starts_with("__");
                         });
}

void Scanner::branch(StringRef Keyword, ArrayRef<StringRef> Tokens) {
  if (Keyword.starts_with("if"))
    Open.push_back({At, false, dead(), Needs.size()});
  else if (Open.empty())
    return;
  Conditional &C = Open.back();
  Needs.resize(C.OuterNeeds);
  if (Keyword == "endif")
    return Open.pop_back();

  Condition Test = Keyword == "else" ? Condition{true} : readCondition(Tokens);
  if (Keyword.ends_with("ndef"))
    Test = !Test;
  C.Dead = C.Taken || Test.Value == false;
  C.Taken |= Test.Value == true;
  if (C.Dead)
    return;
  // Each branch may open the same braces.
  At = C.Before;
  append_range(Needs, ArrayRef(C.ElseNeeds).take_front(16));
  append_range(Needs, Test.IfTrue);
  append_range(C.ElseNeeds, Test.IfFalse);
  copy_if(Tokens, std::back_inserter(Tested), isIdentifier);
}

void Scanner::directive(ArrayRef<StringRef> Tokens) {
  if (Tokens.empty())
    return;
  StringRef Keyword = Tokens.consume_front();
  if (Keyword.starts_with("if") || Keyword.starts_with("el") ||
      Keyword == "endif")
    return branch(Keyword, Tokens);
  if (dead() || Tokens.empty())
    return;
  if (Keyword == "define") {
    Result.Introduced.insert(nameOf(Tokens[0]));
    for (size_t I = 1; I < Tokens.size(); ++I) {
      if (isIdentifier(Tokens[I]))
        Result.Used.insert(nameOf(Tokens[I]));
      Result.CudaMacros |= I > 1 && isCuda(Tokens[I - 1], Tokens[I]);
    }
  } else if (Keyword == "include") {
    StringRef Line(Tokens[0].data(), Tokens.back().end() - Tokens[0].data());
    bool Quoted = Line.consume_front("\"");
    if (!Quoted && !Line.consume_front("<"))
      return;
    std::string Path = Line.split(Quoted ? '"' : '>').first.str();
    replace(Path, '\\', '/');
    if (!Path.empty())
      Result.Includes.push_back({std::move(Path), Quoted});
  }
}

void Scanner::keyword(StringRef Word) {
  Statement &S = At.Current;
  if (Word == "namespace")
    S.Namespace = true;
  else if (S.Namespace && !S.Typedef)
    Result.Namespaces.insert(nameOf(Word));
  else if (Word == "struct" || Word == "class" || Word == "union")
    S.Record = true;
  else if (Word == "extern" || Word == "friend")
    S.Extern = true;
  else if (Word == "static")
    S.Internal = At.Records == 0;
  else if (Word == "typedef" || Word == "using")
    S.Typedef = true;
  else if (Word == "const" || Word == "constexpr")
    S.Constant = true;
  else if (Word == "template")
    S.Template = true;
  else if (Word == "operator")
    S.Function = Word;
  else {
    // The word before this one was a type, or a macro.
    if (!S.LastWord.empty())
      Result.Used.insert(nameOf(S.LastWord));
    if (S.Record && S.Owner.empty())
      S.Owner = Word;
    else if (!S.Record && S.Function.empty() && Previous != "::" &&
             Previous != "~")
      S.Owner = "";
    S.LastWord = Word;
  }
}

/// An operator or a destructor is never named where it is used, and other
/// methods have common names, so they all go by the name of their class.
void Scanner::endPrototype() {
  const Statement &S = At.Current;
  if (S.Function.empty() || S.Internal || S.Typedef || S.Initialised)
    return;
  if (At.Records > 0 && !S.Extern) {
    Result.Classes.insert(nameOf(At.Class));
    return;
  }
  Result.Declared.insert(nameOf(S.Function));
  if (S.Function == "operator")
    Result.Used.insert(nameOf(S.Function));
}

void Scanner::endVariable() {
  Statement &S = At.Current;
  if (S.LastWord.empty() || S.Initialised || S.Template)
    return;
  Name Variable = nameOf(std::exchange(S.LastWord, ""));
  if (S.Pointer && S.Function.empty() && (S.Extern || At.Records > 0))
    Result.Slots.insert(Variable);
  if (S.Typedef)
    Result.Introduced.insert(Variable);
  else if (S.Extern)
    Result.Declared.insert(Variable);
  else if (!S.Internal && !S.Constant && At.Records == 0 && S.Function.empty())
    Result.Defined.insert(Variable);
}

void Scanner::openBrace() {
  Statement &S = At.Current;
  if (S.Namespace || Previous.starts_with("\"")) {
    S = {};
  } else if (!S.Function.empty() && !S.Initialised) {
    At.Blocks = 1;
    // Among a constructor's initialisers, `x{0}` is not yet the body.
    At.InBody = !S.MemberInitialisers || !isIdentifier(Previous);
    Result.HasBodies = true;
    if (S.Internal || At.Records > 0)
      return;
    if (!S.Owner.empty())
      Result.Qualified.emplace_back(nameOf(S.Owner), nameOf(S.Function));
    if (S.Function == "main" && S.Owner.empty())
      Result.HasMain = true;
    else
      Result.Defined.insert(nameOf(S.Owner.empty() ? S.Function : S.Owner));
  } else if (S.Record && !S.Initialised) {
    if (At.Records++ == 0)
      At.Class = S.Owner;
    S = {};
  } else {
    At.Blocks = 1;
  }
}

void Scanner::declaration(StringRef Token, bool Identifier) {
  Statement &S = At.Current;
  if (Identifier) {
    if (S.Brackets > 0 || S.Angles > 0 || S.Initialised)
      Result.Used.insert(nameOf(Token));
    else
      keyword(Token);
  } else if (Token == "(" || Token == "[") {
    bool Attribute = Previous.starts_with("__") || Previous == "noexcept" ||
                     Previous == "throw" || Previous == "alignas";
    if (S.Brackets++ == 0 && Token == "(" && !S.LastWord.empty() &&
        (Previous == S.LastWord || Previous.starts_with(">")) &&
        S.Angles == 0 && S.Function != "operator" && !Attribute &&
        !S.Initialised && !S.MemberInitialisers)
      S.Function = std::exchange(S.LastWord, "");
  } else if (Token == ")" || Token == "]") {
    S.Brackets -= S.Brackets > 0;
  } else if (Token == "{") {
    openBrace();
  } else if (Token == "}") {
    At.Records -= At.Records > 0;
    S = {};
  } else if (Token == ";") {
    endPrototype();
    endVariable();
    S = {};
  } else if (S.Brackets > 0 || S.Initialised || Previous == "operator") {
    return;
  } else if (Token == "<") {
    ++S.Angles;
  } else if (Token.starts_with(">")) {
    S.Angles -= std::min<size_t>(S.Angles, Token.size());
  } else if (S.Angles > 0) {
    return;
  } else if (Token == "::" && S.Function.empty()) {
    S.Owner = S.LastWord;
  } else if (Token == "*") {
    S.Pointer = true;
  } else if (Token == ":") {
    S.MemberInitialisers = !S.Function.empty();
  } else if (Token == "," || Token == "=") {
    endVariable();
    S.Initialised = Token == "=";
  }
}

void Scanner::code(StringRef Token, bool Identifier) {
  if (isCuda(Previous, Token))
    noteCuda(isDeviceSyntax(Previous, Token) || Token == "__global__");
  if (Token == "=" && isIdentifier(Previous))
    Result.Introduced.insert(nameOf(Previous));
  if (At.Blocks == 0) {
    declaration(Token, Identifier);
  } else if (Identifier) {
    Result.Used.insert(nameOf(Token));
  } else if (Token == "{") {
    ++At.Blocks;
  } else if (Token == "}" && --At.Blocks == 0 && At.InBody) {
    At.InBody = false;
    At.Current = {};
  }
  Previous = Token;
}

Outline Scanner::scan(const std::string &Text) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  const char *Begin = Text.c_str();
  clang::Lexer Lexer({}, Language, Begin, Begin, Begin + Text.size());
  SmallVector<StringRef, 32> Directive;
  bool InDirective = false;
  for (clang::Token Token;;) {
    Lexer.LexFromRawLexer(Token);
    bool End = Token.is(clang::tok::eof);
    if (InDirective && (End || Token.isAtStartOfLine())) {
      directive(Directive);
      Directive.clear();
      InDirective = false;
    }
    if (End)
      break;
    StringRef Spelling(Lexer.getBufferLocation() - Token.getLength(),
                       Token.getLength());
    if (Token.needsCleaning())
      Spelling = Spelling.ltrim("\\\r\n ");
    if (Token.is(clang::tok::hash) && Token.isAtStartOfLine())
      InDirective = true;
    else if (InDirective && !Spelling.empty())
      Directive.push_back(Spelling);
    else if (!dead())
      code(Spelling, Token.is(clang::tok::raw_identifier));
  }
  sort(Tested);
  Result.Tested.assign(Tested.begin(), unique(Tested));
  Result.Guards.assign(Guards.begin(), Guards.end());
  return std::move(Result);
}

Outline outline(const std::string &Text) { return Scanner().scan(Text); }

} // namespace cudatidy::project
