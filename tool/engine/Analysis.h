// The settings and the results of analysing one program.

#ifndef CUDA_TIDY_ENGINE_ANALYSIS_H
#define CUDA_TIDY_ENGINE_ANALYSIS_H

#include "models/Description.h"
#include "report/Finding.h"
#include <atomic>
#include <cstdint>
#include <map>

namespace cudatidy {

/// The check under which whatever was not analysed is reported.
constexpr llvm::StringLiteral IncompleteAnalysis = "cuda-incomplete-analysis";

struct AnalysisOptions {
  /// Whether kernels can reach pageable host memory, as they can with HMM.
  bool PageableAccess = false;
  /// The user's own functions. These take the place of a body or a table row.
  std::vector<models::Description> Functions;
  /// Whether to fill AnalysisResult::Pointers.
  bool DescribePointers = false;
  /// Whether observers are told where each statement of the host ends.
  bool AnnounceStatements = false;
  /// Once this is set the analysis returns early, and its result is useless.
  const std::atomic<bool> *Cancelled = nullptr;
};

/// What is known of the pointer that a stretch of source declares or uses.
struct PointerDescription {
  enum Kinds : uint8_t { Declaration, LaunchArgument, Use };
  Location Where;
  Kinds Kind = Use;
  std::string Space; ///< Such as "device" or "pinned".
  std::string Size;  ///< Such as "4 * n bytes"; empty if unknown.
  std::optional<Location> Allocation;

  /// Keeps only what another description of the same place says too.
  void agreeWith(const PointerDescription &Other);
};

/// How much the analysis could see, for --stats.
struct Statistics {
  /// Each pointer argument of a copy, free or launch in the source, with the
  /// reason why its space is unknown, or an empty string if it is known.
  std::map<Location, std::string> Arguments;
  uint64_t Steps = 0;
  /// Calls not entered because the callee had used up its budget.
  uint64_t SkippedCalls = 0;

  /// An argument counts as known if it is known in either.
  void add(const Statistics &Other);
};

struct AnalysisResult {
  std::vector<Finding> Findings;
  std::vector<PointerDescription> Pointers;
  Statistics Stats;
};

} // namespace cudatidy

#endif
