// The command line. One table defines the options; the parser, --help, the man
// page and the shells' completions are all made from it.

#ifndef CUDA_TIDY_DRIVER_OPTIONS_H
#define CUDA_TIDY_DRIVER_OPTIONS_H

#include "lsp/Server.h"
#include <variant>

namespace cudatidy {

struct Report;

struct Options : ServerOptions {
  std::vector<std::string> Paths;
  std::string StdinFilename;
  std::string Format = "text";
  std::string WriteBaseline, ExportFixes;
  std::string Explain, Generate;
  std::optional<bool> UseColor;
  bool Fix = false, FixNotes = false, Diff = false;
  bool ExitZero = false, Lsp = false;
  bool Quiet = false, Stats = false, DumpIR = false;
  bool ListChecks = false, Help = false, Version = false;
};

struct OptionInfo {
  /// What a shell should offer for the value.
  enum Completions : uint8_t { Nothing, File, Folder, Choice, Check };

  llvm::StringRef Group; ///< The heading that it stands under.
  llvm::StringRef Name;  ///< With its dashes.
  std::variant<bool Options::*, std::optional<bool> Options::*,
               unsigned Options::*, std::string Options::*,
               std::vector<std::string> Options::*>
      Field;
  llvm::StringRef Help;
  llvm::StringRef Value; ///< The value's name; empty for a switch.
  Completions Completion = Nothing;
  std::vector<llvm::StringRef> Choices;
};

llvm::ArrayRef<OptionInfo> allOptions();

struct OutputFormat {
  llvm::StringRef Name;
  void (*Write)(const Report &, llvm::raw_ostream &);
};

llvm::ArrayRef<OutputFormat> allFormats();

/// The arguments come without the program's name.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> Arguments);

} // namespace cudatidy

#endif
