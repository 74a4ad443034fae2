#include "project/Flags.h"
#include "project/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cudatidy::project {

void Flags::append(const Flags &Other) {
  append_range(Kept, Other.Kept);
  if (Other.Language)
    Language = Other.Language;
}

std::vector<std::string> splitCommand(StringRef Command) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Command, Saver, Words);
  return {Words.begin(), Words.end()};
}

Flags environmentFlags(bool IsC) {
  auto [ForAll, ForC, ForCxx] = IncludeVariables;
  Flags Result;
  for (auto [Variable, Option] :
       {std::pair(ForAll, "-I"), {IsC ? ForC : ForCxx, "-isystem"}})
    for (StringRef Folder : split(getenv(Variable), ':'))
      // What starts from the build's working directory cannot be followed.
      if (Folder.starts_with("/"))
        Result.Kept.push_back(Option + resolve("/", Folder));
  return Result;
}

StringRef includeFolder(StringRef Flag) {
  for (StringRef Option : {"-I", "-isystem", "-iquote", "-idirafter"})
    if (Flag.consume_front(Option))
      return Flag;
  return "";
}

namespace {

enum class Action : uint8_t {
  Folder,
  Macro,
  Include,
  Standard,
  Language,
  OptionsFile,
  HostOptions,
  FrontendOption,
  Drop,
  Refuse,
};

/// An option that takes a value.
struct Option {
  StringRef Name;
  Action Does;
  StringRef ClangName = {};
  /// Whether the value may follow the name with nothing between them.
  bool Joins = false;
};

constexpr Option Options[] = {
    {"-I", Action::Folder, "-I", true},
    {"--include-path", Action::Folder, "-I"},
    {"--include-directory", Action::Folder, "-I"},
    {"-isystem-after", Action::Drop},
    {"-isystem", Action::Folder, "-isystem", true},
    {"--system-include", Action::Folder, "-isystem"},
    {"-iquote", Action::Folder, "-iquote", true},
    {"-idirafter", Action::Folder, "-idirafter", true},
    {"-D", Action::Macro, "-D", true},
    {"--define-macro", Action::Macro, "-D"},
    {"-U", Action::Macro, "-U", true},
    {"--undefine-macro", Action::Macro, "-U"},
    {"-include-pch", Action::Drop},
    {"-include", Action::Include, {}, true},
    {"--include", Action::Include},
    {"--pre-include", Action::Include},
    {"-std", Action::Standard},
    {"--std", Action::Standard},
    {"-x", Action::Language, {}, true},
    {"--x", Action::Language},
    {"@", Action::OptionsFile, {}, true},
    {"-optf", Action::OptionsFile},
    {"--options-file", Action::OptionsFile},
    {"-Xcompiler", Action::HostOptions},
    {"--compiler-options", Action::HostOptions},
    {"-Wp,", Action::HostOptions, {}, true},
    {"-Xclang", Action::FrontendOption},
    {"-Xpreprocessor", Action::FrontendOption},
    {"-Xarch_host", Action::FrontendOption},
    {"-load", Action::Refuse},
    {"-mllvm", Action::Refuse},
};

/// These take a value too, which could be mistaken for an option.
constexpr StringRef Dropped[] = {"-o",
                                 "--output-file",
                                 "-MF",
                                 "-MT",
                                 "-MQ",
                                 "-MJ",
                                 "-arch",
                                 "-code",
                                 "-gencode",
                                 "--generate-code",
                                 "--gpu-architecture",
                                 "--gpu-code",
                                 "-ccbin",
                                 "--compiler-bindir",
                                 "-Xlinker",
                                 "--linker-options",
                                 "-Xptxas",
                                 "--ptxas-options",
                                 "-Xnvlink",
                                 "--nvlink-options",
                                 "-Xcudafe",
                                 "-Xfatbin",
                                 "-Xcicc",
                                 "-Xarchive",
                                 "--archive-options",
                                 "-Xassembler",
                                 "-Xarch_device",
                                 "-Xcuda-ptxas",
                                 "-Xcuda-fatbinary",
                                 "-run-args",
                                 "--run-args"};

/// Options that stand alone and change what code means.
constexpr StringRef Switches[] = {"-fms-extensions", "-funsigned-char",
                                  "-fsigned-char",   "-fshort-enums",
                                  "-fshort-wchar",   "-fchar8_t",
                                  "-fno-char8_t",    "-fno-operator-names"};

/// How deep options may be nested in files and in other options.
constexpr unsigned MaxDepth = 16;

class Translator {
public:
  Translator(StringRef Folder, ReadFile Read) : Folder(Folder), Read(Read) {}
  void translate(ArrayRef<std::string> Arguments, Dialect From, unsigned Depth);

  Flags Result;

private:
  void apply(const Option &O, StringRef Value, Dialect From, unsigned Depth);

  StringRef Folder;
  ReadFile Read;
  StringSet<> FilesRead;
};

} // namespace

