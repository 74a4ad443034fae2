// The cache on disk: bytes by key, in one folder that runs may share. An entry
// appears whole or not at all and carries a checksum, and whatever goes wrong
// with one is only a miss.

#ifndef CUDA_TIDY_PIPELINE_CACHE_H
#define CUDA_TIDY_PIPELINE_CACHE_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudatidy::pipeline {

class Cache {
public:
  /// An empty Folder keeps nothing. Entries are of use only to the same build
  /// of Program.
  Cache(std::string Folder, llvm::StringRef Program);

  /// The key for everything that an entry depends on.
  std::string key(llvm::StringRef Inputs) const;

  std::optional<std::string> get(llvm::StringRef Key) const;
  void put(llvm::StringRef Key, llvm::StringRef Bytes);

  /// Keeps the folder within its size, if anything has been added.
  void prune();

  /// Empty if it cannot be written to.
  std::string writableFolder() const { return Writable ? Folder : ""; }

private:
  std::string Folder, Build;
  bool Writable = false, Grown = false;
};

/// How an entry names a path, so that it holds for a checkout in another place:
/// from Folder, unless the path is the machine's and not the project's.
/// project::resolve turns it back.
std::string portablePath(llvm::StringRef Folder, llvm::StringRef Path,
                         llvm::StringRef Toolkit);

} // namespace cudatidy::pipeline

#endif
