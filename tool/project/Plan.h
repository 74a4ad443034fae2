// From the paths that the user named to the files to parse, and how. This is
// what the pipeline sees of a project; it holds for one run.

#ifndef CUDA_TIDY_PROJECT_PLAN_H
#define CUDA_TIDY_PROJECT_PLAN_H

#include "project/Notebook.h"
#include "project/Selection.h"

namespace cudatidy::project {

struct Job {
  ParseRequest Request;
  const Source *From = nullptr;
  /// Only jobs of one group are linked together.
  unsigned Group = 0;
};

/// A folder, notebook or cell in the named paths that could not be looked into.
struct Obstacle {
  std::string Path, Cause, Cure;
};

class Plan {
public:
  /// CudaPath is the option's value.
  Plan(Files &Disk, Configs &Settings, Databases &Commands,
       llvm::StringRef CudaPath)
      : Disk(Disk), Settings(Settings), Commands(Commands), CudaPath(CudaPath) {
  }

  /// The first jobs; with Alone, none for sources outside Paths. An error is
  /// one line for the user.
  llvm::Expected<std::vector<Job>> begin(llvm::ArrayRef<std::string> Paths,
                                         bool Alone = false);

  /// Jobs for the CUDA headers and fragments that no job so far has read, to be
  /// asked for until there are none.
  std::vector<Job> leftovers(const llvm::StringSet<> &Read);

  /// Whether a file is in the named paths.
  bool isRequested(llvm::StringRef Path) const;

  bool mayUse(const Job &From, const Job &To) {
    return All->mayUse(*From.From, *To.From);
  }

  Notebooks Books;
  std::vector<Obstacle> Obstacles;
  /// Files that were named, and that Exclude names too.
  std::vector<std::string> Excluded;

private:
  llvm::Error sortPaths(llvm::ArrayRef<std::string> Paths);
  void discover(llvm::StringRef Folder, std::vector<llvm::StringRef> &Found,
                std::vector<llvm::StringRef> &Named);
  void addNotebook(llvm::StringRef Path, std::vector<Job> &Jobs);
  Job makeJob(const Source &S, unsigned Group);

  Files &Disk;
  Configs &Settings;
  Databases &Commands;
  std::string CudaPath, Toolkit;
  std::set<std::string> NamedFiles, NamedFolders;
  std::optional<Layout> Tree;
  std::optional<Sources> All;
  std::vector<std::pair<const Source *, unsigned>> Waiting;
  unsigned Groups = 0;
};

} // namespace cudatidy::project

#endif
