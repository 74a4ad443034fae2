// What the editor shows, made from a snapshot: diagnostics, code actions, hover
// and inlay hints. Each Path is that of an open document, except for
// diagnostics.

#ifndef CUDA_TIDY_LSP_FEATURES_H
#define CUDA_TIDY_LSP_FEATURES_H

#include "lsp/Explanations.h"
#include "lsp/Snapshot.h"

namespace cudatidy::server {

/// What the editor said that it can do.
struct Abilities {
  bool Markdown = false, VersionedEdits = false;
  bool RefreshHints = false, WatchFiles = false;
};

constexpr llvm::StringLiteral FixAllKind = "source.fixAll.cuda-tidy";

llvm::json::Object diagnostic(Snapshot &S, const Finding &F);
llvm::json::Array diagnostics(Snapshot &S, const std::string &Path,
                              Explanations &Pages);

llvm::json::Value codeActions(Snapshot &S, const std::string &Path,
                              const llvm::lsp::CodeActionParams &Request,
                              const Abilities &Editor);

llvm::json::Value hover(Snapshot &S, const std::string &Path,
                        llvm::lsp::Position Where, const Abilities &Editor);

/// With no range, those of the whole document.
llvm::json::Value inlayHints(Snapshot &S, const std::string &Path,
                             std::optional<llvm::lsp::Range> Within = {});

} // namespace cudatidy::server

#endif
