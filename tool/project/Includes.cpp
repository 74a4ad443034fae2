#include "project/Includes.h"
#include "project/Flags.h"
#include "project/Paths.h"
#include "project/Toolkit.h"

using namespace llvm;

namespace cudatidy::project {

/// A name that more files than this have says nothing of which is meant.
static constexpr size_t MaxCandidates = 64;

struct Includes::Search {
  StringRef File;
  std::vector<std::string> Given, Inferred;
  Closure Result;
};

bool Includes::isSystem(StringRef Name) {
  auto [Slot, New] = System.try_emplace(Name);
  if (New)
    Slot->second = isSystemHeader(Disk, Toolkit, Name);
  return Slot->second;
}

/// The places that builds usually search, at one level of the tree.
const std::vector<std::string> &Includes::nearbyFolders(StringRef Folder) {
  auto [Slot, New] = Nearby.try_emplace(Folder);
  std::vector<std::string> &Folders = Slot->second;
  if (!New)
    return Folders;
  auto AddShared = [&](const std::string &Outer) {
    const Layout::Contents &C = Tree.contents(Outer);
    for (const std::string &Inner :
         concat<const std::string>(C.Folders, C.Links))
      if (isSharedFolder(Inner))
        Folders.push_back(Inner);
  };
  Folders.emplace_back(Folder);
  AddShared(Folder.str());
  for (size_t I = 1, End = Folders.size(); I < End; ++I)
    AddShared(std::string(Folders[I]));
  const std::vector<std::string> &Hinted = Tree.hints(Folder).Folders;
  Folders.insert(Folders.begin() + 1, Hinted.begin(), Hinted.end());
  return Folders;
}

std::string Includes::searchNearby(StringRef File, StringRef Name) {
  StringRef Root = Tree.root(parent(File));
  for (StringRef Up = parent(File); isWithin(Up, Root); Up = parent(Up))
    for (const std::string &Folder : nearbyFolders(Up))
      // A name such as "../a/x.h" could lead into any folder.
      if (Disk.holds(Folder, Name) &&
          (!Name.starts_with(".") || Tree.mayUse(File, resolve(Folder, Name))))
        return Folder;
  return "";
}

std::string Includes::searchTree(StringRef File, StringRef Name) {
  StringRef Root = Tree.root(parent(File));
  std::string Suffix = resolve("/", Name);
  if (Name.contains(".."))
    return "";
  for (StringRef Up = parent(File); isWithin(Up, Root); Up = parent(Up)) {
    auto [Index, New] = Indexes.try_emplace(Up);
    if (New)
      for (StringRef Path : Tree.walk(Up))
        Index->second[baseName(Path)].push_back(Path);
    auto Named = Index->second.find(baseName(Name));
    if (Named == Index->second.end())
      continue;
    if (Named->second.size() > MaxCandidates)
      break;
    StringRef Best;
    bool Ambiguous = false;
    for (StringRef Path : Named->second) {
      if (!Path.ends_with(Suffix) || !Tree.mayUse(File, Path))
        continue;
      if (Best.empty() || Path.count('/') < Best.count('/'))
        std::tie(Best, Ambiguous) = std::pair(Path, false);
      else if (Path.count('/') == Best.count('/'))
        Ambiguous |= branchTo(Path, File) != branchTo(Best, File) &&
                     Disk.digest(Path) != Disk.digest(Best);
    }
    if (!Best.empty())
      return Ambiguous ? "" : Best.drop_back(Suffix.size()).str();
  }
  return "";
}

/// Code from Windows often spells a header's name in the wrong case.
std::string Includes::locateInAnyCase(Search &S, StringRef From,
                                      StringRef Name) {
  std::vector<std::string> Folders = {parent(From).str()};
  append_range(Folders, S.Given);
  size_t Searched = Folders.size();
  StringRef Root = Tree.root(parent(S.File));
  for (StringRef Up = parent(S.File); isWithin(Up, Root); Up = parent(Up))
    append_range(Folders, nearbyFolders(Up));
  for (auto [Index, Folder] : enumerate(Folders)) {
    std::string Path = Disk.findInAnyCase(Folder, Name);
    if (Path.empty() || (Index >= Searched && !Tree.mayUse(S.File, Path)))
      continue;
    if (Index >= Searched && !is_contained(S.Inferred, Folder)) {
      S.Result.Flags.push_back("-idirafter" + Folder);
      S.Inferred.push_back(Folder);
    }
    return Path;
  }
  S.Result.Missing = true;
  return "";
}

std::string Includes::locate(Search &S, StringRef From,
                             const Outline::Include &Header) {
  StringRef Name = Header.Path;
  std::string Path;
  auto IsIn = [&](StringRef Folder) {
    Path = resolve(Folder, Name);
    return Disk.isFile(Path);
  };
  if ((Header.Quoted && IsIn(parent(From))) || any_of(S.Given, IsIn))
    return Path;
  if (isSystem(Name)) {
    // A project's own "error.h" has to come before the system's. That is safe
    // only for a folder with no header that the toolkit's could ask for.
    if (!Header.Quoted || isStandardHeader(Name))
      return "";
    std::string Folder = searchNearby(S.File, Name);
    if (Folder.empty() ||
        any_of(Disk.list(Folder).Entries,
               [](const Files::Entry &E) { return isStandardHeader(E.Name); }))
      return "";
    S.Result.Flags.push_back("-iquote" + Folder);
    S.Given.push_back(Folder);
    return resolve(Folder, Name);
  }
  if (any_of(S.Inferred, IsIn))
    return Path;
  std::string Folder = IsIn(parent(From)) ? parent(From).str() : "";
  if (Folder.empty())
    Folder = searchNearby(S.File, Name);
  if (Folder.empty())
    Folder = searchTree(S.File, Name);
  if (Folder.empty())
    return locateInAnyCase(S, From, Name);
  // These come after the system's folders, whose headers they cannot shadow.
  S.Result.Flags.push_back("-idirafter" + Folder);
  S.Inferred.push_back(Folder);
  return resolve(Folder, Name);
}

Closure Includes::follow(StringRef File, ArrayRef<std::string> Flags) {
  Search S{File};
  using Pending = std::pair<StringRef, const Outline::Include *>;
  std::vector<Pending> Stack;
  auto Enter = [&](StringRef From, ArrayRef<Outline::Include> Headers) {
    for (const Outline::Include &Header : reverse(Headers))
      Stack.emplace_back(From, &Header);
  };
  std::vector<Outline::Include> Forced;
  for (auto [Index, Flag] : enumerate(Flags))
    if (Index > 0 && Flags[Index - 1] == "-include")
      Forced.push_back({Flag, true});
    else if (!includeFolder(Flag).empty())
      S.Given.emplace_back(includeFolder(Flag));
  Enter(File, Disk.outline(File).Includes);
  Enter(File, Forced);

  DenseSet<StringRef> Seen = {File};
  while (!Stack.empty()) {
    auto [From, Header] = Stack.back();
    Stack.pop_back();
    std::string Found = locate(S, From, *Header);
    if (Found.empty() || isSystemPath(Toolkit, Found) ||
        (!Header->Quoted && isStandardHeader(Header->Path)))
      continue;
    StringRef Path = Paths.insert(Found).first->first();
    S.Result.Circular |= Path == File;
    if (!Seen.insert(Path).second)
      continue;
    S.Result.Headers.push_back(Path);
    Enter(Path, Disk.outline(Path).Includes);
  }
  return std::move(S.Result);
}

} // namespace cudatidy::project
