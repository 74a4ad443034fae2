#include "driver/Status.h"
#include "checks/Checks.h"
#include "report/Escape.h"
#include "report/Fixes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace cudatidy {

static void writeLine(StringRef Level, raw_ostream::Colors Color,
                      StringRef Message, raw_ostream &OS) {
  (OS << "cuda-tidy: ").changeColor(Color, /*Bold=*/true) << Level << ": ";
  OS.resetColor() << printable(Message) << '\n';
}

void writeErrors(Error Errors, raw_ostream &OS) {
  handleAllErrors(std::move(Errors), [&](const ErrorInfoBase &E) {
    writeLine("error", raw_ostream::RED, E.message(), OS);
  });
}

void writeWarning(StringRef Message, raw_ostream &OS) {
  writeLine("warning", raw_ostream::MAGENTA, Message, OS);
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

void writeSummary(const Report &R, const Omitted &Gone, raw_ostream &OS) {
  std::set<StringRef> Files, Faulty, Incomplete;
  for (const AnalysedFile &File : R.Files)
    Files.insert(splitCell(File.Path).Path);
  size_t Safe = 0, Judged = 0;
  for (const Finding &F : R.Findings) {
    StringRef Path = splitCell(F.Where.File).Path;
    Files.insert(Path);
    Faulty.insert(Path);
    if (F.Check == IncompleteAnalysis)
      Incomplete.insert(Path);
    if (isFixable(F, true))
      ++(F.Repair->Safe ? Safe : Judged);
  }

  if (R.Findings.empty())
    OS << "No findings in ";
  else
    OS << counted(R.Findings.size(), "finding") << " in ";
  if (!Faulty.empty() && Faulty.size() < Files.size())
    OS << Faulty.size() << " of ";
  OS << counted(Files.size(), "file");
  for (auto [Count, What] : {std::pair(Incomplete.size(), "not fully analysed"),
                             {Gone.Fixed, "fixed"},
                             {Safe, "fixable with --fix"},
                             {Judged, "fixable with --fix-notes"},
                             {Gone.Suppressed, "suppressed by NOLINT"},
                             {Gone.InBaseline, "in the baseline"}})
    if (Count)
      OS << "; " << Count << ' ' << What;
  OS << ".\n";
  if (!R.Findings.empty())
    OS << "To learn more: cuda-tidy --explain " << R.Findings.front().Check
       << '\n';
}

void writeStatistics(const PipelineResult &Result, const Paths &Names,
                     raw_ostream &OS) {
  const Statistics &Stats = Result.Analysis.Stats;
  OS << "Units: " << Result.Parsed << " parsed, " << Result.FromCache
     << " from the cache\nPrograms: " << Result.Programs
     << "\nSteps: " << Stats.Steps
     << "\nCalls skipped for their cost: " << Stats.SkippedCalls << '\n';

  struct Reason {
    StringRef Text;
    const Location *First;
    size_t Count = 0;
  };
  std::vector<Reason> Reasons;
  StringMap<size_t> Index;
  size_t Known = 0;
  for (const auto &[Where, Text] : Stats.Arguments) {
    if (Text.empty()) {
      ++Known;
      continue;
    }
    auto [Entry, IsNew] = Index.try_emplace(Text, Reasons.size());
    if (IsNew)
      Reasons.push_back({Text, &Where});
    ++Reasons[Entry->second].Count;
  }
  OS << "Pointer arguments of copies, frees and launches whose space is known: "
     << Known << " of " << Stats.Arguments.size();
  if (!Stats.Arguments.empty())
    OS << format(" (%.1f%%)", 100.0 * Known / Stats.Arguments.size());
  OS << '\n';

  if (!Reasons.empty())
    OS << "Commonest reasons for the rest, each with an example:\n";
  stable_sort(Reasons, [](const Reason &A, const Reason &B) {
    return A.Count > B.Count;
  });
  for (const Reason &R : ArrayRef(Reasons).take_front(10))
    OS << format_decimal(R.Count, 7) << "  " << printable(R.Text) << " ("
       << Names.shown(R.First->File) << ':' << R.First->Line << ")\n";
}

ProgressLine::~ProgressLine() {
  if (Width)
    (OS << '\r').indent(Width) << '\r';
}

void ProgressLine::update(size_t Done, size_t Total) {
  std::scoped_lock Lock(Drawing);
  if (Clock::now() < Due)
    return;
  Due = Clock::now() + Interval;
  std::string Text =
      ("Analysing: " + Twine(Done) + " of " + Twine(Total)).str();
  Width = std::max(Width, Text.size());
  Text.resize(Width, ' ');
  OS << '\r' + Text;
}

} // namespace cudatidy
