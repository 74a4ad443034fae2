// What goes to standard error: progress, errors, the summary and --stats.

#ifndef CUDA_TIDY_DRIVER_STATUS_H
#define CUDA_TIDY_DRIVER_STATUS_H

#include "report/Formats.h"
#include <chrono>
#include <mutex>

namespace cudatidy {

/// Writes each error as one line.
void writeErrors(llvm::Error Errors, llvm::raw_ostream &OS);
void writeWarning(llvm::StringRef Message, llvm::raw_ostream &OS);

/// "1 file" or "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

/// The findings that a report leaves out.
struct Omitted {
  size_t Fixed = 0, Suppressed = 0, InBaseline = 0;
};

void writeSummary(const Report &R, const Omitted &Gone, llvm::raw_ostream &OS);
void writeStatistics(const PipelineResult &Result, const Paths &Names,
                     llvm::raw_ostream &OS);

/// A line on a terminal that is redrawn in place, and wiped at the end. A quick
/// run shows none.
class ProgressLine {
public:
  explicit ProgressLine(llvm::raw_ostream &OS) : OS(OS) {}
  ~ProgressLine();
  void update(size_t Done, size_t Total);

private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds Interval{100};

  llvm::raw_ostream &OS;
  std::mutex Drawing;
  Clock::time_point Due = Clock::now() + Interval;
  size_t Width = 0;
};

} // namespace cudatidy

#endif
