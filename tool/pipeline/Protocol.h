// What passes between a pipeline and its workers. A worker is the same program
// started again, with a socket as its standard input. It answers one request at
// a time, and exits with a status of its own if it passes a limit.

#ifndef CUDA_TIDY_PIPELINE_PROTOCOL_H
#define CUDA_TIDY_PIPELINE_PROTOCOL_H

#include "frontend/parse/Parse.h"
#include "models/Description.h"
#include "project/Limits.h"

namespace cudatidy::pipeline {

/// The first argument of a worker; the second is its cache folder.
constexpr llvm::StringLiteral WorkerArgument = "--internal-worker";
/// That of the process which makes a temporary folder, sends its path, and
/// removes it once the pipeline is gone, however that came about.
constexpr llvm::StringLiteral JanitorArgument = "--internal-janitor";

enum ExitStatus : uint8_t { OutOfTime = 70, OutOfMemory, Stalled };

/// Unless the last program that the worker analysed had the unit too, its bytes
/// follow the request, in a message of their own.
struct ProgramUnit {
  uint64_t Id = 0;
  bool Owned = false, Context = false;
};

struct AnalysisSettings {
  bool PageableAccess = false;
  bool DescribePointers = false;
  std::vector<models::Description> Functions;
  bool Diagrams = false;
};

struct Request {
  project::Limits Limit;
  /// Answered with a ParseReply. Without it, the answer is an AnalysisResult.
  std::optional<ParseRequest> Parse;
  std::vector<ProgramUnit> Program;
  AnalysisSettings Settings;
};

struct ParseReply {
  std::string Unit;
  ParseInputs Inputs;
};

/// Both fail if the other side has gone.
bool sendMessage(int Socket, llvm::StringRef Bytes);
std::optional<std::string> receiveMessage(int Socket);

/// A worker follows each answer with one of these.
constexpr llvm::StringLiteral Staying = "staying", Retiring = "retiring";

/// Whether this program's main has called serveAsWorker.
inline bool CanBeWorker = false;

} // namespace cudatidy::pipeline

#endif