/// nvcc splits at each comma that is neither escaped nor inside quotes.
static std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  while (!List.empty()) {
    if (List.consume_front("\\,")) {
      Items.back() += ',';
    } else if (!Quoted && List.consume_front(",")) {
      Items.emplace_back();
    } else {
      Quoted ^= List.front() == '"';
      Items.back() += List.front();
      List = List.drop_front();
    }
  }
  return Items;
}

/// Whether leaving an option out is no surprise to whoever wrote it.
static bool isHarmless(StringRef Argument) {
  static const Regex Harmless("^-([WOgGlLmcw]|pthread|fopenmp|fPI|rdc|dc|"
                              "use_fast_math|-(expt|extended|use_fast_math))");
  return Harmless.match(Argument);
}

void Translator::apply(const Option &O, StringRef Value, Dialect From,
                       unsigned Depth) {
  static const Regex Macro("^[A-Za-z_][A-Za-z_0-9]*($|[=(])");
  static const Regex Standard("^(c|gnu)(89|90|99|11|17|18|23|2x|"
                              "[+][+](98|03|0x|11|1y|14|1z|17|2[0a3b6c]))$");
  if (Value.empty() || Value.find_first_of({"\0\r\n", 3}) != StringRef::npos)
    return;
  switch (O.Does) {
  case Action::Folder:
    Result.Kept.push_back(O.ClangName.str() + resolve(Folder, Value));
    break;
  case Action::Macro:
    if (Macro.match(Value))
      Result.Kept.push_back((O.ClangName + Value).str());
    break;
  case Action::Include: {
    // A file that is not in the folder is looked for on the include path.
    std::string Path = resolve(Folder, Value);
    bool Searched = isAlnum(Value.front()) && !Read(Path);
    Result.Kept.insert(Result.Kept.end(),
                       {"-include", Searched ? Value.str() : Path});
    break;
  }
  case Action::Standard:
    if (Standard.match(Value))
      Result.Kept.push_back(("-std=" + Value).str());
    else
      Result.Refused.push_back(("-std=" + Value).str());
    break;
  case Action::Language:
    if (Value == "cu" || Value == "cuda")
      Result.Language = ParseRequest::Cuda;
    else if (Value == "c" || Value == "c++")
      Result.Language = Value == "c" ? ParseRequest::C : ParseRequest::Cxx;
    break;
  case Action::OptionsFile:
    if (std::string Path = resolve(Folder, Value);
        FilesRead.insert(Path).second)
      translate(splitCommand(Read(Path).value_or("")), From, Depth + 1);
    break;
  case Action::HostOptions:
    translate(splitCommand(join(splitList(Value), " ")), Dialect::Gcc,
              Depth + 1);
    break;
  case Action::Refuse:
    Result.Refused.emplace_back(O.Name);
    break;
  case Action::FrontendOption:
  case Action::Drop:
    break;
  }
}

/// Takes the option at the front of Arguments, and its value.
static std::optional<StringRef> takeValue(const Option &O,
                                          ArrayRef<std::string> &Arguments) {
  StringRef Rest = Arguments.front();
  if (!Rest.consume_front(O.Name))
    return std::nullopt;
  if (Rest.empty() && Arguments.size() > 1) {
    Arguments.consume_front();
    return Arguments.consume_front();
  }
  if (!Rest.consume_front("=") && !O.Joins)
    return std::nullopt;
  Arguments.consume_front();
  return Rest;
}

void Translator::translate(ArrayRef<std::string> Arguments, Dialect From,
                           unsigned Depth) {
  if (Depth > MaxDepth)
    return;
  std::vector<std::string> Frontend;
  auto TakeKnown = [&](const Option &O) {
    std::optional<StringRef> Value = takeValue(O, Arguments);
    if (!Value)
      return false;
    if (O.Does == Action::FrontendOption)
      Frontend.emplace_back(*Value);
    else if (From == Dialect::Gcc || O.Does == Action::HostOptions)
      apply(O, *Value, From, Depth);
    else
      for (const std::string &Item : splitList(*Value))
        apply(O, Item, From, Depth);
    return true;
  };
  auto TakeDropped = [&](StringRef Name) {
    return takeValue({Name}, Arguments).has_value();
  };
  while (!Arguments.empty()) {
    if (any_of(Options, TakeKnown) || any_of(Dropped, TakeDropped))
      continue;
    const std::string &Argument = Arguments.consume_front();
    if (is_contained(Switches, Argument))
      Result.Kept.push_back(Argument);
    else if (Argument.starts_with("-") && !isHarmless(Argument))
      Result.Refused.push_back(Argument);
  }
  if (!Frontend.empty())
    translate(Frontend, Dialect::Gcc, Depth + 1);
}

Flags translateFlags(ArrayRef<std::string> Arguments, Dialect From,
                     StringRef Folder, ReadFile Read) {
  Translator T(Folder, Read);
  T.translate(Arguments, From, 0);
  return std::move(T.Result);
}

} // namespace cudatidy::project
