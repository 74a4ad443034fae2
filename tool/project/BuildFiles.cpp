#include "project/BuildFiles.h"
#include "project/Flags.h"
#include "project/Paths.h"
#include "project/Toolkit.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy::project {

/// Variables can double each other, so a longer value is left unexpanded.
static constexpr size_t MaxValueSize = 512;

static bool isNameCharacter(char C) { return isAlnum(C) || C == '_'; }

static bool isName(StringRef Word) {
  return !Word.empty() && !isDigit(Word[0]) && all_of(Word, isNameCharacter);
}

namespace {

class Reader {
public:
  Reader(Files &Disk, StringRef Folder, BuildHints &Hints)
      : Disk(Disk), Folder(Folder), Hints(Hints) {}

  void read(StringRef Path);

private:
  void make(StringRef Text, bool IsScript);
  void assignment(StringRef Line);
  void cmake(StringRef Text);
  void cmakeCommand(StringRef Name, ArrayRef<std::string> Arguments);
  void words(ArrayRef<std::string> Words, bool Conditional);
  void folder(StringRef Path);
  void macro(StringRef Definition, bool Conditional);
  std::string expand(StringRef Text) const;

  Files &Disk;
  StringRef Folder;
  BuildHints &Hints;
  StringSet<> Seen;
  unsigned Conditions = 0;
};

} // namespace

/// A variable that is not known leaves a '$', which spoils its word.
std::string Reader::expand(StringRef Text) const {
  std::string Result;
  for (size_t At; (At = Text.find('$')) != StringRef::npos;) {
    Result += Text.take_front(At);
    Text = Text.drop_front(At + 1);
    bool Bracketed = Text.consume_front("(") || Text.consume_front("{");
    StringRef Name = Text.take_while(isNameCharacter);
    Text = Text.drop_front(Name.size());
    const BuildHints *Scope = &Hints;
    while (Scope && !Scope->Variables.contains(Name))
      Scope = Scope->Outer;
    if (Bracketed && !Text.consume_front(")") && !Text.consume_front("}"))
      Scope = nullptr;
    StringRef Value = Scope ? StringRef(Scope->Variables.at(Name)) : "$";
    Result += Value.size() > MaxValueSize ? "$" : Value;
  }
  return Result.append(Text);
}

void Reader::folder(StringRef Path) {
  if (!Path.empty() && !Path.contains('$') &&
      !isToolkitInclude(Disk, resolve(Folder, Path)))
    Hints.Folders.push_back(resolve(Folder, Path));
}

void Reader::macro(StringRef Definition, bool Conditional) {
  auto [Name, Value] = Definition.split('=');
  if (!isName(Name) || Value.find_first_of({"$`\n\0", 4}) != StringRef::npos)
    return;
  Hints.Macros.push_back({Name.str(), std::nullopt, Conditional});
  if (Definition.contains('='))
    Hints.Macros.back().Value = Value;
}

void Reader::words(ArrayRef<std::string> Words, bool Conditional) {
  while (!Words.empty()) {
    StringRef Word = Words.consume_front();
    auto Is = [&](StringRef Option) {
      if (Word == Option && !Words.empty()) {
        Word = Words.consume_front();
        return true;
      }
      return Word.consume_front(Option);
    };
    if (Is("-D")) {
      macro(Word, Conditional);
      continue;
    }
    if (Is("-I") || Is("-isystem"))
      folder(Word);
    if (std::string Path = resolve(Folder, Word); isWithin(Path, Folder))
      Hints.Mentions.insert(below(Folder, Path).split('/').first);
  }
}

void Reader::assignment(StringRef Line) {
  auto [Name, Value] = Line.split('=');
  Name.consume_front("export ");
  Name = Name.rtrim(":?").trim();
  // The first value stands: later ones are mostly for other configurations.
  if (Line.contains('=') && isName(Name))
    Hints.Variables.try_emplace(Name, Value.trim());
}

