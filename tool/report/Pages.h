// The pages of docs/checks, built into the program for --explain, SARIF's help,
// the language server and the HTML report.

#ifndef CUDA_TIDY_REPORT_PAGES_H
#define CUDA_TIDY_REPORT_PAGES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy {

/// The Markdown of a check's page, or of the guide "nested-data"; empty if
/// there is none of that name.
llvm::StringRef checkPage(llvm::StringRef Check);

/// The page's first paragraph, as one line.
std::string checkSummary(llvm::StringRef Check);

} // namespace cudatidy

#endif
