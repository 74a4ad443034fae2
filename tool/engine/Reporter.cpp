#include "engine/Reporter.h"
#include "engine/Analysis.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <set>

namespace cudatidy::engine {

/// Later uses that follow from one cause are listed up to this many notes.
constexpr size_t MaxNotes = 16;

static void addNote(Finding &F, Note New) {
  if (!llvm::is_contained(F.Notes, New))
    F.Notes.push_back(std::move(New));
}

Draft &Draft::note(Place Where, const llvm::Twine &Message) {
  if (Where)
    addNote(Text, {Where.location(), Message.str()});
  return *this;
}

Draft &Draft::fix(const llvm::Twine &Title, Place Where,
                  const llvm::Twine &With, bool Safe) {
  if (Where.editable())
    Text.Repair = Fix{Title.str(), {{Where.location(), With.str()}}, Safe};
  return *this;
}

Draft &Draft::exchange(const llvm::Twine &Title, Place A, Place B, bool Safe) {
  if (A.editable() && B.editable())
    Text.Repair =
        Fix{Title.str(),
            {{A.location(), B.text().str()}, {B.location(), A.text().str()}},
            Safe};
  return *this;
}

Draft &Reporter::draft(llvm::StringRef Check, Place Where,
                       const llvm::Twine &Message, Evidence Rests,
                       size_t StateIndex) {
  Draft &D = Drafts.emplace_back();
  D.Text = {Where ? Where.location() : Location(), Check.str(), Message.str()};
  D.Rests = Rests;
  D.StateIndex = StateIndex;
  if (OnDraft)
    OnDraft(D);
  return D;
}

/// The branches that all the states took the same way, threads' aside.
static llvm::SmallVector<Decision> guards(llvm::ArrayRef<State> All) {
  llvm::SmallVector<Decision> Common;
  for (const Decision &D : All[0].Decisions)
    if (!D.ByThread && llvm::all_of(All, [&](const State &S) {
          return llvm::is_contained(S.Decisions, D);
        }))
      Common.push_back(D);
  return Common;
}

/// The branch that alone makes the difference between the faulty states and the
/// rest.
static const Decision *culprit(llvm::ArrayRef<State> All, const Draft &D,
                               llvm::ArrayRef<size_t> Faulty) {
  auto Took = [&](size_t Index, const Decision &Taken) {
    return llvm::is_contained(All[Index].Decisions, Taken);
  };
  // Any later branch that they all took could be there to keep them out.
  for (const Decision &Taken : llvm::reverse(All[D.StateIndex].Decisions)) {
    if (!llvm::all_of(Faulty, [&](size_t Index) { return Took(Index, Taken); }))
      continue;
    Decision Opposite = Taken;
    Opposite.Taken = !Taken.Taken;
    bool Explains = llvm::all_of(llvm::seq(All.size()), [&](size_t Index) {
      return llvm::is_contained(Faulty, Index) || Took(Index, Opposite);
    });
    if (Explains || !Taken.ByThread)
      return Explains && !Taken.Blurred ? &Taken : nullptr;
  }
  return nullptr;
}

void Reporter::judgeDrafts(llvm::ArrayRef<State> All) {
  for (Draft &D : Drafts) {
    if (D.Text.Where.File.empty() ||
        BySite.contains({D.Text.Check, D.Text.Where}))
      continue;
    llvm::SmallVector<size_t> Faulty;
    for (const Draft &Other : Drafts)
      if (Other.Text.Check == D.Text.Check &&
          Other.Text.Where == D.Text.Where &&
          !llvm::is_contained(Faulty, Other.StateIndex))
        Faulty.push_back(Other.StateIndex);
    bool Everywhere = Faulty.size() == All.size();
    if (D.Rests == Evidence::Absence) {
      if (!Everywhere || All[D.StateIndex].Unsure ||
          llvm::any_of(guards(All), [&](const Decision &Guard) {
            return Guard.When >= D.GuardsSince &&
                   Guard.In->Depth > D.GuardsBelow;
          }))
        continue;
    } else if (D.Rests == Evidence::Path && !Everywhere) {
      const Decision *Branch = culprit(All, D, Faulty);
      if (!Branch)
        continue;
      D.note(Branch->Where, llvm::Twine("this happens when the condition is ") +
                                (Branch->Taken ? "true" : "false"));
      D.Text.Repair.reset();
      D.FragileSince = std::min(D.FragileSince, Branch->When);
    }
    if (const State &S = All[D.StateIndex];
        S.Damage && S.DamagedAt > D.FragileSince)
      withhold(D, S.Damage);
    else
      accept(D);
  }
  Drafts.clear();
}

/// A file that is known to be incomplete has the better message already.
void Reporter::withhold(const Draft &D, Place Damage) {
  bool Told = Damage.U->Incomplete && Damage.U->Files[0] == D.Text.Where.File;
  if (!Told &&
      BySite.try_emplace({IncompleteAnalysis.str(), D.Text.Where}).second)
    Findings.push_back(
        {D.Text.Where,
         IncompleteAnalysis.str(),
         "this could not be checked, because the code that leads here has an "
         "error",
         {{Damage.location(),
           "mend the error in this function or in a class that it uses; if the "
           "file compiles as it is, give its build's flags"}}});
}

void Reporter::accept(Draft &D) {
  size_t Index = Findings.size();
  if (D.Cause)
    Index = ByCause.try_emplace({D.Text.Check, *D.Cause}, Index).first->second;
  BySite[{D.Text.Check, D.Text.Where}] = Index;
  if (Index == Findings.size() && OnAccept)
    OnAccept(D);
  if (Index == Findings.size())
    Findings.push_back(D.Text);
  else if (Findings[Index].Notes.size() < MaxNotes)
    addNote(Findings[Index], {D.Text.Where, D.Again});
}

void Reporter::withdrawFixes() {
  for (Draft &D : Drafts)
    D.Text.Repair.reset();
}

void Reporter::keepUnedited(Place Where) {
  if (Where)
    Unedited.insert(Where.key());
}

std::vector<Finding> Reporter::take() {
  if (llvm::none_of(Findings,
                    [](const Finding &F) { return F.Repair.has_value(); }))
    return std::move(Findings);
  std::set<Location> Kept;
  for (auto [U, Span] : Unedited)
    Kept.insert(Place{U, ir::SpanId(Span)}.location());
  for (Finding &F : Findings)
    if (F.Repair && Kept.contains(F.Repair->Edits[0].Where))
      F.Repair.reset();
  return std::move(Findings);
}

} // namespace cudatidy::engine
