// Finds the layers of a plan in memory or in the cache folder, or builds them.
// The folder may be shared, pruned, damaged, full or read-only at any time;
// what a file means stays the same.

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
                                   const Toolchain &Chain, SourceFiles &Files);

  /// Puts on Top as many of the plan's first openings as are stored, or have
  /// been asked for often enough to be worth storing. Returns how many.
  size_t extend(std::shared_ptr<const Layer> &Top,
                llvm::ArrayRef<LayerSource> Plan, const Toolchain &Chain,
                SourceFiles &Files);

private:
  using Clock = std::chrono::steady_clock;
  struct Kept {
    std::shared_ptr<const Layer> Value;
    Clock::time_point Used, Checked;
  };

  std::shared_ptr<const Layer> get(const LayerSource &Source,
                                   const std::shared_ptr<const Layer> &Below,
                                   const Toolchain &Chain, SourceFiles &Files,
                                   bool MayBuild);
  std::unique_ptr<Layer>
  loadOrBuild(llvm::StringRef Key,
              llvm::function_ref<bool(const Layer &)> IsCurrent,
              llvm::function_ref<std::string()> Build);
  void forgetOldest();

  std::string Folder;
  llvm::StringMap<Kept> InMemory;
  std::map<uint64_t, unsigned> Requests; ///< For each run of openings.
};

} // namespace cudatidy

#endif
