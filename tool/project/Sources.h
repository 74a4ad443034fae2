// Each file that could be parsed, with what is known of it beforehand: its
// flags, the headers that it includes, and whether CUDA comes into it.

#ifndef CUDA_TIDY_PROJECT_SOURCES_H
#define CUDA_TIDY_PROJECT_SOURCES_H

#include "project/Config.h"
#include "project/Database.h"
#include "project/Includes.h"

namespace cudatidy::project {

struct Source {
  llvm::StringRef Path;
  const Config *Settings = nullptr;
  /// From the compile database and the user.
  Flags Given;
  bool InDatabase = false;
  /// The toolkits of the build's nvcc and of its include folders, if any.
  std::string NvccToolkit, IncludedToolkit;
  Closure Included;
  /// The file's own outline, then those of its headers.
  std::vector<const Outline *> Outlines;
  bool UsesCuda = false;

  const Outline &own() const { return *Outlines.front(); }
};

/// Answers for one run.
class Sources {
public:
  Sources(Files &Disk, Layout &Tree, Configs &Settings, Databases &Commands,
          llvm::StringRef Toolkit)
      : Disk(Disk), Tree(Tree), Settings(Settings), Commands(Commands),
        Headers(Disk, Tree, Toolkit) {}

  const Source &get(llvm::StringRef Path);

  /// Whether a definition in To can be the one that From means.
  bool mayUse(const Source &From, const Source &To);

  /// The functions and variables that the file expects another to define.
  const std::vector<Name> &wants(const Source &S);

  /// The language and the flags, given and inferred, to parse a file with.
  ParseRequest request(const Source &S);

private:
  void gatherFlags(Source &S);
  std::vector<std::string> inferMacros(const Source &S);

  Files &Disk;
  Layout &Tree;
  Configs &Settings;
  Databases &Commands;
  Includes Headers;
  llvm::StringMap<Source> Known;
  std::map<const Source *, std::vector<Name>> Wants;
  /// For a folder, the macros that guard all the CUDA code of a source in it.
  llvm::StringMap<std::set<llvm::StringRef>> Guards;
};

} // namespace cudatidy::project

#endif
