// llvm::cl is not used: it shares its names with the options of every linked
// LLVM library, --stats among them, and its errors run over several lines.

#include "driver/Options.h"
#include "html/Html.h"
#include "project/Config.h"
#include "report/Formats.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

ArrayRef<OutputFormat> allFormats() {
  static const OutputFormat All[] = {
      {"text", writeText},     {"json", writeJson},     {"sarif", writeSarif},
      {"github", writeGithub}, {"gitlab", writeGitlab}, {"html", writeHtml}};
  return All;
}

template <typename T> static std::vector<StringRef> namesOf(ArrayRef<T> Table) {
  std::vector<StringRef> Names;
  for (const T &Row : Table)
    Names.push_back(Row.Name);
  return Names;
}

ArrayRef<OptionInfo> allOptions() {
  using O = Options;
  using enum OptionInfo::Completions;
  constexpr StringLiteral Checks = "Checks", Input = "Input", Output = "Output",
                          Fixes = "Fixes", Speed = "Speed", Other = "Other";
  // clang-format off
  static const OptionInfo All[] = {
    {Checks, "--checks", &O::Checks,
     "Turn checks on or off, after those of .cuda-tidy: globs with commas "
     "between them, each with a leading '-' to turn off", "GLOBS", Check},
    {Checks, "--list-checks", &O::ListChecks,
     "List the checks that are on; add --checks='*' for all"},
    {Checks, "--explain", &O::Explain,
     "Show a check's page, with faulty and corrected code, or with "
     "'nested-data' the guide to moving such data", "CHECK", Check},
    {Checks, "--config-file", &O::ConfigFile,
     "Read settings from FILE instead of the nearest .cuda-tidy", "FILE", File},
    {Checks, "--baseline", &O::Baseline,
     "Report only the findings that FILE does not list", "FILE", File},
    {Checks, "--write-baseline", &O::WriteBaseline,
     "List the present findings in FILE instead of reporting them",
     "FILE", File},
    {Checks, "--report-unused-nolint", &O::ReportUnusedNolint,
     "Report NOLINT comments that name a cuda- check and suppress nothing"},
    {Checks, "--ignore-nolint", &O::IgnoreNolint,
     "Report findings in spite of NOLINT comments"},

    {Input, "-p", &O::BuildPath,
     "Take compiler flags from compile_commands.json in DIR", "DIR", Folder},
    {Input, "--extra-arg", &O::ExtraArgs,
     "Add a compiler flag for every file; may be repeated", "FLAG"},
    {Input, "--cuda-path", &O::CudaPath,
     "Use the headers of the CUDA Toolkit in DIR, or with 'builtin' those in "
     "cuda-tidy", "DIR", Folder},
    {Input, "--stdin-filename", &O::StdinFilename,
     "Analyse standard input as the text of FILE", "FILE", File},

    {Output, "--output-format", &O::Format,
     "Write findings in this format; the default is text", "FORMAT", Choice,
     namesOf(allFormats())},
    {Output, "--use-color", &O::UseColor,
     "Use colour even off a terminal, or with =false never"},
    {Output, "--quiet", &O::Quiet, "Show no progress and no summary"},
    {Output, "--exit-zero", &O::ExitZero,
     "Exit with status 0 even if there are findings"},
    {Output, "--stats", &O::Stats,
     "Show for how many pointers the memory space is known, and why not for "
     "the rest"},

    {Fixes, "--fix", &O::Fix, "Apply the fixes that have one right answer"},
    {Fixes, "--fix-notes", &O::FixNotes,
     "Apply those, and also the fixes that need judgement"},
    {Fixes, "--diff", &O::Diff,
     "Print the fixes as a diff instead of applying them"},
    {Fixes, "--export-fixes", &O::ExportFixes,
     "Write the fixes to FILE for clang-apply-replacements instead of "
     "applying them", "FILE", File},

    {Speed, "-j", &O::Jobs,
     "Work on N files at once; the default is one for each core", "N"},
    {Speed, "--cache-dir", &O::CacheDir, "Keep the cache in DIR", "DIR", Folder},
    {Speed, "--no-cache", &O::NoCache, "Neither read nor keep a cache"},

    {Other, "--lsp", &O::Lsp,
     "Serve an editor on standard input and output"},
    {Other, "--dump-ir", &O::DumpIR,
     "Print the code as the analysis sees it, instead of findings"},
    {Other, "--generate", &O::Generate,
     "Print the man page or a shell's completion script", "WHAT", Choice,
     {"man", "bash", "zsh", "fish"}},
    {Other, "--version", &O::Version, "Show the version"},
    {Other, "--help", &O::Help, "Show the options"},
  };
  // clang-format on
  return All;
}

/// As in clang-tidy, one dash does as well as two.
static const OptionInfo *findOption(StringRef Name) {
  if (Name == "-h")
    Name = "--help";
  for (const OptionInfo &Info : allOptions())
    if (Info.Name.ltrim('-') == Name.ltrim('-'))
      return &Info;
  return nullptr;
}