void Reader::make(StringRef Text, bool IsScript) {
  std::string Joined;
  for (StringRef Part : split(Text, '\n')) {
    Part = Part.split('#').first.rtrim();
    bool Continues = Part.consume_back("\\");
    Joined.append(Part).push_back(' ');
    if (Continues)
      continue;
    std::string Line = expand(std::exchange(Joined, ""));
    std::vector<std::string> Words = splitCommand(Line);
    if (Words.empty())
      continue;
    StringRef First = Words[0];
    if (First.starts_with("ifeq") || First.starts_with("ifneq") ||
        First == "ifdef" || First == "ifndef")
      ++Conditions;
    else if (First == "endif")
      Conditions -= Conditions > 0;
    else if (First.ltrim('-') == "include" && Words.size() == 2)
      read(resolve(Folder, Words[1]));
    assignment(Line);
    // Of a variable's assignment, only the value holds options.
    auto [Left, Right] = StringRef(Line).split('=');
    bool ForAll = isName(Left.rtrim(":?+").trim()) && !Right.empty();
    words(ForAll ? splitCommand(Right) : Words,
          IsScript || Conditions > 0 || !ForAll);
  }
}

void Reader::cmakeCommand(StringRef Name, ArrayRef<std::string> Arguments) {
  if (Name == "if")
    ++Conditions;
  else if (Name == "endif")
    Conditions -= Conditions > 0;
  if (Name == "project")
    Hints.Variables["PROJECT_SOURCE_DIR"] = Folder;
  if (Name == "set" && Arguments.size() > 1)
    Hints.Variables.try_emplace(Arguments[0], Arguments[1]);
  bool OneTarget = Name.starts_with("target_") && !Arguments.empty();
  for (StringRef Argument : Arguments.drop_front(OneTarget)) {
    if (Argument.consume_front("$<BUILD_INTERFACE:"))
      Argument.consume_back(">");
    if (is_contained({"PUBLIC", "PRIVATE", "INTERFACE", "SYSTEM"}, Argument))
      continue;
    if (Name.ends_with("include_directories"))
      folder(Argument);
    else if (Name.ends_with("compile_definitions"))
      macro(Argument, Conditions > 0 || OneTarget);
  }
  words(splitCommand(join(Arguments, " ")), Conditions > 0 || OneTarget);
}

void Reader::cmake(StringRef Text) {
  for (StringRef Name : {"CMAKE_CURRENT_SOURCE_DIR", "CMAKE_CURRENT_LIST_DIR"})
    Hints.Variables[Name] = Folder;
  if (expand("${CMAKE_SOURCE_DIR}") == "$")
    Hints.Variables["CMAKE_SOURCE_DIR"] = Folder;
  std::string Command;
  int Open = 0;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.split('#').first;
    Command.append(Line).push_back(' ');
    Open += int(Line.count('(')) - int(Line.count(')'));
    if (Open > 0)
      continue;
    auto [Name, Rest] = StringRef(Command).split('(');
    std::vector<std::string> Arguments = splitCommand(Rest.rsplit(')').first);
    for (std::string &Argument : Arguments)
      Argument = expand(Argument);
    cmakeCommand(Name.trim().lower(), Arguments);
    Command.clear();
    Open = 0;
  }
}

void Reader::read(StringRef Path) {
  constexpr size_t MaxFiles = 64;
  if (Seen.size() >= MaxFiles || !Seen.insert(Path).second)
    return;
  std::string Text = Disk.tryText(Path).value_or("");
  if (baseName(Path) == "CMakeLists.txt")
    cmake(Text);
  else
    make(Text, Path.ends_with(".sh"));
}

BuildHints readBuildFiles(Files &Disk, StringRef Folder,
                          const BuildHints *Outer) {
  BuildHints Hints;
  Hints.Outer = Outer;
  for (StringRef Name : {"CURDIR", "PWD"})
    Hints.Variables[Name] = Folder;
  Reader Build(Disk, Folder, Hints);
  for (const Files::Entry &E : Disk.list(Folder).Entries) {
    StringRef Name = E.Name;
    if (Name == "CMakeLists.txt" || Name.equals_insensitive("makefile") ||
        Name == "GNUmakefile" ||
        (Name.ends_with(".sh") &&
         (Name.contains("build") || Name.contains("compile") ||
          Name.contains("make") || Name.contains("run"))))
      Build.read(child(Folder, Name));
  }
  return Hints;
}

} // namespace cudatidy::project
