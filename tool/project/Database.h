// Compile databases: the compile_commands.json that a build writes. Commands in
// them are read and never run.

#ifndef CUDA_TIDY_PROJECT_DATABASE_H
#define CUDA_TIDY_PROJECT_DATABASE_H

#include "project/Files.h"
#include "project/Flags.h"

namespace cudatidy::project {

struct Command {
  Flags Options;
  /// The path of nvcc, if that is the compiler.
  std::string Nvcc;
};

/// Keeps each database from one run to the next, until its file changes.
class Databases {
public:
  explicit Databases(Files &Disk) : Disk(Disk) {}

  /// BuildPath, if not empty, is the only database to use, or its folder.
  llvm::Error beginRun(llvm::StringRef BuildPath);

  /// How File is compiled, by the nearest database that says so.
  std::optional<Command> find(llvm::StringRef File, llvm::StringRef Root);

  /// Names the databases that this run came upon and could not read.
  std::vector<std::string> Warnings;

private:
  struct Entry {
    std::string Folder;
    std::string Line; ///< Split only if it is asked for.
    std::vector<std::string> Arguments;
  };
  struct Database {
    uint64_t Digest = 0;
    std::string Problem;
    llvm::StringMap<Entry> Entries;
  };
  const Database &load(llvm::StringRef Path);
  llvm::Error read(llvm::StringRef Path, Database &Into);
  const std::vector<const Database *> &databasesOf(llvm::StringRef Folder);
  Command interpret(const Entry &E);

  Files &Disk;
  llvm::StringMap<Database> Loaded;
  llvm::StringMap<std::vector<const Database *>> ByFolder;
  const Database *Chosen = nullptr;
};

} // namespace cudatidy::project

#endif
