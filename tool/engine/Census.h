// Records what is known of each pointer in the source: for --stats, and for an
// editor to show.

#ifndef CUDA_TIDY_ENGINE_CENSUS_H
#define CUDA_TIDY_ENGINE_CENSUS_H

#include "engine/Analysis.h"
#include "engine/Events.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy::engine {

/// "device", "host", "pinned", "managed" or "device or managed"; empty if it is
/// unknown.
llvm::StringRef spaceName(Space In);

class Census : public Observer {
public:
  explicit Census(AnalysisResult &Result) : Result(Result) {}

  void onTransfer(Context &C, const Transfer &T) override;
  void onRelease(Context &C, const Release &R) override;
  void onLaunch(Context &C, const Launch &L) override;
  void onPointer(Context &C, Place Where, Value V, bool Declares) override;
  void finish();

private:
  using Key = std::pair<const ir::Unit *, uint32_t>;
  void count(Context &C, const Use &Argument);
  void describe(Context &C, Place Where, Value V,
                PointerDescription::Kinds Kind);

  AnalysisResult &Result;
  llvm::MapVector<Key, llvm::StringRef> Arguments;
  std::map<std::pair<Location, int>, PointerDescription> Pointers;
};

} // namespace cudatidy::engine

#endif
