#include "diagram/Draw.h"

namespace cudatidy {

AnalysisResult analyseAndDraw(const ir::Program &Program,
                              AnalysisOptions Options) {
  Options.AnnounceStatements = true;
  return analyse(Program, Options);
}

} // namespace cudatidy
