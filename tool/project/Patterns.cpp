#include "project/Patterns.h"
#include "project/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include <fnmatch.h>

using namespace llvm;

namespace cudatidy::project {

void Patterns::add(StringRef Base, StringRef Line) {
  Line.consume_back("\r");
  while (Line.ends_with(" ") && !Line.ends_with("\\ "))
    Line = Line.drop_back();
  if (Line.starts_with("#"))
    return;
  Pattern P{Base.str()};
  P.Negated = Line.consume_front("!");
  P.OnlyFolders = Line.consume_back("/");
  P.Anchored = Line.contains('/');
  for (StringRef Part : split(Line, '/'))
    if (!Part.empty())
      P.Parts.emplace_back(Part);
  if (P.Parts.empty())
    return;
  // "a/**" is what is inside a, and not a itself.
  if (P.Anchored && P.Parts.back() == "**")
    P.Parts.emplace_back("*");
  List.push_back(std::move(P));
}

static bool matchName(const std::string &Glob, const std::string &Name) {
  return fnmatch(Glob.c_str(), Name.c_str(), 0) == 0;
}

/// Only the latest "**" is ever backed up to, which keeps this quadratic.
static bool matchParts(ArrayRef<std::string> Globs, StringRef Path) {
  std::optional<std::pair<size_t, StringRef>> Retry;
  size_t Next = 0;
  while (!Path.empty()) {
    auto [Name, Rest] = Path.split('/');
    if (Next < Globs.size() && Globs[Next] == "**") {
      Retry = {++Next, Path};
    } else if (Next < Globs.size() && matchName(Globs[Next], Name.str())) {
      ++Next;
      Path = Rest;
    } else if (Retry) {
      Next = Retry->first;
      Path = Retry->second = Retry->second.split('/').second;
    } else {
      return false;
    }
  }
  return Next == Globs.size();
}

std::optional<bool> Patterns::match(StringRef Path, bool IsFolder) const {
  if (List.empty())
    return std::nullopt;
  std::string Name = baseName(Path).str();
  for (const Pattern &P : reverse(List)) {
    if ((P.OnlyFolders && !IsFolder) || isWithin(P.Base, Path))
      continue;
    if (P.Anchored
            ? isWithin(Path, P.Base) && matchParts(P.Parts, below(P.Base, Path))
            : matchName(P.Parts[0], Name))
      return !P.Negated;
  }
  return std::nullopt;
}

} // namespace cudatidy::project
