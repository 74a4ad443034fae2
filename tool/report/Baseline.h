// Knowing a finding again after the code around it has changed: baselines, and
// the fingerprints that CI services compare between branches. Both rest on the
// file, the check and the text of the line. Line numbers move, and messages
// change from one release to the next.

#ifndef CUDA_TIDY_REPORT_BASELINE_H
#define CUDA_TIDY_REPORT_BASELINE_H

#include "pipeline/Pipeline.h"
#include "report/Paths.h"
#include "report/Sources.h"

namespace cudatidy {

/// One for each finding, all different.
std::vector<std::string> fingerprints(llvm::ArrayRef<Finding> Findings,
                                      Sources &Texts, const Paths &Names);

class Baseline {
public:
  static llvm::Expected<Baseline> read(llvm::StringRef Path,
                                       const Paths &Names);
  /// Like read, but a file that is absent or empty is an empty baseline.
  static llvm::Expected<Baseline> readOrStart(llvm::StringRef Path,
                                              const Paths &Names);

  /// Removes the findings that are listed, and returns their number.
  size_t hide(std::vector<Finding> &Findings, Sources &Texts) const;

  /// Lists these findings in the place of those of the same files and checks.
  /// Entries that the run had no say in stay, unless their file is gone.
  void record(llvm::ArrayRef<Finding> Findings,
              llvm::ArrayRef<AnalysedFile> Analysed, Sources &Texts);
  llvm::Error write() const;

private:
  struct Entry {
    std::string File, Check, Code;
    /// The line before, which tells equal lines apart.
    std::string After;
  };

  Baseline(llvm::StringRef Path, const Paths &Names);
  std::string nameOf(llvm::StringRef File) const;
  Entry entryFor(const Finding &F, Sources &Texts) const;
  bool isGone(const Entry &E) const;

  std::string Path;
  std::string Root; ///< What the entries' files are relative to.
  std::vector<Entry> Entries;
};

} // namespace cudatidy

#endif
