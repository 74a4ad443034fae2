// Decides which system headers are parsed ahead of a file. They are put in
// layers, in a fixed order and in groups, so that files with different includes
// still share the precompiled form of each layer.

#ifndef CUDA_TIDY_FRONTEND_PARSE_HEADERPLAN_H
#define CUDA_TIDY_FRONTEND_PARSE_HEADERPLAN_H

#include "frontend/parse/IncludeScan.h"

namespace cudatidy {

struct LayerSource {
  std::string Text;
  std::vector<std::string> Folders; ///< Searched before the system's.
  /// Whether the compiler includes this whatever the file says.
  bool IsImplicit = false;
};

/// Macros holds the user's `#define` lines that the headers must see. With no
/// Includes, the plan is only what the compiler itself puts before a file.
std::vector<LayerSource> planLayers(ParseRequest::Languages Language,
                                    const SystemIncludes &Includes,
                                    llvm::StringRef Macros);

} // namespace cudatidy

#endif
