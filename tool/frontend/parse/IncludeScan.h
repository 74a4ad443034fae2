// Guesses, without preprocessing, which headers a file will include, itself or
// through the user's headers. Conditions are not evaluated, so the guess errs
// towards too many. It depends on the sources alone, never on what is in the
// cache.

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

/// A stretch of the includes that come before all else in a file, with much of
/// the user's code behind them. The file means the same if they are parsed
/// first. A header's own first includes count too, so that files which start
/// with different headers may still have an opening in common.
struct Opening {
  /// The include lines, and a comment that changes when the headers do.
  std::string Text;
  /// How many of the file's first bytes this and the earlier ones stand for.
  unsigned Covered = 0;
};

struct ScannedIncludes {
  SystemIncludes System;
  std::vector<Opening> Openings; ///< In order.
};

ScannedIncludes scanIncludes(llvm::StringRef File, const Toolchain &Chain,
                             const FileOptions &Own, SourceFiles &Files);

} // namespace cudatidy

#endif
