// The HTML report: one page that needs no other file and no network.

#ifndef CUDA_TIDY_HTML_HTML_H
#define CUDA_TIDY_HTML_HTML_H

#include "report/Formats.h"

namespace cudatidy {

void writeHtml(const Report &R, llvm::raw_ostream &OS);

} // namespace cudatidy

#endif
