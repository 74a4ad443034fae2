// The module's way to findings: it runs the cuda-tidy program and reads its
// JSON. The program parses nvcc's dialect with an LLVM of its own, which could
// not share a process with clang-tidy's.

#ifndef CUDA_TIDY_PLUGIN_COMMAND_H
#define CUDA_TIDY_PLUGIN_COMMAND_H

#include "report/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cudatidy::plugin {

/// The findings of every check in a file and its headers, with NOLINT comments
/// left to the caller. Options are the program's.
llvm::Expected<std::vector<Finding>>
runProgram(const std::string &File, llvm::ArrayRef<std::string> Options);

} // namespace cudatidy::plugin

#endif
