// The language server: `cuda-tidy --lsp`. It runs the command's own pipeline
// on the text that the editor holds, and answers from the latest result.

#ifndef CUDA_TIDY_LSP_SERVER_H
#define CUDA_TIDY_LSP_SERVER_H

#include "pipeline/Pipeline.h"

namespace cudatidy {

/// The command line's options that mean something in an editor.
struct ServerOptions : PipelineOptions {
  std::string Baseline;
  bool IgnoreNolint = false, ReportUnusedNolint = false;
};

/// Serves one editor on standard input and output. Returns whether the editor
/// asked for a shutdown before it left.
llvm::Expected<bool> runServer(const ServerOptions &Options);

} // namespace cudatidy

#endif
