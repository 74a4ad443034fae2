#include "pipeline/Pipeline.h"
#include "checks/Checks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cudatidy {

class Pipeline::Implementation {
public:
  PipelineOptions Options;
};

Pipeline::Pipeline(PipelineOptions Options)
    : Impl(new Implementation{std::move(Options)}) {}
Pipeline::~Pipeline() = default;

void serveAsWorker(int, const char *const *) {}

Expected<std::vector<std::string>> Pipeline::enabledChecks(StringRef) {
  std::vector<std::string> Names;
  SmallVector<StringRef> Globs;
  SplitString(Impl->Options.Checks, Globs, ", \n");
  for (const CheckInfo &Check : allChecks()) {
    bool On = Check.OnByDefault;
    for (StringRef Glob : Globs) {
      bool Negative = Glob.consume_front("-");
      auto Pattern = GlobPattern::create(Glob);
      if (!Pattern)
        return Pattern.takeError();
      if (Pattern->match(Check.Name))
        On = !Negative;
    }
    if (On)
      Names.emplace_back(Check.Name);
  }
  return Names;
}

Expected<PipelineResult> Pipeline::run(const PipelineRequest &Request) {
  auto Checks = enabledChecks(".");
  if (!Checks)
    return Checks.takeError();
  std::set<std::string> Sources;
  for (const std::string &Given : Request.Paths) {
    SmallString<256> Path(Given);
    sys::fs::make_absolute(Path);
    sys::path::remove_dots(Path, true);
    if (!sys::fs::exists(Path) && !Request.Unsaved.contains(Path.c_str()))
      return createStringError("no such file or folder: '" + Given + "'");
    if (!sys::fs::is_directory(Path)) {
      Sources.emplace(Path);
      continue;
    }
    std::error_code Code;
    for (sys::fs::recursive_directory_iterator I(Path, Code, false), E;
         I != E && !Code; I.increment(Code))
      if (is_contained({".cu", ".cpp", ".c"}, sys::path::extension(I->path())))
        Sources.insert(I->path());
  }
  if (Sources.empty())
    return createStringError("no CUDA sources found");

  PipelineResult Result;
  std::vector<Finding> &Findings = Result.Analysis.Findings;
  SmallString<256> Cache;
  sys::path::cache_directory(Cache);
  Parser Frontend((Cache + "/cuda-tidy").str());
  std::string CudaPath = Impl->Options.CudaPath;
  if (CudaPath.empty() && sys::fs::exists("/usr/local/cuda"))
    CudaPath = "/usr/local/cuda";
  std::vector<const ir::Unit *> Units;
  for (const std::string &File : Sources) {
    auto Language = File.ends_with(".c")     ? ParseRequest::C
                    : File.ends_with(".cpp") ? ParseRequest::Cxx
                                             : ParseRequest::Cuda;
    auto Unit = std::make_shared<ir::Unit>(
        Frontend
            .parse({File, Language, Impl->Options.ExtraArgs,
                    CudaPath == "builtin" ? "" : CudaPath, Request.Unsaved})
            .Unit);
    if (const auto &G = Unit->Incomplete)
      Findings.push_back(
          {{Unit->Files[G->File], G->Line, G->Column, G->Line, G->Column},
           IncompleteAnalysis.str(),
           G->Cause + "; " + G->Cure});
    Units.push_back(Unit.get());
    Result.Units.push_back(Unit);
    Result.Files.push_back({File, *Checks});
    ++Result.Parsed;
  }
  for (const ir::Program &Program : ir::link(Units)) {
    AnalysisResult One =
        analyse(Program, {.DescribePointers = Request.DescribePointers});
    append_range(Findings, One.Findings);
    append_range(Result.Analysis.Pointers, One.Pointers);
    Result.Analysis.Stats.add(One.Stats);
    ++Result.Programs;
  }
  erase_if(Findings,
           [&](const Finding &F) { return !is_contained(*Checks, F.Check); });
  auto Key = [](const Finding &F) {
    return std::tie(F.Where, F.Check, F.Message);
  };
  sort(Findings, [&](auto &A, auto &B) { return Key(A) < Key(B); });
  Findings.erase(
      unique(Findings, [&](auto &A, auto &B) { return Key(A) == Key(B); }),
      Findings.end());
  return Result;
}

} // namespace cudatidy
