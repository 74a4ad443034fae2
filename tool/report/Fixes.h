// From a finding's fix to the bytes that change, and the choice of fixes that
// can be applied together.

#ifndef CUDA_TIDY_REPORT_FIXES_H
#define CUDA_TIDY_REPORT_FIXES_H

#include "report/Finding.h"
#include "report/Sources.h"
#include <map>
#include <set>

namespace cudatidy {

/// What an edit puts in its place, with the file's line ends and indentation.
std::string replacementText(const Edit &E, const SourceFile &File);

/// An edit in offsets into SourceText::Text.
struct Replacement {
  size_t Begin = 0, End = 0;
  std::string Text;

  auto operator<=>(const Replacement &) const = default;
};

/// Replacements that do not overlap, by file.
using Changes = std::map<std::string, std::set<Replacement>>;

/// Whether --fix, or with Judgement --fix-notes, would try this finding's fix.
/// Neither changes a notebook.
bool isFixable(const Finding &F, bool Judgement);

/// Adds a fix whole or not at all, and returns what it added: edits that Plan
/// has already are shared. Fails if the fix overlaps Plan, does not fit the
/// text, or changes nothing.
std::optional<Changes> addFix(Changes &Plan, const Fix &Repair, Sources &Texts);

std::string applyReplacements(llvm::StringRef Text,
                              const std::set<Replacement> &Replacements);

} // namespace cudatidy

#endif
