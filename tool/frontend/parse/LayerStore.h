// Finds the layers of a plan in memory or in the cache folder, or builds them.
// The folder may be shared, pruned, damaged, full or read-only at any time;
// the layers that come out are the same.

#ifndef CUDA_TIDY_FRONTEND_PARSE_LAYERSTORE_H
#define CUDA_TIDY_FRONTEND_PARSE_LAYERSTORE_H

#include "frontend/parse/Layer.h"
#include <chrono>

namespace cudatidy {

class LayerStore {
public:
  /// With no Folder, nothing is stored on disk.
  explicit LayerStore(std::string Folder) : Folder(std::move(Folder)) {}

  /// The top layer, which leads to the others. Null if the plan is empty or
  /// Clang cannot run.
  std::shared_ptr<const Layer> get(llvm::ArrayRef<LayerSource> Plan,
                                   const Toolchain &Chain);

private:
  using Clock = std::chrono::steady_clock;
  struct Kept {
    std::shared_ptr<const Layer> Value;
    Clock::time_point Used, Checked;
  };

  std::shared_ptr<const Layer> get(const LayerSource &Source,
                                   const std::shared_ptr<const Layer> &Below,
                                   const Toolchain &Chain);
  std::unique_ptr<Layer> loadOrBuild(llvm::StringRef Key,
                                     llvm::function_ref<std::string()> Build);
  void forgetOldest();

  std::string Folder;
  llvm::StringMap<Kept> InMemory;
};

} // namespace cudatidy

#endif
