// NOLINT, NOLINTNEXTLINE and NOLINTBEGIN/NOLINTEND, read as clang-tidy reads
// them. Its own reader cannot tell which comments were used, hence this one.

#ifndef CUDA_TIDY_REPORT_SUPPRESSION_H
#define CUDA_TIDY_REPORT_SUPPRESSION_H

#include "pipeline/Pipeline.h"
#include "report/Sources.h"

namespace cudatidy {

/// The name on findings about the comments themselves.
constexpr llvm::StringLiteral NolintCheck = "cuda-nolint";

/// Removes the findings that comments suppress, and returns their number. Adds
/// one for each unmatched NOLINTBEGIN or NOLINTEND in a file with findings,
/// and one for each unused suppression in the files of FindUnusedIn. Findings
/// that were sorted stay so.
size_t suppress(std::vector<Finding> &Findings, Sources &Texts,
                llvm::ArrayRef<AnalysedFile> FindUnusedIn = {});

} // namespace cudatidy

#endif
