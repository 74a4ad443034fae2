// The whole way from paths to findings, shared by the command and the server.

#ifndef CUDA_TIDY_PIPELINE_PIPELINE_H
#define CUDA_TIDY_PIPELINE_PIPELINE_H

#include "engine/Analysis.h"
#include "frontend/parse/Parse.h"
#include <functional>

namespace cudatidy {

/// What the command line can set. It takes precedence over .cuda-tidy.
struct PipelineOptions {
  std::string Checks;     ///< --checks
  std::string ConfigFile; ///< --config-file
  std::string BuildPath;  ///< -p
  std::string CudaPath;   ///< --cuda-path: a folder, "builtin", or empty.
  std::vector<std::string> ExtraArgs; ///< --extra-arg, and what follows "--".
  std::string CacheDir;               ///< --cache-dir; empty for the default.
  bool NoCache = false;
  unsigned Jobs = 0; ///< -j; 0 for every core.
  /// The cuda-tidy program, which parses and analyses in processes of its own.
  /// Empty for the running program, whose main must then call serveAsWorker.
  std::string WorkerProgram;
};

/// Where the options put the cache; empty if there is to be none.
std::string cacheFolder(const PipelineOptions &Options);

struct PipelineRequest {
  /// Files and folders to report on.
  std::vector<std::string> Paths;
  Overlay Unsaved;
  bool DescribePointers = false;
  bool KeepUnits = false;
  bool Diagrams = false; ///< Whether findings get a Picture.
  const std::atomic<bool> *Cancelled = nullptr;
  std::function<void(size_t Done, size_t Total)> OnProgress;
  /// Also report a finding elsewhere if one of its notes is in Paths.
  bool ReportCaused = false;
  /// Analyse the named files without the rest of their programs.
  bool Alone = false;
};

struct AnalysedFile {
  std::string Path;
  /// The checks that are on for this file.
  std::vector<std::string> Checks;
};

struct PipelineResult {
  /// Findings are those of enabled checks in the requested paths, sorted and
  /// without repeats. NOLINT comments and baselines have not been applied.
  AnalysisResult Analysis;
  /// The user's sources and headers that were analysed in the requested paths.
  std::vector<AnalysedFile> Files;
  std::vector<std::shared_ptr<const ir::Unit>> Units; ///< With KeepUnits.
  /// The source of each notebook cell, by the name that Location::File and
  /// Files give it: "/a/b.ipynb#3" is the third cell, counting every kind.
  Overlay Cells;
  /// Lines for standard error, on what the run had to pass over.
  std::vector<std::string> Warnings;
  size_t Parsed = 0, FromCache = 0, Programs = 0;
};

/// Keeps workers, units and results between runs, so that a second run redoes
/// only what changed. Any thread may call it, but only one at a time.
class Pipeline {
public:
  explicit Pipeline(PipelineOptions Options);
  ~Pipeline();

  /// An error is one line for the user: the tool could not do its job.
  llvm::Expected<PipelineResult> run(const PipelineRequest &Request);

  /// The checks that are on for a file or folder.
  llvm::Expected<std::vector<std::string>> enabledChecks(llvm::StringRef Path);

private:
  class Implementation;
  std::unique_ptr<Implementation> Impl;
};

/// To be called first in main. If a Pipeline started this process as a worker,
/// it does the worker's job and never returns.
void serveAsWorker(int Argc, const char *const *Argv);

} // namespace cudatidy

#endif
