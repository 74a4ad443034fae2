// Writes a file so that it is at every moment either wholly old or wholly new.

#ifndef CUDA_TIDY_REPORT_SAVE_H
#define CUDA_TIDY_REPORT_SAVE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FileUtilities.h"

namespace cudatidy {

/// New contents that are on disk beside their file, but not yet in its place.
/// The file keeps its permissions and owner, and a link to it stays a link.
class PendingWrite {
public:
  /// Refuses a file that is read-only or not a regular file.
  static llvm::Expected<PendingWrite> prepare(llvm::StringRef Path,
                                              llvm::StringRef Bytes);
  llvm::Error commit();

private:
  std::string Path, Target, Temporary;
  std::unique_ptr<llvm::FileRemover> Remover;
};

llvm::Error saveFile(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace cudatidy

#endif
