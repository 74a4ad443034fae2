// Reads the YAML of one .cuda-tidy. A mistake is told with its line, and with
// what was probably meant.

#ifndef CUDA_TIDY_PROJECT_CONFIGFILE_H
#define CUDA_TIDY_PROJECT_CONFIGFILE_H

#include "project/Config.h"

namespace cudatidy::project {

/// Paths in the file start from Base. Parent is asked for only if the file has
/// InheritParentConfig.
llvm::Error readConfigFile(const Files &Disk, llvm::StringRef Path,
                           llvm::StringRef Base,
                           llvm::function_ref<const Config &()> Parent,
                           Config &Into, std::vector<std::string> &Warnings);

} // namespace cudatidy::project

#endif
