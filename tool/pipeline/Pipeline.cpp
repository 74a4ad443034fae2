#include "pipeline/Pipeline.h"
#include "pipeline/Archive.h"
#include "pipeline/Collect.h"
#include "project/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

using namespace pipeline;

static std::string workerProgram(const PipelineOptions &Options) {
  // This still leads to the running program once an upgrade has replaced it.
  return Options.WorkerProgram.empty() ? "/proc/self/exe"
                                       : Options.WorkerProgram;
}

std::string cacheFolder(const PipelineOptions &Options) {
  SmallString<128> Folder(Options.CacheDir);
  if (Folder.empty()) {
    // A variable that is empty or relative must not put it among the sources.
    if (sys::path::cache_directory(Folder) && !Folder.starts_with("/") &&
        sys::path::home_directory(Folder))
      sys::path::append(Folder, ".cache");
    if (!Folder.starts_with("/"))
      return "";
    sys::path::append(Folder, "cuda-tidy");
  }
  return Options.NoCache || Folder.empty()
             ? ""
             : project::resolve(project::currentFolder(), Folder);
}

static project::Outline keptOutline(Cache &Store, const std::string &Text,
                                    uint64_t Digest) {
  // Less than this is quicker to scan than to load.
  constexpr size_t MinSize = 4096;
  if (Text.size() < MinSize)
    return project::outline(Text);
  std::string Key = Store.key(pack(Digest, Text.size()));
  if (auto Stored = unpack<project::Outline>(Store.get(Key).value_or("")))
    return std::move(*Stored);
  project::Outline Scanned = project::outline(Text);
  Store.put(Key, pack(Scanned));
  return Scanned;
}

class Pipeline::Implementation {
public:
  explicit Implementation(PipelineOptions Given)
      : Options(std::move(Given)),
        Store(cacheFolder(Options), workerProgram(Options)),
        Pool(workerProgram(Options), Store.writableFolder(), Options.Jobs) {
    Disk.Outliner = std::bind_front(keptOutline, std::ref(Store));
  }

  Expected<PipelineResult> run(const PipelineRequest &Request);
  Expected<std::vector<std::string>> enabledChecks(StringRef Path);

private:
  project::Configs readSettings() {
    return {Disk, Options.ConfigFile, Options.Checks, Options.ExtraArgs};
  }
  Expected<std::vector<Member>> parse(project::Plan &Plan,
                                      const PipelineRequest &Request,
                                      PipelineResult &Result);

  PipelineOptions Options;
  project::Files Disk;
  project::Databases Commands{Disk};
  Cache Store;
  Workers Pool;
  Units Parsed{Disk, Store, Pool};
  Analyses Analysed{Store, Pool};
};

Expected<std::vector<Member>>
Pipeline::Implementation::parse(project::Plan &Plan,
                                const PipelineRequest &Request,
                                PipelineResult &Result) {
  std::vector<project::Job> Jobs;
  if (Error Failure = Plan.begin(Request.Paths, Request.Alone).moveInto(Jobs))
    return Failure;
  std::vector<Member> Members;
  StringSet<> Read, Included;
  do {
    size_t Before = Members.size();
    if (Error Failure =
            Parsed.obtain(std::move(Jobs), Request, Result, Members))
      return Failure;
    for (const Member &M : drop_begin(Members, Before)) {
      Read.insert(M.Job.Request.File);
      for (StringRef Path : filesRead(*M.Unit))
        if (Path != M.Job.Request.File && Included.insert(Path).second)
          Read.insert(Path);
    }
    Jobs = Plan.leftovers(Read);
  } while (!Jobs.empty());

  // A file that makes sense only inside another has been analysed there.
  erase_if(Members, [&](const Member &M) {
    return M.Unit->IR->Incomplete && !M.Job.From->own().HasMain &&
           Included.contains(M.Job.Request.File) &&
           !M.Job.From->Included.Circular;
  });
  sort(Members, [](const Member &A, const Member &B) {
    return A.Job.Request.File < B.Job.Request.File;
  });
  return Members;
}

Expected<PipelineResult>
Pipeline::Implementation::run(const PipelineRequest &Request) {
  if (Options.WorkerProgram.empty() && !CanBeWorker)
    return createStringError("internal error: there is no worker program");
  Disk.beginRun(Request.Unsaved);
  Parsed.beginRun();
  project::Configs Settings = readSettings();
  if (Error Failure = Settings.takeError())
    return Failure;
  if (Error Failure = Commands.beginRun(Options.BuildPath))
    return Failure;

  PipelineResult Result;
  project::Plan Plan(Disk, Settings, Commands, Options.CudaPath);
  Expected<std::vector<Member>> Members = parse(Plan, Request, Result);
  if (!Members)
    return Members.takeError();
  std::vector<Program> Programs =
      linkPrograms(*Members, Plan, Request.ReportCaused);
  if (Error Failure = Analysed.obtain(Programs, Request))
    return Failure;
  Store.prune();

  Result.Programs = Programs.size();
  Result.Warnings = Settings.Warnings;
  append_range(Result.Warnings, Commands.Warnings);
  if (!Options.BuildPath.empty() &&
      none_of(*Members,
              [](const Member &M) { return M.Job.From->InDatabase; }) &&
      any_of(*Members, [](const Member &M) {
        return isSource(project::fileType(M.Job.Request.File));
      }))
    Result.Warnings.push_back("the compile database in '" + Options.BuildPath +
                              "' has no command for these files, so their "
                              "flags were inferred");
  for (const std::string &Path : Plan.Excluded)
    Result.Warnings.push_back("passing over '" + project::display(Path) +
                              "', which Exclude in .cuda-tidy names");
  if (!Options.NoCache && !Options.CacheDir.empty() &&
      Store.writableFolder().empty())
    Result.Warnings.push_back("cannot write to the cache folder '" +
                              Options.CacheDir + "'");
  collect(Disk, Settings, Plan, *Members, Programs, Request.ReportCaused,
          Result);
  if (Request.KeepUnits)
    for (const Member &M : *Members)
      Result.Units.push_back(M.Unit->IR);
  return Result;
}

Expected<std::vector<std::string>>
Pipeline::Implementation::enabledChecks(StringRef Path) {
  Disk.beginRun({});
  project::Configs Settings = readSettings();
  std::string Whole = project::resolve(project::currentFolder(), Path);
  const project::Config &Config = Settings.forFolder(
      Disk.isFolder(Whole) ? StringRef(Whole) : project::parent(Whole));
  if (Error Failure = Settings.takeError())
    return Failure;
  return std::vector<std::string>(Config.Checks.begin(), Config.Checks.end());
}

Pipeline::Pipeline(PipelineOptions Options)
    : Impl(std::make_unique<Implementation>(std::move(Options))) {}
Pipeline::~Pipeline() = default;

Expected<PipelineResult> Pipeline::run(const PipelineRequest &Request) {
  return Impl->run(Request);
}

Expected<std::vector<std::string>> Pipeline::enabledChecks(StringRef Path) {
  return Impl->enabledChecks(Path);
}

} // namespace cudatidy
