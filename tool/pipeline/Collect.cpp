#include "pipeline/Collect.h"
#include "checks/Checks.h"
#include "pipeline/Archive.h"
#include "project/Paths.h"

using namespace llvm;

namespace cudatidy::pipeline {

namespace {

class Collector {
public:
  Collector(project::Files &Disk, project::Configs &Settings,
            const project::Plan &Plan, PipelineResult &Into)
      : Disk(Disk), Settings(Settings), Plan(Plan), Into(Into) {}

  void addFiles(ArrayRef<Member> Members);
  void addGap(const Member &M, const ir::Gap &Gap);
  void addProgram(const Program &P, bool ReportCaused);
  void finish();

private:
  void addFile(StringRef Path);
  bool isReported(const Location &Where) const {
    return Reported.contains(Where.File);
  }
  template <typename T> T placed(T Value) {
    forEachLocation(Value, [&](Location &Where) { place(Where); });
    return Value;
  }
  void place(Location &Where);
  bool isOn(const Finding &F);

  project::Files &Disk;
  project::Configs &Settings;
  const project::Plan &Plan;
  PipelineResult &Into;
  /// The files to report on, each with the name that it goes by.
  StringMap<StringRef> Reported;
  std::map<std::pair<uint64_t, uint64_t>, StringRef> ByIdentity;
  /// Which program first reported each check at each place.
  std::map<std::pair<Location, std::string>, const Program *> Reporter;
  std::vector<Finding> Findings;
};

} // namespace

void Collector::addFile(StringRef Path) {
  if (Reported.contains(Path) || Settings.isExcluded(Path, /*IsFolder=*/false))
    return;
  auto &Entry = *Reported.try_emplace(Path).first;
  Entry.second = Entry.first();
  // Through links, one header may have several names.
  if (Disk.isFile(Path))
    Entry.second =
        ByIdentity.try_emplace(Disk.status(Path).Identity, Entry.second)
            .first->second;
}

/// Whether the build says that a header is a library's, and not the project's.
static bool isThirdParty(const Member &M, StringRef Path) {
  return any_of(M.Job.Request.Flags, [&](StringRef Flag) {
    return Flag.consume_front("-isystem") && project::isWithin(Path, Flag);
  });
}

/// A file that was asked for brings the headers that it includes.
void Collector::addFiles(ArrayRef<Member> Members) {
  for (const Member &M : Members)
    if (const std::string &Path = M.Job.Request.File; Plan.isRequested(Path))
      Reported[Path] = Path;
  for (const Member &M : Members)
    for (StringRef Path : filesRead(*M.Unit))
      if (Plan.isRequested(Path) ||
          (Plan.isRequested(M.Job.Request.File) && !isThirdParty(M, Path)))
        addFile(Path);
}

void Collector::place(Location &Where) {
  if (auto Found = Reported.find(Where.File); Found != Reported.end())
    Where.File = Found->second;
  Plan.Books.locate(Where);
}

static Finding incomplete(const Location &Where, StringRef Cause,
                          StringRef Cure) {
  Finding F{Where, IncompleteAnalysis.str(), Cause.str()};
  if (!Cure.empty())
    F.Notes.push_back({Where, Cure.str()});
  return F;
}

void Collector::addGap(const Member &M, const ir::Gap &Gap) {
  Location Where{M.Unit->IR->Files[Gap.File], Gap.Line, Gap.Column, Gap.Line,
                 Gap.Column};
  Finding F = incomplete(Where, Gap.Cause, Gap.Cure);
  if (!isReported(Where))
    F.Where = {M.Job.Request.File, 1, 1, 1, 1};
  if (isReported(F.Where))
    Findings.push_back(placed(std::move(F)));
}

void Collector::addProgram(const Program &P, bool ReportCaused) {
  if (!P.Result) {
    for (const Member *M : P.Members)
      addGap(*M, *P.Incomplete);
    return;
  }
  for (const Finding &Raw : P.Result->Findings) {
    bool Caused =
        ReportCaused &&
        any_of(Raw.Notes, [&](const Note &N) { return isReported(N.Where); }) &&
        !Settings.isExcluded(Raw.Where.File, /*IsFolder=*/false);
    if (!Caused && !isReported(Raw.Where))
      continue;
    Finding F = placed(Raw);
    // Programs that share a header may each word its fault in their own names.
    if (Reporter.try_emplace({F.Where, F.Check}, &P).first->second == &P)
      Findings.push_back(std::move(F));
  }
  for (const PointerDescription &Pointer : P.Result->Pointers)
    if (isReported(Pointer.Where))
      Into.Analysis.Pointers.push_back(placed(Pointer));
  Statistics Stats = P.Result->Stats;
  std::erase_if(Stats.Arguments,
                [&](const auto &Entry) { return !isReported(Entry.first); });
  Into.Analysis.Stats.add(placed(std::move(Stats)));
}

bool Collector::isOn(const Finding &F) {
  return Settings.forFolder(project::parent(F.Where.File))
      .Checks.contains(F.Check);
}

void Collector::finish() {
  for (const project::Obstacle &O : Plan.Obstacles)
    Findings.push_back(incomplete({O.Path, 1, 1, 1, 1}, O.Cause, O.Cure));
  auto Key = [&](const Finding &F) {
    // The tenth cell comes after the ninth.
    StringRef File = F.Where.File;
    StringRef Whole =
        Plan.Books.Cells.contains(F.Where.File) ? File.rsplit('#').first : File;
    return std::tuple_cat(std::tuple(Whole, File.size()),
                          std::tie(F.Where, F.Check, F.Message, F.Notes));
  };
  sort(Findings, [&](auto &A, auto &B) { return Key(A) < Key(B); });
  std::vector<Finding> &Kept = Into.Analysis.Findings;
  StringSet<> Incomplete;
  size_t Unreported = 0;
  for (Finding &F : Findings) {
    bool IsGap = F.Check == IncompleteAnalysis;
    if (IsGap ? !Incomplete.insert(F.Where.File).second
              : !Kept.empty() && Kept.back().Where == F.Where &&
                    Kept.back().Check == F.Check &&
                    Kept.back().Message == F.Message)
      continue;
    if (isOn(F))
      Kept.push_back(std::move(F));
    else
      Unreported += IsGap;
  }
  if (Unreported > 0)
    Into.Warnings.push_back(
        (Twine(Unreported) + (Unreported == 1 ? " file was" : " files were") +
         " not fully analysed; turn on " + IncompleteAnalysis + " to see why")
            .str());

  std::set<std::string> Names;
  for (const auto &[Path, Name] : Reported)
    if (Plan.Books.wrote(Path))
      for (std::string &Cell : Plan.Books.cellsOf(Path))
        Names.insert(std::move(Cell));
    else
      Names.emplace(Name);
  for (const std::string &Name : Names) {
    const auto &Checks = Settings.forFolder(project::parent(Name)).Checks;
    Into.Files.push_back({Name, {Checks.begin(), Checks.end()}});
  }
  Into.Cells = Plan.Books.Cells;
}

void collect(project::Files &Disk, project::Configs &Settings,
             const project::Plan &Plan, ArrayRef<Member> Members,
             ArrayRef<Program> Programs, bool ReportCaused,
             PipelineResult &Into) {
  Collector C(Disk, Settings, Plan, Into);
  C.addFiles(Members);
  for (const Member &M : Members)
    if (const std::optional<ir::Gap> &Gap = M.Unit->IR->Incomplete)
      C.addGap(M, *Gap);
  for (const Program &P : Programs)
    C.addProgram(P, ReportCaused);
  C.finish();
}

} // namespace cudatidy::pipeline
