// The settings in .cuda-tidy, which is found upward from each file, with those
// of the command line laid over them.

#ifndef CUDA_TIDY_PROJECT_CONFIG_H
#define CUDA_TIDY_PROJECT_CONFIG_H

#include "models/Description.h"
#include "project/Files.h"
#include "project/Flags.h"
#include "project/Limits.h"
#include "project/Patterns.h"
#include <deque>
#include <set>

namespace cudatidy::project {

struct Config {
  std::set<llvm::StringRef> Checks;
  bool PageableAccess = false;
  Limits Limit;
  Patterns Exclude;
  Flags ExtraArgsBefore, ExtraArgs;
  std::vector<models::Description> Functions;

  /// The defaults.
  Config();

  /// Turns checks on and off by a list of globs, as clang-tidy does.
  llvm::Error applyChecks(llvm::StringRef Globs);
};

/// "; did you mean 'x'?" if one of the choices is close to Word.
std::string suggestion(llvm::StringRef Word,
                       llvm::ArrayRef<llvm::StringRef> Choices);

/// Translates the options that a user gave, and warns of those left out.
Flags translateExtraArgs(const Files &Disk,
                         llvm::ArrayRef<std::string> Arguments,
                         llvm::StringRef Folder, const llvm::Twine &Where,
                         std::vector<std::string> &Warnings);

/// The settings of every folder, for one run.
class Configs {
public:
  /// File is used in place of every .cuda-tidy, unless it is empty.
  Configs(Files &Disk, llvm::StringRef File, llvm::StringRef Checks,
          llvm::ArrayRef<std::string> ExtraArgs);

  /// After a mistake this gives the defaults, and takeError tells of it.
  const Config &forFolder(llvm::StringRef Folder);

  /// Whether Exclude names the path, or a folder above it.
  bool isExcluded(llvm::StringRef Path, bool IsFolder);

  /// The mistake in a folder's own .cuda-tidy, if it has one.
  llvm::StringRef mistakeIn(llvm::StringRef Folder);

  /// The first mistake that was met, other than by mistakeIn.
  llvm::Error takeError();

  std::vector<std::string> Warnings;

private:
  struct Loaded {
    Config Own;   ///< What a file below inherits.
    Config Final; ///< With the command line.
    std::string Mistake;
  };
  const Loaded &find(llvm::StringRef Folder);
  const Loaded &load(llvm::StringRef Path, llvm::StringRef Base);

  Files &Disk;
  std::string Checks, Mistake;
  Flags ExtraArgs;
  std::deque<Loaded> All;
  const Loaded *Outermost = nullptr;
  bool Fixed;
  llvm::StringMap<const Loaded *> ByFolder;
  llvm::StringMap<bool> ExcludedFolders;
};

} // namespace cudatidy::project

#endif