static Error unknownOption(StringRef Name) {
  std::string Hint = project::suggestion(Name, namesOf(allOptions()));
  for (StringRef Flag : {"-I", "-D", "-U", "-O", "-std", "-isystem", "-include",
                         "-arch", "-gencode", "-rdc", "-Xcompiler"})
    if (Name.starts_with(Flag))
      Hint = "; compiler flags go after '--'";
  if (Name == "-o" || Name == "--output")
    Hint = "; to save the output, end the command with '> FILE'";
  return createStringError("unknown option '" + Name + "'" +
                           (Hint.empty() ? "; see --help" : Hint));
}

static Error assign(Options &Opts, const OptionInfo &Info, StringRef Value) {
  auto Refuse = [&](const Twine &Wanted) {
    return createStringError(Info.Name + " takes " + Wanted + ", not '" +
                             Value + "'");
  };
  if (!Info.Choices.empty() && !is_contained(Info.Choices, Value))
    return Refuse("one of " + join(Info.Choices, ", "));
  auto SetSwitch = [&](auto &Field) -> Error {
    if (!is_contained<StringRef>({"true", "1", "false", "0"}, Value))
      return Refuse("true or false");
    Field = Value == "true" || Value == "1";
    return Error::success();
  };
  auto Set = makeVisitor(
      [&](unsigned &Field) -> Error {
        constexpr unsigned Most = 1024;
        if (Value.getAsInteger(10, Field) || Field > Most)
          return Refuse("a number up to " + Twine(Most));
        return Error::success();
      },
      [&](std::string &Field) -> Error {
        bool Adds = &Field == &Opts.Checks && !Field.empty();
        Field = Adds ? Field + "," + Value.str() : Value.str();
        return Error::success();
      },
      [&](std::vector<std::string> &Field) -> Error {
        Field.emplace_back(Value);
        return Error::success();
      },
      SetSwitch);
  return std::visit([&](auto Field) { return Set(Opts.*Field); }, Info.Field);
}

/// Refuses options of which one would have to be ignored.
static Error checkCombination(const Options &Opts) {
  using Given = std::pair<bool, StringRef>;
  Given Fix{Opts.Fix, "--fix"}, FixNotes{Opts.FixNotes, "--fix-notes"},
      Diff{Opts.Diff, "--diff"}, Dump{Opts.DumpIR, "--dump-ir"},
      Export{!Opts.ExportFixes.empty(), "--export-fixes"},
      Write{!Opts.WriteBaseline.empty(), "--write-baseline"},
      Baseline{!Opts.Baseline.empty(), "--baseline"},
      Format{Opts.Format != "text", "--output-format"},
      Stdin{!Opts.StdinFilename.empty(), "--stdin-filename"},
      Ignore{Opts.IgnoreNolint, "--ignore-nolint"},
      Unused{Opts.ReportUnusedNolint, "--report-unused-nolint"},
      Paths{!Opts.Paths.empty(), "a PATH"}, Lsp{Opts.Lsp, "--lsp"};
  const std::pair<Given, std::vector<Given>> Conflicts[] = {
      {Write, {Baseline, Fix, FixNotes, Diff, Export, Format, Dump}},
      {Dump, {Fix, FixNotes, Diff, Export, Format}},
      {Export, {Fix, Diff}},
      {Lsp, {Paths, Stdin, Fix, FixNotes, Diff, Export, Write, Format, Dump}},
      {Diff, {Format}},
      {Ignore, {Unused}},
      {Stdin, {Paths}}};
  for (const auto &[One, Others] : Conflicts)
    for (const Given &Other : Others)
      if (One.first && Other.first)
        return createStringError(One.second + " cannot be used with " +
                                 Other.second);
  return Error::success();
}

Expected<Options> parseOptions(ArrayRef<const char *> Arguments) {
  Options Opts;
  while (!Arguments.empty()) {
    StringRef Argument = Arguments.consume_front();
    if (Argument == "--") {
      append_range(Opts.ExtraArgs, Arguments);
      break;
    }
    if (!Argument.starts_with("-") || Argument == "-") {
      Opts.Paths.emplace_back(Argument);
      continue;
    }
    auto [Name, Value] = Argument.split('=');
    bool HasValue = Name.size() < Argument.size();
    if (Argument.size() > 2 && Argument[1] == 'j' && isDigit(Argument[2]))
      std::tie(Name, Value, HasValue) =
          std::tuple("-j", Argument.substr(2), true);
    const OptionInfo *Info = findOption(Name);
    if (!Info)
      return unknownOption(Name);
    if (!HasValue && Info->Value.empty())
      Value = "true";
    else if (!HasValue && !Arguments.empty())
      Value = Arguments.consume_front();
    if (Value.empty() && !(HasValue && Info->Name == "--checks"))
      return createStringError(Info->Name + " needs a value");
    if (Error E = assign(Opts, *Info, Value))
      return E;
  }

  if (!Opts.StdinFilename.empty())
    erase(Opts.Paths, "-");
  if (is_contained(Opts.Paths, "-"))
    return createStringError(
        "to read standard input, name it with --stdin-filename=FILE");
  if (Error E = checkCombination(Opts))
    return E;
  if (Opts.Paths.empty())
    Opts.Paths = {Opts.StdinFilename.empty() ? "." : Opts.StdinFilename};
  return Opts;
}

} // namespace cudatidy
