// Findings as GitHub Actions' workflow commands, which become annotations.

#include "report/Escape.h"
#include "report/Formats.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cudatidy {

/// Escapes what the runner would take for the end of a value, and AlsoEscape.
static std::string escaped(StringRef Text, StringRef AlsoEscape = "") {
  std::string Result;
  for (char C : printable(Text, "\r\n")) {
    if (StringRef("%\r\n").contains(C) || AlsoEscape.contains(C))
      Result += percentEncoded(StringRef(&C, 1));
    else
      Result += C;
  }
  return Result;
}

void writeGithub(const Report &R, raw_ostream &OS) {
  auto Describe = [&](const Location &Where, StringRef Message) {
    auto [InFile, Prefix] = placeInFile(Where);
    std::string Line = Prefix.empty() ? ":" + std::to_string(Where.Line) : "";
    return printable(
        (R.Names.inRepository(Where.File) + Line + ": " + Prefix + Message)
            .str());
  };
  for (const Finding &F : R.Findings) {
    Location Where = placeInFile(F.Where).Where;
    OS << "::warning file=" << escaped(R.Names.inRepository(Where.File), ":,")
       << ",line=" << Where.Line;
    // GitHub takes columns only for an annotation on one line.
    const SourceFile &File = R.Texts[Where.File];
    if (Where.EndLine > Where.Line)
      OS << ",endLine=" << Where.EndLine;
    else if (Where.EndLine == Where.Line)
      OS << ",col=" << File.utf16Column(Where.Line, Where.Column)
         << ",endColumn=" << File.utf16Column(Where.Line, Where.EndColumn);
    // The job's log shows the message alone, so it names the place too.
    std::string Message = Describe(F.Where, F.Message + " [" + F.Check + "]");
    for (const Note &N : F.Notes)
      Message += "\n" + Describe(N.Where, "note: " + N.Message);
    OS << ",title=" << escaped(F.Check, ":,") << "::" << escaped(Message)
       << '\n';
  }
}

} // namespace cudatidy
