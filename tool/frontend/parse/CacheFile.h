// Writes a file into the cache folder, which other processes may be reading.

#ifndef CUDA_TIDY_FRONTEND_PARSE_CACHEFILE_H
#define CUDA_TIDY_FRONTEND_PARSE_CACHEFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

namespace cudatidy {

/// Writes Parts, in order, so that readers see the whole file or none of it.
/// Failure only costs time. What a killed process leaves has a name that starts
/// with Path, and so is pruned with the rest.
void saveInCache(const llvm::Twine &Path,
                 llvm::ArrayRef<llvm::StringRef> Parts);

} // namespace cudatidy

#endif
