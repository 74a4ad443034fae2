// The output formats. Each writes one whole document for a run.

#ifndef CUDA_TIDY_REPORT_FORMATS_H
#define CUDA_TIDY_REPORT_FORMATS_H

#include "pipeline/Pipeline.h"
#include "report/Paths.h"
#include "report/Sources.h"

namespace cudatidy {

/// What a run has to show: the findings are sorted, and those that comments or
/// a baseline hide are gone.
struct Report {
  llvm::ArrayRef<Finding> Findings;
  llvm::ArrayRef<AnalysedFile> Files;
  Sources &Texts;
  const Paths &Names;
};

/// The release, such as "1.2.0".
llvm::StringRef version();

/// In colour if the stream has colours enabled.
void writeText(const Report &R, llvm::raw_ostream &OS);
void writeJson(const Report &R, llvm::raw_ostream &OS);
void writeSarif(const Report &R, llvm::raw_ostream &OS);
void writeGithub(const Report &R, llvm::raw_ostream &OS);
void writeGitlab(const Report &R, llvm::raw_ostream &OS);

/// The YAML that clang-apply-replacements reads. Fixes that need judgement are
/// left out unless Judgement is set, because that tool applies all it is given.
void writeReplacements(const Report &R, bool Judgement, llvm::raw_ostream &OS);

} // namespace cudatidy

#endif
