// A large program takes seconds to analyse, so an edited file is also analysed
// alone. What the edit changes in that result is applied to the last findings
// of the whole program, and shown until the next ones are ready.

#ifndef CUDA_TIDY_LSP_PREVIEW_H
#define CUDA_TIDY_LSP_PREVIEW_H

#include "lsp/Snapshot.h"

namespace cudatidy::server {

/// An open document that differs from the one in the last whole snapshot.
struct EditedFile {
  std::string Path;
  Documents Then, Now;
  std::vector<Finding> Findings; ///< Those that the file had then.
};

/// None if Path is as Whole saw it, or if its program is quick to analyse.
std::optional<EditedFile> needingPreview(Snapshot &Whole, const Documents &Now,
                                         const std::string &Path);

class Previewer {
public:
  explicit Previewer(const ServerOptions &Options)
      : Options(Options), Analyser(Options) {}

  /// A snapshot that is good only for the edited file's diagnostics.
  std::optional<Snapshot> preview(const EditedFile &File,
                                  const std::atomic<bool> &Cancelled);

private:
  struct Result {
    std::shared_ptr<const Document> Doc;
    std::vector<Finding> Findings;
  };

  const ServerOptions &Options;
  Pipeline Analyser;
  Result Base, Last;
};

} // namespace cudatidy::server

#endif
