// Parses one source file to the IR. This header needs none of Clang's.

#ifndef CUDA_TIDY_FRONTEND_PARSE_PARSE_H
#define CUDA_TIDY_FRONTEND_PARSE_PARSE_H

#include "ir/Unit.h"
#include <map>
#include <memory>

namespace cudatidy {

/// Text that takes the place of files on disk, by absolute path.
using Overlay = std::map<std::string, std::string>;

struct ParseRequest {
  enum Languages : uint8_t { Cuda, Cxx, C };
  std::string File; ///< An absolute path.
  Languages Language = Cuda;
  /// Clang's spelling of the options that affect parsing, with absolute paths.
  std::vector<std::string> Flags;
  /// The toolkit's root; empty for the built-in headers.
  std::string CudaPath;
  Overlay Unsaved;
};

/// What a parse depended on, besides its request.
struct ParseInputs {
  std::vector<std::string> Read;   ///< Every file whose text was used.
  std::vector<std::string> Absent; ///< Paths that were tried and not found.
};

struct ParseResult {
  ir::Unit Unit;
  ParseInputs Inputs;
};

/// Keeps what can be reused from one parse to the next. For one thread.
class Parser {
public:
  /// Precompiled headers are kept in CacheFolder, which processes may share.
  explicit Parser(std::string CacheFolder);
  ~Parser();

  /// Never fails: what could not be parsed is told in Unit.Incomplete.
  ParseResult parse(const ParseRequest &Request);

private:
  class Implementation;
  std::unique_ptr<Implementation> Impl;
};

} // namespace cudatidy

#endif
