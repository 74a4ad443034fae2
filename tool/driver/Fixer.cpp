#include "driver/Fixer.h"
#include "llvm/ADT/EquivalenceClasses.h"

using namespace llvm;

namespace cudatidy {

void Fixer::start(const std::string &Path, SourceText Source) {
  Texts.set(Path, Source);
  Drafts.emplace(Path, Draft(std::move(Source)));
}

Overlay Fixer::overlay() const {
  Overlay Result;
  for (const auto &[Path, D] : Drafts)
    Result[Path] = D.current().Text;
  return Result;
}

Expected<bool> Fixer::startFiles(ArrayRef<Finding> Fixable) {
  size_t Before = Drafts.size();
  for (const Finding &F : Fixable) {
    for (const Edit &E : F.Repair->Edits) {
      if (Drafts.contains(E.Where.File))
        continue;
      Expected<SourceText> Source = readSource(E.Where.File);
      if (!Source)
        return createStringError("cannot read '" + E.Where.File +
                                 "': " + toString(Source.takeError()));
      start(E.Where.File, std::move(*Source));
    }
  }
  return Drafts.size() > Before;
}

Error Fixer::fixAll(Analyse Run) {
  constexpr unsigned MostRounds = 20;
  for (unsigned Round = 0; Round < MostRounds;) {
    Expected<std::vector<Finding>> Findings = Run(overlay());
    if (!Findings)
      return Findings.takeError();
    std::erase_if(*Findings,
                  [&](const Finding &F) { return !isFixable(F, Judgement); });
    // A file may have changed since it was parsed. Analysing again with the
    // text in hand makes sure that the edits belong to that text.
    Expected<bool> Started = startFiles(*Findings);
    if (!Started)
      return Started.takeError();
    if (*Started)
      continue;

    std::stable_partition(Findings->begin(), Findings->end(),
                          [](const Finding &F) { return F.Repair->Safe; });
    Changes Plan;
    for (Finding &F : *Findings)
      if (addFix(Plan, *F.Repair, Texts))
        Fixed.push_back(std::move(F));
    if (Plan.empty())
      return Error::success();
    for (const auto &[Path, Replacements] : Plan) {
      Draft &D = Drafts.at(Path);
      D.apply(Replacements);
      Texts.set(Path, D.current());
    }
    ++Round;
  }
  return createStringError("the fixes for " + Fixed.back().Check + " in '" +
                           Fixed.back().Where.File +
                           "' never come to an end, so no file was changed");
}

Error Fixer::save() {
  EquivalenceClasses<StringRef> Groups;
  for (const Finding &F : Fixed)
    for (const Edit &E : F.Repair->Edits)
      Groups.unionSets(F.Repair->Edits.front().Where.File, E.Where.File);

  auto SaveGroup = [&](auto Paths) -> Error {
    std::vector<PendingWrite> Writes;
    for (StringRef Path : Paths) {
      const Draft &D = Drafts.at(Path.str());
      if (!D.changed())
        continue;
      Expected<PendingWrite> Write = D.prepareWrite(Path);
      if (!Write)
        return Write.takeError();
      Writes.push_back(std::move(*Write));
    }
    for (PendingWrite &Write : Writes)
      if (Error E = Write.commit())
        return E;
    return Error::success();
  };
  Error Errors = Error::success();
  std::set<std::string> GivenUp;
  for (const auto *Group : Groups) {
    if (!Group->isLeader())
      continue;
    if (Error E = SaveGroup(Groups.members(*Group))) {
      Errors = joinErrors(std::move(Errors), std::move(E));
      for (StringRef Path : Groups.members(*Group))
        GivenUp.emplace(Path);
    }
  }

  for (const std::string &Path : GivenUp) {
    Drafts.erase(Path);
    Texts.forget(Path);
  }
  std::erase_if(Fixed, [&](const Finding &F) {
    return GivenUp.contains(F.Repair->Edits.front().Where.File);
  });
  return Errors;
}

} // namespace cudatidy
