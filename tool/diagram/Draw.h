// An analysis whose findings come with a picture of the memory around them. The
// findings are otherwise those of a plain analysis.

#ifndef CUDA_TIDY_DIAGRAM_DRAW_H
#define CUDA_TIDY_DIAGRAM_DRAW_H

#include "checks/Checks.h"

namespace cudatidy {

AnalysisResult analyseAndDraw(const ir::Program &Program,
                              AnalysisOptions Options);

} // namespace cudatidy

#endif
