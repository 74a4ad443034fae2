// One analysis of the open documents, with the texts that it saw. It converts
// between the analysis's places, which count bytes from 1, and the protocol's,
// which count UTF-16 units from 0.

#ifndef CUDA_TIDY_LSP_SNAPSHOT_H
#define CUDA_TIDY_LSP_SNAPSHOT_H

#include "lsp/Document.h"
#include "lsp/Server.h"
#include "report/Sources.h"
#include <set>

namespace cudatidy::server {

/// Every path here is canonical.
struct Snapshot {
  Documents Open;
  Sources Texts;
  /// Without those that comments or the baseline hide.
  std::map<std::string, std::vector<Finding>> Findings;
  /// For open documents, in order of place.
  std::map<std::string, std::vector<PointerDescription>> Pointers;
  /// Why a document could not be analysed at all.
  std::map<std::string, std::string> Failures;
  std::set<std::string> Warnings;
  /// The size of the programs, in the engine's steps and in parsed files.
  uint64_t Steps = 0, Units = 0;

  llvm::lsp::Range range(const Location &Where);
  /// The source at a place, if it is within one line.
  llvm::StringRef spelling(const Location &Where);
  std::string uri(const std::string &Path) const { return uriOf(Path, Open); }
};

/// The result is useless once Cancelled is set. If Alone names a document, only
/// that is analysed, without the rest of its program.
Snapshot takeSnapshot(Pipeline &Analyser, const ServerOptions &Options,
                      Documents Open, const std::atomic<bool> &Cancelled,
                      llvm::StringRef Alone = {});

} // namespace cudatidy::server

#endif
