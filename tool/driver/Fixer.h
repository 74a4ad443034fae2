// Applies fixes until none is left. One fix can overlap another or bring a new
// one to light, so the texts are fixed in memory and analysed again, and only
// the end result is written. A second --fix then has nothing to do.

#ifndef CUDA_TIDY_DRIVER_FIXER_H
#define CUDA_TIDY_DRIVER_FIXER_H

#include "frontend/parse/Parse.h"
#include "report/Draft.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudatidy {

class Fixer {
public:
  /// Returns the findings for these texts in the place of those on disk.
  using Analyse =
      llvm::function_ref<llvm::Expected<std::vector<Finding>>(const Overlay &)>;

  /// Texts is kept up to date with the drafts.
  Fixer(Sources &Texts, bool Judgement) : Texts(Texts), Judgement(Judgement) {}

  /// Gives a file's text, which is otherwise read from disk.
  void start(const std::string &Path, SourceText Source);

  /// The last call of Run is on the final texts.
  llvm::Error fixAll(Analyse Run);

  /// Saves the changed files. Files that one fix spans are saved together or
  /// not at all; drafts that could not be saved are given up, with their fixes.
  llvm::Error save();

  const std::map<std::string, Draft> &drafts() const { return Drafts; }
  Overlay overlay() const;
  /// The findings whose fixes were applied, with the places they had then.
  llvm::ArrayRef<Finding> fixed() const { return Fixed; }

private:
  /// Reads the files that the fixes touch. Returns whether any was new.
  llvm::Expected<bool> startFiles(llvm::ArrayRef<Finding> Fixable);

  Sources &Texts;
  bool Judgement;
  std::map<std::string, Draft> Drafts;
  std::vector<Finding> Fixed;
};

} // namespace cudatidy

#endif
