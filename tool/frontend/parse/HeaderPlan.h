// Decides which system headers are parsed ahead of a file. They are put in
// layers, in a fixed order and in groups, so that files with different includes
// still share the precompiled form of each layer.

#ifndef CUDA_TIDY_FRONTEND_PARSE_HEADERPLAN_H
#define CUDA_TIDY_FRONTEND_PARSE_HEADERPLAN_H

#include "frontend/parse/IncludeScan.h"

namespace cudatidy {

enum class LayerKind : uint8_t {
  Implicit, ///< What the compiler includes whatever the file says.
  Ahead,    ///< System headers, of which the file may include only some.
  Project,  ///< An opening of the file.
};

struct LayerSource {
  std::string Text;
  LayerKind Kind = LayerKind::Ahead;
  FileOptions Own;
};

/// Macros holds the user's `#define` lines that the headers must see. With no
/// Includes, the plan is only what the compiler itself puts before a file.
std::vector<LayerSource> planLayers(ParseRequest::Languages Language,
                                    const SystemIncludes &Includes,
                                    llvm::StringRef Macros);

/// The layers that may go on top of those, one for each opening.
std::vector<LayerSource> planOpenings(llvm::ArrayRef<Opening> Openings,
                                      const FileOptions &Own);

} // namespace cudatidy

#endif
