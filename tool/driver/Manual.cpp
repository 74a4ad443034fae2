#include "driver/Manual.h"
#include "checks/Checks.h"
#include "driver/Options.h"
#include "project/Config.h"
#include "report/Formats.h"
#include "report/Pages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace cudatidy {

constexpr StringLiteral Purpose =
    "find misuse of host and device memory in CUDA programs";
constexpr StringLiteral Synopsis = "[options] [PATH...] [-- compiler flags]";
constexpr StringLiteral Description =
    "cuda-tidy tracks which pointers in a CUDA program hold host memory and "
    "which hold device memory, and reports misuse. It needs no GPU and no "
    "build. A PATH is a source file, a notebook or a folder; the default is "
    "the current folder.";
constexpr StringLiteral ExitStatus =
    "The exit status is 0 if there are no findings, 1 if there are, and 2 if "
    "cuda-tidy could not do its job.";

static std::vector<StringRef> checkNames() {
  std::vector<StringRef> Names;
  for (const CheckInfo &Check : allChecks())
    Names.push_back(Check.Name);
  return Names;
}

static bool isShort(const OptionInfo &Info) { return Info.Name.size() == 2; }

static std::string usage(const OptionInfo &Info) {
  if (Info.Value.empty())
    return Info.Name.str();
  return (Info.Name + (isShort(Info) ? " " : "=") + Info.Value).str();
}

static std::string fullHelp(const OptionInfo &Info) {
  if (Info.Choices.empty())
    return Info.Help.str();
  return Info.Help.str() + " (" + join(Info.Choices, ", ") + ")";
}

/// The words that a shell should offer as the value.
static std::string words(const OptionInfo &Info) {
  return join(
      Info.Completion == OptionInfo::Check ? checkNames() : Info.Choices, " ");
}

/// Puts a backslash in front of each of the Special characters.
static std::string escape(StringRef Text, StringRef Special) {
  std::string Result;
  for (char C : Text)
    Result += (Special.contains(C) ? "\\" : std::string()) + C;
  return Result;
}

/// The stream stands at column Indent already.
static void writeWrapped(raw_ostream &OS, StringRef Text, size_t Indent) {
  size_t Column = Indent;
  for (StringRef Word : split(Text, ' ')) {
    if (Column > Indent && Column + 1 + Word.size() > 79) {
      (OS << '\n').indent(Indent);
      Column = Indent;
    }
    OS.indent(Column > Indent) << Word;
    Column += (Column > Indent) + Word.size();
  }
  OS << '\n';
}

void writeHelp(raw_ostream &OS) {
  constexpr unsigned Width = 24;
  OS << "Usage: cuda-tidy " << Synopsis << "\n\n";
  writeWrapped(OS, Description, 0);
  StringRef Group;
  for (const OptionInfo &Info : allOptions()) {
    if (std::exchange(Group, Info.Group) != Info.Group)
      OS << '\n' << Group << ":\n";
    OS << "  " << left_justify(usage(Info), Width);
    writeWrapped(OS, fullHelp(Info), Width + 2);
  }
  writeWrapped(OS << '\n', ExitStatus, 0);
}

static void writeManPage(raw_ostream &OS) {
  auto Roff = [](StringRef Text) {
    return "\\&" + escape(escape(Text, "\\"), "-") + "\n";
  };
  OS << ".TH CUDA-TIDY 1 \"\" \"cuda-tidy " << version() << "\"\n"
     << ".SH NAME\ncuda-tidy \\- " << Purpose << "\n"
     << ".SH SYNOPSIS\n.B cuda-tidy\n"
     << Roff(Synopsis) << ".SH DESCRIPTION\n"
     << Roff(Description) << ".SH OPTIONS\n";
  StringRef Group;
  for (const OptionInfo &Info : allOptions()) {
    if (std::exchange(Group, Info.Group) != Info.Group)
      OS << ".SS " << Group << '\n';
    OS << ".TP\n.B " << Roff(usage(Info)) << Roff(fullHelp(Info) + ".");
  }
  OS << ".SH CHECKS\n";
  for (const CheckInfo &Check : allChecks()) {
    std::string Summary = checkSummary(Check.Name);
    erase(Summary, '`');
    OS << ".TP\n.B " << Roff(Check.Name)
       << Roff(Summary + (Check.OnByDefault ? "" : " Off by default."));
  }
  OS << ".SH FILES\n.TP\n.I " << Roff(".cuda-tidy")
     << "Settings in YAML, looked for upward from each source file.\n"
     << ".SH EXIT STATUS\n"
     << Roff(ExitStatus) << ".SH SEE ALSO\n.BR clang-tidy (1)\n";
}

