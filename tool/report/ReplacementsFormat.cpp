// Findings and fixes in the YAML of clang-tidy's --export-fixes. Clang's own
// traits for it come with the AST headers, so the few keys are written here.

#include "report/Escape.h"
#include "report/Fixes.h"
#include "report/Formats.h"
#include "llvm/Support/YAMLParser.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cudatidy {

static std::string quoted(StringRef Text) {
  return '"' + yaml::escape(Text, /*EscapePrintable=*/false) + '"';
}

/// YAML holds only Unicode, and clang-apply-replacements reads no UTF-16.
static bool canExport(const Edit &E, Sources &Texts) {
  SourceText::Encodings Encoding = Texts[E.Where.File].Encoding;
  return (Encoding == SourceText::Plain || Encoding == SourceText::Utf8Bom) &&
         validUtf8(E.Text) == E.Text && validUtf8(E.Where.File) == E.Where.File;
}

/// Writes the keys of a message, all but the first indented by six.
static void writeMessage(raw_ostream &OS, Sources &Texts, const Note &N,
                         const Changes &Edits) {
  auto [Where, Prefix] = placeInFile(N.Where);
  const SourceFile &File = Texts[Where.File];
  OS << "Message: " << quoted(validUtf8(Prefix + N.Message))
     << "\n      FilePath: " << quoted(validUtf8(Where.File))
     << "\n      FileOffset: "
     << File.diskOffset(File.offset(Where.Line, Where.Column).value_or(0))
     << "\n      Replacements:";
  if (all_of(Edits, [](const auto &InFile) { return InFile.second.empty(); }))
    OS << " []";
  for (const auto &[Path, Replacements] : Edits)
    for (const Replacement &R : Replacements)
      OS << "\n        - FilePath: " << quoted(Path)
         << "\n          Offset: " << Texts[Path].diskOffset(R.Begin)
         << "\n          Length: " << R.End - R.Begin
         << "\n          ReplacementText: " << quoted(R.Text);
  OS << '\n';
}

void writeReplacements(const Report &R, bool Judgement, raw_ostream &OS) {
  OS << "---\nMainSourceFile: \"\"\nDiagnostics:"
     << (R.Findings.empty() ? " []\n" : "\n");
  Changes Plan;
  for (const Finding &F : R.Findings) {
    Changes Edits;
    if (isFixable(F, Judgement) && all_of(F.Repair->Edits, [&](const Edit &E) {
          return canExport(E, R.Texts);
        }))
      Edits = addFix(Plan, *F.Repair, R.Texts).value_or(Changes());
    OS << "  - DiagnosticName: " << F.Check
       << "\n    DiagnosticMessage:\n      ";
    writeMessage(OS, R.Texts, {F.Where, F.Message}, Edits);
    if (!F.Notes.empty())
      OS << "    Notes:\n";
    for (const Note &N : F.Notes)
      writeMessage(OS << "    - ", R.Texts, N, {});
    OS << "    Level: Warning\n";
  }
  OS << "...\n";
}

} // namespace cudatidy
