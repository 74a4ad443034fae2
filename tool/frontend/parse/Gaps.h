// Decides whether a parse left CUDA code unanalysed, and words the cause and
// the cure. Errors that hid nothing of interest give no gap.

#ifndef CUDA_TIDY_FRONTEND_PARSE_GAPS_H
#define CUDA_TIDY_FRONTEND_PARSE_GAPS_H

#include "frontend/parse/Observer.h"
#include "frontend/parse/Options.h"

namespace cudatidy {

/// Sets U.Incomplete if there is a gap. Call it after lowering, which
/// instantiates templates and so may meet more errors.
void reportGap(const Observations &Seen, const Toolchain &Chain,
               clang::Preprocessor &PP, ir::Unit &U);

} // namespace cudatidy

#endif
