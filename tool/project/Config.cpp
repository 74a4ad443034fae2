#include "project/Config.h"
#include "checks/Checks.h"
#include "project/ConfigFile.h"
#include "project/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <fnmatch.h>

using namespace llvm;

namespace cudatidy::project {

Config::Config() {
  for (const CheckInfo &Check : allChecks())
    if (Check.OnByDefault)
      Checks.insert(Check.Name);
}

std::string suggestion(StringRef Word, ArrayRef<StringRef> Choices) {
  StringRef Best;
  unsigned Least = std::max<size_t>(2, Word.size() / 3) + 1;
  for (StringRef Choice : Choices) {
    unsigned Distance = Word.edit_distance_insensitive(Choice, true, Least);
    if (Word.size() > 3 && Choice.contains_insensitive(Word))
      Distance = std::min(Distance, 2U);
    if (Distance < Least && size_t(Distance) * 2 < Word.ltrim('-').size())
      std::tie(Best, Least) = std::pair(Choice, Distance);
  }
  return Best.empty() ? "" : ("; did you mean '" + Best + "'?").str();
}

Error Config::applyChecks(StringRef Globs) {
  SmallVector<StringRef> List, Names;
  SplitString(Globs, List, ", \t\r\n");
  for (const CheckInfo &Check : allChecks())
    Names.push_back(Check.Name);
  for (StringRef Glob : List) {
    bool Off = Glob.consume_front("-"), Matched = false;
    for (StringRef Name : Names) {
      if (fnmatch(Glob.str().c_str(), Name.str().c_str(), 0) != 0)
        continue;
      Matched = true;
      if (Off)
        Checks.erase(Name);
      else
        Checks.insert(Name);
    }
    if (Matched)
      continue;
    std::string Hint = suggestion(Glob, Names);
    return createStringError(
        "unknown check '" + Glob + "'" +
        (Hint.empty() ? "; --list-checks --checks='*' names them all" : Hint));
  }
  return Error::success();
}

Flags translateExtraArgs(const Files &Disk, ArrayRef<std::string> Arguments,
                         StringRef Folder, const Twine &Where,
                         std::vector<std::string> &Warnings) {
  Flags Result =
      translateFlags(Arguments, Dialect::Gcc, Folder,
                     [&](StringRef Path) { return Disk.tryText(Path); });
  for (const std::string &Option : Result.Refused)
    Warnings.push_back((Where + "ignoring '" + Option +
                        "', which is not a compiler option that is supported")
                           .str());
  return Result;
}

Configs::Configs(Files &Disk, StringRef File, StringRef Checks,
                 ArrayRef<std::string> Arguments)
    : Disk(Disk), Checks(Checks), Fixed(!File.empty()) {
  std::string Current = currentFolder();
  ExtraArgs = translateExtraArgs(Disk, Arguments, Current, "", Warnings);
  Outermost = &load("", Current);
  if (Fixed)
    Outermost = &load(resolve(Current, File), Current);
}

const Configs::Loaded &Configs::load(StringRef Path, StringRef Base) {
  Loaded &L = All.emplace_back();
  auto Keep = [&](Error Failure) {
    if (std::string Text = toString(std::move(Failure)); L.Mistake.empty())
      L.Mistake = Text;
  };
  if (!Path.empty())
    Keep(readConfigFile(
        Disk, Path, Base,
        [&]() -> const Config & { return find(parent(Base)).Own; }, L.Own,
        Warnings));
  L.Final = L.Own;
  L.Final.ExtraArgs.append(ExtraArgs);
  Keep(L.Final.applyChecks(Checks));
  if (Mistake.empty())
    Mistake = L.Mistake;
  return L;
}

const Configs::Loaded &Configs::find(StringRef Folder) {
  if (Fixed || Folder.empty())
    return *Outermost;
  const Loaded *&Slot = ByFolder[Folder];
  if (!Slot) {
    std::string Path = child(Folder, ".cuda-tidy");
    Slot = Disk.status(Path).Kind == Files::Missing ? &find(parent(Folder))
                                                    : &load(Path, Folder);
  }
  return *Slot;
}

const Config &Configs::forFolder(StringRef Folder) {
  return find(Folder).Final;
}

bool Configs::isExcluded(StringRef Path, bool IsFolder) {
  StringRef Folder = parent(Path);
  if (Folder.empty())
    return false;
  auto Known = ExcludedFolders.find(Folder);
  if (Known == ExcludedFolders.end())
    Known = ExcludedFolders.try_emplace(Folder, isExcluded(Folder, true)).first;
  return Known->second ||
         forFolder(Folder).Exclude.match(Path, IsFolder).value_or(false);
}

StringRef Configs::mistakeIn(StringRef Folder) {
  SaveAndRestore Unchanged(Mistake);
  const Loaded &Own = find(Folder);
  return &Own == &find(parent(Folder)) ? StringRef() : Own.Mistake;
}

Error Configs::takeError() {
  return Mistake.empty() ? Error::success() : createStringError(Mistake);
}

} // namespace cudatidy::project
