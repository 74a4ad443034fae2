// The program's description of itself, made from the table of options.

#ifndef CUDA_TIDY_DRIVER_MANUAL_H
#define CUDA_TIDY_DRIVER_MANUAL_H

#include "llvm/Support/Error.h"

namespace cudatidy {

void writeHelp(llvm::raw_ostream &OS);

/// What is "man", "bash", "zsh" or "fish".
void writeGenerated(llvm::StringRef What, llvm::raw_ostream &OS);

/// Writes a check's page. The "cuda-" of its name may be left out.
llvm::Error explain(llvm::StringRef Check, llvm::raw_ostream &OS);

} // namespace cudatidy

#endif