static void writeBash(raw_ostream &OS) {
  // Bash splits "--option=value" into three words.
  OS << R"sh(# shellcheck shell=bash
_cuda_tidy() {
  local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  local offer=(-f)
  case $option in
)sh";
  std::string Names;
  for (const OptionInfo &Info : allOptions()) {
    Names += Info.Name.str() + " ";
    if (!Info.Value.empty())
      OS << "    " << Info.Name << ") offer=("
         << (Info.Completion == OptionInfo::File ? "-f"
             : Info.Completion == OptionInfo::Folder
                 ? "-d"
                 : "-W '" + words(Info) + "'")
         << ") ;;\n";
  }
  OS << "    *) [[ $word == -* ]] && offer=(-W '" << Names << R"sh(') ;;
  esac
  mapfile -t COMPREPLY < <(compgen "${offer[@]}" -- "$word")
}
complete -o filenames -F _cuda_tidy cuda-tidy
)sh";
}

static void writeZsh(raw_ostream &OS) {
  OS << "#compdef cuda-tidy\n_arguments -S \\\n";
  for (const OptionInfo &Info : allOptions()) {
    bool Valued = !Info.Value.empty();
    OS << "  \"*" << Info.Name
       << (!Valued         ? ""
           : isShort(Info) ? "+"
                           : "=")
       << '[' << escape(Info.Help, "[]:\"$`\\") << ']';
    if (Valued)
      OS << ':' << Info.Value << ':'
         << (Info.Completion == OptionInfo::File     ? "_files"
             : Info.Completion == OptionInfo::Folder ? "_files -/"
                                                     : "(" + words(Info) + ")");
    OS << "\" \\\n";
  }
  OS << "  '*:PATH:_files'\n";
}

static void writeFish(raw_ostream &OS) {
  for (const OptionInfo &Info : allOptions()) {
    OS << "complete -c cuda-tidy " << (isShort(Info) ? "-s " : "-l ")
       << Info.Name.ltrim('-') << " -d '" << escape(Info.Help, "'\\") << "'";
    if (Info.Completion == OptionInfo::File)
      OS << " -r";
    else if (Info.Completion == OptionInfo::Folder)
      OS << " -x -a '(__fish_complete_directories)'";
    else if (!Info.Value.empty())
      OS << " -x -a '" << words(Info) << "'";
    OS << '\n';
  }
}

void writeGenerated(StringRef What, raw_ostream &OS) {
  (What == "man"    ? writeManPage
   : What == "bash" ? writeBash
   : What == "zsh"  ? writeZsh
                    : writeFish)(OS);
}

Error explain(StringRef Check, raw_ostream &OS) {
  std::string Name = Check.trim("[]").lower();
  if (checkPage(Name).empty() && !Name.starts_with("cuda-"))
    Name = "cuda-" + Name;
  StringRef Page = checkPage(Name);
  if (Page.empty()) {
    std::string Hint = project::suggestion(Name, checkNames());
    return createStringError("unknown check '" + Check + "'" +
                             (Hint.empty() ? "; see --list-checks" : Hint));
  }
  bool InCode = false;
  for (StringRef Line : split(Page.rtrim(), '\n')) {
    bool Fence = Line.starts_with("```");
    InCode ^= Fence;
    if (!OS.colors_enabled()) {
      OS << Line << '\n';
    } else if (!Fence) {
      if (InCode)
        OS.indent(4).changeColor(raw_ostream::CYAN);
      else if (Line.starts_with("#"))
        OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
      OS << (!InCode && Line.starts_with("#") ? Line.ltrim("# ") : Line);
      OS.resetColor() << '\n';
    }
  }
  return Error::success();
}

} // namespace cudatidy
