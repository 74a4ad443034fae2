// Spellings that nvcc or a notebook accepts and Clang does not. They are mended
// in place, so that everything else keeps its line and column.

#ifndef CUDA_TIDY_FRONTEND_PARSE_DIALECT_H
#define CUDA_TIDY_FRONTEND_PARSE_DIALECT_H

#include <string>

namespace cudatidy {

/// Turns `k << <g, b>> >(x)` into `k <<< g, b>>> (x)`.
void joinLaunchBrackets(std::string &Text);

/// Blanks a first line such as `%%writefile add.cu`.
void blankNotebookMagic(std::string &Text);

/// In Shift JIS, GBK and Big5 a character may end in the byte of a backslash,
/// which at the end of a comment would swallow the next line.
void blankFalseSplices(std::string &Text);

} // namespace cudatidy

#endif
