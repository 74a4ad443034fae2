// Clang drops a statement that it cannot parse, and a variable that the
// statement set would seem to keep its old value. This puts a node in its place
// which says that anything may have happened to the variable.

#ifndef CUDA_TIDY_FRONTEND_PARSE_LOSTWRITES_H
#define CUDA_TIDY_FRONTEND_PARSE_LOSTWRITES_H

#include "frontend/parse/Observer.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace cudatidy {

void markLostWrites(const Observations &Seen, clang::ASTContext &Context);

} // namespace cudatidy

#endif
