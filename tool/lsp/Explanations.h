// A diagnostic links to its check's page. The pages are built into the program,
// so each is written to a file when it is first linked to.

#ifndef CUDA_TIDY_LSP_EXPLANATIONS_H
#define CUDA_TIDY_LSP_EXPLANATIONS_H

#include "pipeline/Pipeline.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy::server {

class Explanations {
public:
  /// The pages go into the cache, or without one into a temporary folder.
  explicit Explanations(const PipelineOptions &Options);
  ~Explanations();

  /// Empty if the page cannot be written anywhere.
  std::string uri(llvm::StringRef Check);

private:
  std::string write(llvm::StringRef Check);

  std::string Folder;
  bool Temporary = false;
  llvm::StringSet<> Written;
};

} // namespace cudatidy::server

#endif
