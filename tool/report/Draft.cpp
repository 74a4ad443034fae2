#include "report/Draft.h"
#include "report/Escape.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cudatidy {

/// The first line with its break. To `patch`, only "\n" ends a line.
static StringRef firstLine(StringRef Text) {
  return Text.take_front(Text.split('\n').first.size() + 1);
}

Draft::Draft(SourceText Source) : Original(Source), Current(std::move(Source)) {
  for (size_t At = 0; At < Original.Text.size(); At += Kept.back().Size)
    Kept.push_back(
        {At, At, firstLine(StringRef(Original.Text).substr(At)).size()});
}

void Draft::apply(const std::set<Replacement> &Replacements) {
  Current = SourceFile(
      {applyReplacements(Current.Text, Replacements), Current.Encoding});
  StringRef Text = Current.Text;

  // Where an offset has moved to, for offsets that only increase.
  auto Next = Replacements.begin();
  size_t Shift = 0;
  auto Moved = [&](size_t Offset) {
    for (; Next != Replacements.end() && Next->End <= Offset; ++Next)
      Shift += Next->Text.size() - (Next->End - Next->Begin);
    return Offset + Shift;
  };
  // New lines may have come before a line's text or after it, so the line is
  // looked for both where its start went and where its end did.
  std::vector<KeptLine> StillKept;
  size_t Free = 0;
  for (const KeptLine &Line : Kept) {
    StringRef Wanted = StringRef(Original.Text).substr(Line.Old, Line.Size);
    size_t ByStart = Moved(Line.New);
    size_t ByEnd = Moved(Line.New + Line.Size - 1) + 1 - Line.Size;
    for (size_t At : {ByStart, ByEnd}) {
      if (At < Free || At >= Text.size() || (At && Text[At - 1] != '\n') ||
          firstLine(Text.substr(At)) != Wanted)
        continue;
      StillKept.push_back({Line.Old, At, Line.Size});
      Free = At + Line.Size;
      break;
    }
  }
  Kept = std::move(StillKept);
}

/// A file name as git writes it in a diff's header.
static std::string diffName(StringRef Side, StringRef Name) {
  std::string Plain = (Side + Name.ltrim('/')).str();
  if (printable(Plain) == Plain &&
      Name.find_first_of("\"\\") == StringRef::npos)
    return Name.contains(' ') ? Plain + "\t" : Plain;
  std::string Quoted;
  raw_string_ostream(Quoted).write('"').write_escaped(Plain).write('"');
  return Quoted;
}

namespace {
struct DiffLine {
  char Sign;
  StringRef Text;
};
} // namespace

/// Writes lines, of which Old and New come before in the two files, as a hunk.
static void writeHunk(raw_ostream &OS, ArrayRef<DiffLine> Lines, size_t Old,
                      size_t New) {
  auto Range = [&](size_t Before, char Other) {
    size_t Count =
        count_if(Lines, [&](const DiffLine &L) { return L.Sign != Other; });
    return std::to_string(Before + (Count > 0)) + "," + std::to_string(Count);
  };
  OS << "@@ -" << Range(Old, '+') << " +" << Range(New, '-') << " @@\n";
  for (const DiffLine &Line : Lines) {
    OS << Line.Sign << Line.Text;
    if (!Line.Text.ends_with("\n"))
      OS << "\n\\ No newline at end of file\n";
  }
}

std::string Draft::diff(StringRef Name) const {
  // To `patch`, a byte order mark is part of the first line.
  std::string Mark =
      Original.Encoding == SourceText::Utf8Bom ? "\xEF\xBB\xBF" : "";
  std::string OldText = Mark + Original.Text, NewText = Mark + Current.Text;
  std::vector<DiffLine> Lines;
  auto Add = [&](char Sign, StringRef Text) {
    for (; !Text.empty(); Text = Text.substr(Lines.back().Text.size()))
      Lines.push_back({Sign, firstLine(Text)});
  };
  size_t OldDone = 0, NewDone = 0;
  for (const KeptLine &Line : Kept) {
    if (!Mark.empty() && (Line.Old == 0) != (Line.New == 0))
      continue;
    size_t Skip = Line.Old ? Mark.size() : 0;
    Add('-', StringRef(OldText).slice(OldDone, Line.Old + Skip));
    Add('+', StringRef(NewText).slice(NewDone, Line.New + Skip));
    OldDone = Line.Old + Mark.size() + Line.Size;
    NewDone = Line.New + Mark.size() + Line.Size;
    Add(' ', StringRef(OldText).slice(Line.Old + Skip, OldDone));
  }
  Add('-', StringRef(OldText).substr(OldDone));
  Add('+', StringRef(NewText).substr(NewDone));

  constexpr size_t Context = 3;
  std::vector<bool> Shown(Lines.size());
  for (size_t I = 0; I < Lines.size(); ++I)
    if (Lines[I].Sign != ' ')
      std::fill(Shown.begin() + (I - std::min(I, Context)),
                Shown.begin() + std::min(Lines.size(), I + Context + 1), true);

  std::string Result;
  raw_string_ostream OS(Result);
  OS << "--- " << diffName("a/", Name) << "\n+++ " << diffName("b/", Name)
     << "\n";
  for (size_t I = 0, Old = 0, New = 0; I < Lines.size(); ++I) {
    if (Shown[I] && (I == 0 || !Shown[I - 1])) {
      size_t End =
          std::find(Shown.begin() + I, Shown.end(), false) - Shown.begin();
      writeHunk(OS, ArrayRef(Lines).slice(I, End - I), Old, New);
    }
    Old += Lines[I].Sign != '+';
    New += Lines[I].Sign != '-';
  }
  return Result;
}

Expected<PendingWrite> Draft::prepareWrite(StringRef Path) const {
  auto Refuse = [&](const Twine &Why) {
    return createStringError("'" + Path + "' was not fixed: " + Why);
  };
  Expected<std::string> Bytes = encodeSource(Current);
  if (!Bytes)
    return Refuse(toString(Bytes.takeError()));
  Expected<PendingWrite> Write = PendingWrite::prepare(Path, *Bytes);
  if (!Write)
    return Write;
  // This comes last, to leave the least time before the rename.
  Expected<SourceText> OnDisk = readSource(Path);
  if (!OnDisk)
    return Refuse(toString(OnDisk.takeError()));
  if (OnDisk->Text != Original.Text || OnDisk->Encoding != Original.Encoding)
    return Refuse("it changed during the analysis");
  return Write;
}

} // namespace cudatidy
