// A file that is being fixed in memory, over one or more rounds. It remembers
// which lines are still the original's, so a diff needs no search.

#ifndef CUDA_TIDY_REPORT_DRAFT_H
#define CUDA_TIDY_REPORT_DRAFT_H

#include "report/Fixes.h"
#include "report/Save.h"

namespace cudatidy {

class Draft {
public:
  explicit Draft(SourceText Source);

  const SourceFile &current() const { return Current; }
  bool changed() const { return Current.Text != Original.Text; }

  /// The offsets are those of the current text.
  void apply(const std::set<Replacement> &Replacements);

  /// A unified diff for `patch -p1` or `git apply`.
  std::string diff(llvm::StringRef Name) const;

  /// Fails if the file at Path no longer holds the original.
  llvm::Expected<PendingWrite> prepareWrite(llvm::StringRef Path) const;

private:
  /// A line that stands unchanged in both texts, by its offset in each.
  struct KeptLine {
    size_t Old, New, Size;
  };
  SourceFile Original, Current;
  std::vector<KeptLine> Kept;
};

} // namespace cudatidy

#endif
