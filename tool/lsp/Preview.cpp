#include "lsp/Preview.h"
#include "project/Paths.h"

using namespace llvm;

namespace cudatidy::server {

/// These take about as long as parsing a file.
static constexpr uint64_t QuickSteps = 50'000;
/// An edit of a header may have every unit parsed again.
static constexpr size_t QuickUnits = 8;

std::optional<EditedFile> needingPreview(Snapshot &Whole, const Documents &Now,
                                         const std::string &Path) {
  auto Old = Whole.Open.find(Path);
  auto New = Now.find(Path);
  if (Old == Whole.Open.end() || New == Now.end() || Old->second == New->second)
    return std::nullopt;
  bool IsHeader = !project::isSource(project::fileType(Path));
  if ((Whole.Steps > QuickSteps && Whole.Units > 1) ||
      (IsHeader && Whole.Units > QuickUnits))
    return EditedFile{Path, Whole.Open, Now, Whole.Findings[Path]};
  return std::nullopt;
}

/// Moves findings from a file's old text to its new. Those from the first
/// changed line to the last are dropped.
static std::vector<Finding> moved(std::vector<Finding> Findings, StringRef Path,
                                  const SourceFile &Old,
                                  const SourceFile &New) {
  unsigned First = 1, OldLast = Old.lineCount(), NewLast = New.lineCount();
  auto AreSame = [&](unsigned OldLine, unsigned NewLine) {
    return First <= std::min(OldLast, NewLast) &&
           Old.line(OldLine) == New.line(NewLine);
  };
  while (AreSame(First, First))
    ++First;
  for (; AreSame(OldLast, NewLast); --NewLast)
    --OldLast;
  auto IsChanged = [&](const auto &Item) {
    const Location &Where = Item.Where;
    return Where.File == Path && Where.EndLine >= First &&
           Where.Line <= OldLast;
  };
  auto Move = [&](Location &Where) {
    if (Where.File == Path && Where.Line > OldLast)
      for (unsigned *Line : {&Where.Line, &Where.EndLine})
        *Line = *Line - OldLast + NewLast;
  };
  erase_if(Findings, IsChanged);
  for (Finding &F : Findings) {
    erase_if(F.Notes, IsChanged);
    Move(F.Where);
    for (Note &N : F.Notes)
      Move(N.Where);
  }
  return Findings;
}

/// Whole and Base are from before the edit: with the program, and without it.
static std::vector<Finding> merge(ArrayRef<Finding> Whole,
                                  ArrayRef<Finding> Base,
                                  ArrayRef<Finding> Alone) {
  auto Has = [](ArrayRef<Finding> List, const Finding &F) {
    return any_of(List, [&](const Finding &Other) {
      return Other.Where == F.Where && Other.Check == F.Check;
    });
  };
  std::vector<Finding> Merged;
  for (const Finding &F : Whole)
    if (Has(Alone, F) || !Has(Base, F))
      Merged.push_back(F);
  for (const Finding &F : Alone)
    if (!Has(Whole, F) && !Has(Base, F))
      Merged.push_back(F);
  stable_sort(Merged, [](auto &A, auto &B) { return A.Where < B.Where; });
  return Merged;
}

std::optional<Snapshot> Previewer::preview(const EditedFile &File,
                                           const std::atomic<bool> &Cancelled) {
  const std::string &Path = File.Path;
  auto Analyse = [&](const Documents &Open,
                     Result &Into) -> std::optional<Snapshot> {
    Snapshot S = takeSnapshot(Analyser, Options, Open, Cancelled, Path);
    if (Cancelled || !S.Failures.empty())
      return std::nullopt;
    Into = {Open.at(Path), S.Findings[Path]};
    return S;
  };
  if (Last.Doc == File.Now.at(Path))
    return std::nullopt;
  if (Last.Doc == File.Then.at(Path))
    Base = Last;
  if (Base.Doc != File.Then.at(Path) && !Analyse(File.Then, Base))
    return std::nullopt;
  std::optional<Snapshot> S = Analyse(File.Now, Last);
  if (!S)
    return std::nullopt;
  SourceFile Old(cantFail(decodeSource(Base.Doc->Text)));
  const SourceFile &New = S->Texts[Path];
  S->Findings[Path] =
      merge(moved(File.Findings, Path, Old, New),
            moved(Base.Findings, Path, Old, New), Last.Findings);
  return S;
}

} // namespace cudatidy::server
