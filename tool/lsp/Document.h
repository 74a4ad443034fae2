// The files that are open in the editor, and the names that they go by. A
// document never changes: an edit makes a new one, so the analysis can go on
// reading the old.

#ifndef CUDA_TIDY_LSP_DOCUMENT_H
#define CUDA_TIDY_LSP_DOCUMENT_H

#include "llvm/Support/LSP/Protocol.h"
#include <map>
#include <memory>

namespace cudatidy::server {

struct Document {
  llvm::lsp::URIForFile Uri;
  int64_t Version = 0;
  std::string Text;

  /// A position past the end of a line or of the text stands for that end.
  Document edited(const llvm::lsp::DidChangeTextDocumentParams &Edits) const;
};

/// By canonical path.
using Documents = std::map<std::string, std::shared_ptr<const Document>>;

/// The same however links lead to the file's folder. A link to the file itself
/// is kept, as a compiler looks for headers beside the link.
std::string canonicalPath(llvm::StringRef Path);

/// The editor's name for a canonical path. In a folder that it reached through
/// a link, a file that is not open is named through that link too.
std::string uriOf(const std::string &Path, const Documents &Open);

} // namespace cudatidy::server

#endif
