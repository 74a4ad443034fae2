// Tells the editor what a new snapshot changes: each file's diagnostics, and
// the warnings about the run as a whole.

#ifndef CUDA_TIDY_LSP_PUBLISHER_H
#define CUDA_TIDY_LSP_PUBLISHER_H

#include "lsp/Connection.h"
#include "lsp/Features.h"

namespace cudatidy::server {

class Publisher {
public:
  Publisher(Connection &Editor, const PipelineOptions &Options)
      : Editor(Editor), Pages(Options) {}

  /// Whether an edit has left a document with code that cannot be parsed, in a
  /// way that the editor has not been told of.
  bool isHalfTyped(Snapshot &S) const;

  void publish(Snapshot &S);
  /// Replaces the diagnostics of one open document.
  void publish(Snapshot &S, const std::string &Path);

private:
  struct Shown {
    std::shared_ptr<const Document> Doc; ///< Null if the file is not open.
    llvm::json::Array Diagnostics;
    std::string Gap;
  };
  Shown showOpen(Snapshot &S, const std::string &Path);
  void send(const std::string &Uri, const Shown &File);

  Connection &Editor;
  Explanations Pages;
  std::map<std::string, Shown> ByUri;
  std::set<std::string> Warned;
};

} // namespace cudatidy::server

#endif
