// Guesses, without preprocessing, which system headers a file will include,
// itself or through the user's headers. Conditions are not evaluated, so the
// guess errs towards too many. It depends on the sources alone, never on what
// is in the cache.

#ifndef CUDA_TIDY_FRONTEND_PARSE_INCLUDESCAN_H
#define CUDA_TIDY_FRONTEND_PARSE_INCLUDESCAN_H

#include "frontend/parse/Options.h"
#include <set>

namespace cudatidy {

class SourceFiles;

struct SystemIncludes {
  std::set<std::string, std::less<>> Names; ///< As they are spelled.
  /// The user's folders that hold a copy of Thrust, CUB or libcu++.
  std::vector<std::string> LibraryFolders;
};

SystemIncludes scanIncludes(llvm::StringRef File, const Toolchain &Chain,
                            const FileOptions &Own, SourceFiles &Files);

} // namespace cudatidy

#endif
