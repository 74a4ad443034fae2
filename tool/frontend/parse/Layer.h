// One precompiled group of headers, which may rest on another, with what
// is needed to tell whether it is still valid and whether it suits a file.

#ifndef CUDA_TIDY_FRONTEND_PARSE_LAYER_H
#define CUDA_TIDY_FRONTEND_PARSE_LAYER_H

#include "frontend/parse/HeaderPlan.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudatidy {

struct Layer {
  /// A file that was read or looked for.
  struct Input {
    llvm::StringRef Path;
    bool Exists = false;
    uint64_t Size = 0, Modified = 0, Hash = 0;
  };
  /// Two names that belong together.
  using Pairs = std::vector<std::pair<llvm::StringRef, llvm::StringRef>>;

  /// The made-up path of the precompiled header.
  static std::string pathFor(llvm::StringRef Key);

  /// Returns the bytes that open() takes; none if Clang failed. An opening that
  /// did not parse cleanly gives a layer with nothing in Precompiled.
  static std::string build(llvm::StringRef Key, const LayerSource &Source,
                           const Layer *Below, const Toolchain &Chain,
                           const Overlay &Unsaved);

  /// Null if the bytes are damaged.
  static std::unique_ptr<Layer> open(std::unique_ptr<llvm::MemoryBuffer> Bytes);

  /// Makes this layer and those below it known to a parse.
  void addTo(SourceFiles &Files) const;

  std::unique_ptr<llvm::MemoryBuffer> Bytes;
  uint64_t Checksum = 0;
  llvm::StringRef Precompiled, Source;
  std::vector<Input> Inputs;
  Pairs Includes; ///< Each header with each that it includes; sorted.
  Pairs Tests;    ///< Each macro with each header that tests it; sorted.

  // What a parse of an opening would have told, in the terms of Precompiled.
  std::vector<uint64_t> Declarations, ArchTests;
  std::vector<llvm::StringRef> Macros; ///< Those that layers below test.

  // Set by the store.
  std::string Path;
  std::shared_ptr<const Layer> Below;
  LayerKind Kind = LayerKind::Ahead;
};

} // namespace cudatidy

#endif
