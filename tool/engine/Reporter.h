// Decides which faults become findings. A check sees one state at a time, and
// what it reports is a draft until every state has run the instruction.

#ifndef CUDA_TIDY_ENGINE_REPORTER_H
#define CUDA_TIDY_ENGINE_REPORTER_H

#include "engine/State.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Twine.h"
#include <deque>
#include <functional>
#include <map>

namespace cudatidy::engine {

enum class Evidence : uint8_t {
  /// The code is wrong however it is reached.
  Spelling,
  /// Every state is faulty, or those on one side of one branch are and no later
  /// branch could be there to keep them out.
  Path,
  /// It rests on something not having happened: every state must be faulty, and
  /// no code may have been lost to a parse error.
  Absence,
};

struct Draft {
  Finding Text;
  Evidence Rests = Evidence::Path;
  /// For an absence, branches that came after this time and are deeper in the
  /// stack than this may be guards.
  Time GuardsSince = UINT32_MAX;
  unsigned GuardsBelow = 0;
  /// A guard or a statement that a parse error cost could have made the code
  /// right, if it came after this time.
  Time FragileSince = UINT32_MAX;
  /// Drafts with one cause become one finding, and notes of it.
  std::optional<Location> Cause;
  std::string Again; ///< The text of that note.
  size_t StateIndex = 0;

  Draft &note(Place Where, const llvm::Twine &Message);
  /// Offers to replace some source, if that is spelled where it stands.
  Draft &fix(const llvm::Twine &Title, Place Where, const llvm::Twine &With,
             bool Safe);
  /// Offers to exchange two stretches of source, likewise.
  Draft &exchange(const llvm::Twine &Title, Place A, Place B, bool Safe);
};

class Reporter {
public:
  Draft &draft(llvm::StringRef Check, Place Where, const llvm::Twine &Message,
               Evidence Rests, size_t StateIndex);
  /// Accepts or drops the drafts of the instruction that the states just ran.
  void judge(llvm::ArrayRef<State> All) {
    if (!Drafts.empty())
      judgeDrafts(All);
  }
  /// The place is right as it stands in some other call, so no edit mends it.
  void keepUnedited(Place Where);
  /// Of the instruction that is running.
  void withdrawFixes();
  std::vector<Finding> take();

  /// If set, these are called as a draft is begun and as it becomes a finding.
  std::function<void(Draft &)> OnDraft, OnAccept;

private:
  void judgeDrafts(llvm::ArrayRef<State> All);
  void withhold(const Draft &D, Place Damage);
  void accept(Draft &D);

  std::deque<Draft> Drafts;
  std::vector<Finding> Findings;
  std::map<std::pair<std::string, Location>, size_t> BySite, ByCause;
  llvm::DenseSet<std::pair<const ir::Unit *, uint32_t>> Unedited;
};

} // namespace cudatidy::engine

#endif
