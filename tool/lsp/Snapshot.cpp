#include "lsp/Snapshot.h"
#include "pipeline/Archive.h"
#include "project/Outline.h"
#include "project/Paths.h"
#include "project/Toolkit.h"
#include "report/Baseline.h"
#include "report/Suppression.h"

using namespace llvm;

namespace cudatidy::server {

lsp::Range Snapshot::range(const Location &Where) {
  const SourceFile &File = Texts[Where.File];
  // Editors hide a byte order mark, but one that sends it also counts it.
  bool Marked =
      File.Encoding == SourceText::Utf8Bom && Open.contains(Where.File);
  auto Convert = [&](unsigned Line, unsigned Column) {
    Line = std::max(Line, 1U);
    return lsp::Position(Line - 1, File.utf16Column(Line, Column) - 1 +
                                       (Marked && Line == 1));
  };
  lsp::Position Start = Convert(Where.Line, Where.Column);
  return {Start, std::max(Start, Convert(Where.EndLine, Where.EndColumn))};
}

StringRef Snapshot::spelling(const Location &Where) {
  if (Where.Line != Where.EndLine)
    return {};
  return Texts[Where.File]
      .line(Where.Line)
      .slice(Where.Column - 1, Where.EndColumn - 1);
}

/// An editor may hand over any file, and a notebook comes as its JSON.
static bool isCode(StringRef Path, const std::string &Text) {
  project::FileType Type = project::fileType(Path);
  return Type == project::FileType::Other ? project::outline(Text).CudaCode
                                          : Type != project::FileType::Notebook;
}

/// Programs that share a file each describe its pointers. What they disagree
/// about is not shown.
static void reconcile(std::vector<PointerDescription> &Pointers) {
  auto Key = [](const PointerDescription &P) {
    return std::tie(P.Where, P.Kind);
  };
  sort(Pointers, [&](auto &A, auto &B) { return Key(A) < Key(B); });
  std::vector<PointerDescription> Agreed;
  for (PointerDescription &P : Pointers)
    if (Agreed.empty() || Key(Agreed.back()) != Key(P))
      Agreed.push_back(std::move(P));
    else
      Agreed.back().agreeWith(P);
  erase_if(Agreed, [](const auto &P) { return P.Space.empty(); });
  Pointers = std::move(Agreed);
}

namespace {

struct Taker {
  Pipeline &Analyser;
  const ServerOptions &Options;
  PipelineRequest Request;
  Snapshot &Into;
  StringMap<std::string> Canonical;

  void canonicalise(Location &Where) {
    auto [Entry, New] = Canonical.try_emplace(Where.File);
    if (New)
      Entry->second = canonicalPath(Where.File);
    Where.File = Entry->second;
  }
  Error hide(std::vector<Finding> &Findings, ArrayRef<AnalysedFile> Files);
  Error analyse(std::vector<std::string> Paths);
};

} // namespace

Error Taker::hide(std::vector<Finding> &Findings,
                  ArrayRef<AnalysedFile> Files) {
  if (!Options.IgnoreNolint)
    suppress(Findings, Into.Texts,
             Options.ReportUnusedNolint ? Files : ArrayRef<AnalysedFile>());
  if (Options.Baseline.empty())
    return Error::success();
  Expected<Baseline> Accepted =
      Baseline::read(Options.Baseline, Paths::of(Request.Paths));
  if (!Accepted)
    return Accepted.takeError();
  Accepted->hide(Findings, Into.Texts);
  return Error::success();
}

Error Taker::analyse(std::vector<std::string> Paths) {
  Request.Paths = std::move(Paths);
  Expected<PipelineResult> Result = Analyser.run(Request);
  if (!Result)
    return Result.takeError();
  std::vector<Finding> &Findings = Result->Analysis.Findings;
  pipeline::forEachLocation(Findings, [&](Location &L) { canonicalise(L); });
  if (Error Failure = hide(Findings, Result->Files))
    return Failure;

  for (Finding &F : Findings) {
    std::vector<Finding> &InFile = Into.Findings[F.Where.File];
    if (none_of(InFile, [&](const Finding &Other) {
          return Other.Where == F.Where && Other.Message == F.Message;
        }))
      InFile.push_back(std::move(F));
  }
  for (PointerDescription &P : Result->Analysis.Pointers) {
    canonicalise(P.Where);
    if (P.Allocation)
      canonicalise(*P.Allocation);
    if (Into.Open.contains(P.Where.File))
      Into.Pointers[P.Where.File].push_back(std::move(P));
  }
  Into.Steps += Result->Analysis.Stats.Steps;
  Into.Units += Result->Parsed + Result->FromCache;
  Into.Warnings.insert(Result->Warnings.begin(), Result->Warnings.end());
  return Error::success();
}

Snapshot takeSnapshot(Pipeline &Analyser, const ServerOptions &Options,
                      Documents Open, const std::atomic<bool> &Cancelled,
                      StringRef Alone) {
  Snapshot Result{std::move(Open)};
  Taker T{Analyser,
          Options,
          {.DescribePointers = true,
           .Cancelled = &Cancelled,
           .ReportCaused = true,
           .Alone = !Alone.empty()},
          Result};
  project::Files Disk;
  std::string Toolkit =
      expectedToOptional(findToolkit(Disk, Options.CudaPath)).value_or("");
  std::vector<std::string> Paths;
  for (const auto &[Path, Doc] : Result.Open) {
    Result.Texts.set(Path, cantFail(decodeSource(Doc->Text)));
    // "Go to definition" leads to these, which are slow and not the user's.
    if (!isSource(project::fileType(Path)) &&
        (project::isSystemPath(Toolkit, Path) ||
         project::isSystemPath(Toolkit, Doc->Uri.file())))
      continue;
    if (Doc->Text.size() > MaxSourceSize) {
      Result.Failures[Path] = "it is larger than the limit of " +
                              std::to_string(MaxSourceSize >> 20) + " MB";
      continue;
    }
    // A compile database may lead to the file by the editor's name for it.
    for (StringRef Name : {StringRef(Path), Doc->Uri.file()})
      T.Request.Unsaved[Name.str()] = Doc->Text;
    if ((Alone.empty() || Alone == Path) && isCode(Path, Doc->Text))
      Paths.push_back(Path);
  }
  // A mistake in one folder's settings must not silence the other folders.
  if (Paths.size() < 2 || errorToBool(T.analyse(Paths)))
    for (const std::string &Path : Paths)
      if (Error Failure = Cancelled ? Error::success() : T.analyse({Path}))
        Result.Failures[Path] = toString(std::move(Failure));
  for (auto &Entry : Result.Pointers)
    reconcile(Entry.second);
  return Result;
}

} // namespace cudatidy::server
