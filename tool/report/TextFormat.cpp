// Findings as a compiler prints its warnings, for people and their editors.

#include "report/Escape.h"
#include "report/Fixes.h"
#include "report/Formats.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// A source line as it is shown, and the columns to mark under it.
struct Snippet {
  std::string Text;
  size_t Width = 0, MarkBegin = 0, MarkEnd = 0;

  /// Begin and End are offsets in the line.
  Snippet(StringRef Line, size_t Begin, size_t End);

private:
  void append(StringRef Source);
};

Snippet::Snippet(StringRef Line, size_t Begin, size_t End) {
  // Of a long line, show the part around the mark, cut between characters.
  constexpr size_t Longest = 200, Lead = 60;
  auto Boundary = [&](size_t At) {
    for (int Step = 0; Step < 3 && At < Line.size(); ++Step)
      At += (Line[At] & 0xC0) == 0x80;
    return std::min(At, Line.size());
  };
  Begin = std::min(Begin, Line.size());
  size_t From =
      Line.size() > Longest && Begin > Lead ? Boundary(Begin - Lead) : 0;
  size_t To = Boundary(From + Longest);
  End = std::clamp(End, Begin, To);

  append(From ? "..." : "");
  append(Line.slice(From, Begin));
  MarkBegin = Width;
  append(Line.slice(Begin, End));
  MarkEnd = std::max(Width, MarkBegin + 1);
  append(Line.slice(End, To));
  append(To < Line.size() ? "..." : "");
}

void Snippet::append(StringRef Source) {
  constexpr size_t TabStop = 8;
  while (!Source.empty()) {
    Character C = takeCharacter(Source);
    std::string Shown = C.Code == '\t'
                            ? std::string(TabStop - Width % TabStop, ' ')
                            : printable(C.Bytes);
    Text += Shown;
    Width += std::max(sys::unicode::columnWidthUTF8(Shown), 0);
  }
}

unsigned gutterWidth(unsigned Line) {
  return std::max<size_t>(5, std::to_string(Line).size());
}

class TextWriter {
public:
  TextWriter(const Report &R, raw_ostream &OS) : R(R), OS(OS) {}
  void write(const Finding &F);

private:
  void writeMessage(const Location &Where, bool IsWarning, StringRef Message);
  void writeSnippet(const Location &Where);
  void writeFix(const Finding &F);
  /// Shows the lines that neighbouring replacements touch, before and after.
  void writeChange(const SourceFile &File, ArrayRef<Replacement> Group);

  const Report &R;
  raw_ostream &OS;
};

void TextWriter::writeMessage(const Location &Where, bool IsWarning,
                              StringRef Message) {
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << R.Names.shown(Where.File) << ':' << Where.Line << ':' << Where.Column
      << ": ";
  OS.changeColor(IsWarning ? raw_ostream::MAGENTA : raw_ostream::CYAN, true)
      << (IsWarning ? "warning: " : "note: ");
  OS.resetColor();
  if (IsWarning)
    OS.changeColor(raw_ostream::SAVEDCOLOR, true);
  OS << printable(Message);
  OS.resetColor() << '\n';
}

void TextWriter::writeSnippet(const Location &Where) {
  StringRef Line = R.Texts[Where.File].line(Where.Line);
  if (Line.empty() || Where.Column == 0)
    return;
  size_t End = Where.EndLine > Where.Line ? Line.rtrim().size()
                                          : std::max(Where.EndColumn, 1U) - 1;
  Snippet S(Line, Where.Column - 1, End);
  unsigned Gutter = gutterWidth(Where.Line);
  OS << format_decimal(Where.Line, Gutter) << " | " << S.Text << '\n';
  OS.indent(Gutter) << " | ";
  OS.indent(S.MarkBegin).changeColor(raw_ostream::GREEN, true)
      << '^' << std::string(S.MarkEnd - S.MarkBegin - 1, '~');
  OS.resetColor() << '\n';
}

void TextWriter::writeChange(const SourceFile &File,
                             ArrayRef<Replacement> Group) {
  unsigned First = File.lineAt(Group.front().Begin);
  unsigned Last = File.lineAt(Group.back().End);
  size_t Start = *File.offset(First, 1);
  std::set<Replacement> Local;
  for (const Replacement &Edit : Group)
    Local.insert({Edit.Begin - Start, Edit.End - Start, Edit.Text});
  StringRef Old = StringRef(File.Text).slice(Start, *File.offset(Last, 1) +
                                                        File.line(Last).size());
  SourceFile New({applyReplacements(Old, Local)});

  auto Shown = [&](StringRef Line, bool IsFirst) {
    size_t Focus = IsFirst ? Local.begin()->Begin : 0;
    return Snippet(Line, Focus, Focus).Text;
  };
  unsigned Gutter = gutterWidth(Last);
  for (unsigned Line = First; Line <= Last; ++Line) {
    (OS << format_decimal(Line, Gutter)).changeColor(raw_ostream::RED)
        << " - " << Shown(File.line(Line), Line == First);
    OS.resetColor() << '\n';
  }
  for (unsigned Line = 1; Line <= New.lineCount(); ++Line) {
    OS.indent(Gutter).changeColor(raw_ostream::GREEN)
        << " + " << Shown(New.line(Line), Line == 1);
    OS.resetColor() << '\n';
  }
}

void TextWriter::writeFix(const Finding &F) {
  const Fix &Repair = *F.Repair;
  StringRef Label = isFixable(F, false)  ? "--fix will do this: "
                    : isFixable(F, true) ? "--fix-notes will do this: "
                                         : "to fix it: ";
  Changes Plan;
  addFix(Plan, Repair, R.Texts);
  for (const auto &[Path, Replacements] : Plan) {
    const SourceFile &File = R.Texts[Path];
    size_t Begin = Replacements.begin()->Begin;
    writeMessage({Path, File.lineAt(Begin), File.columnAt(Begin)}, false,
                 Label.str() + Repair.Title);
    std::vector<Replacement> Group;
    for (const Replacement &Next : Replacements) {
      if (!Group.empty() &&
          File.lineAt(Next.Begin) > File.lineAt(Group.back().End))
        writeChange(File, std::exchange(Group, {}));
      Group.push_back(Next);
    }
    writeChange(File, Group);
  }
}

void TextWriter::write(const Finding &F) {
  writeMessage(F.Where, true, F.Message + " [" + F.Check + "]");
  writeSnippet(F.Where);
  const Location *Last = &F.Where;
  for (const Note &N : F.Notes) {
    writeMessage(N.Where, false, N.Message);
    if (N.Where != *Last && N.Where != F.Where)
      writeSnippet(N.Where);
    Last = &N.Where;
  }
  if (F.Repair)
    writeFix(F);
}

} // namespace

void writeText(const Report &R, raw_ostream &OS) {
  TextWriter Writer(R, OS);
  for (const Finding &F : R.Findings)
    Writer.write(F);
}

} // namespace cudatidy
