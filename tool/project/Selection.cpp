#include "project/Selection.h"
#include "project/Paths.h"
#include "project/Toolkit.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace cudatidy::project {

/// How many sources outside the named paths are looked at.
static constexpr size_t MaxSearched = 1000;
/// How much of its program is parsed for the sake of one file. Its own callers
/// and callees do not count against the size.
static constexpr size_t MaxContextFiles = 200;
static constexpr uint64_t MaxContextSize = 512 << 10;
/// How many of those may be files that do not use CUDA.
static constexpr size_t MaxPlainFiles = 32;

namespace {

using SourceSet = SetVector<const Source *>;

struct Selector {
  Files &Disk;
  Layout &Tree;
  Configs &Settings;
  Sources &All;
  SourceSet Pool, Starts;
  std::optional<References> Graph;
  size_t Searched = 0;
  /// The files and folders that have been searched.
  StringSet<> Searches;

  void relate() { Graph.emplace(All, SourceList(Pool.begin(), Pool.end())); }
  bool isComplete(const Source &S);
  void search(const Source &For, ArrayRef<StringRef> Paths);
  bool searchAround(const Source &S, unsigned Level);
  void widen();
  struct Context {
    SourceSet Files;
    bool Full = false; ///< Whether some were left out for their size.
  };
  Context context(const Source &S, bool ThroughStarts);
};

} // namespace

/// Whether the pool has what S uses, and either a main that leads to S or more
/// of its program than will be parsed.
bool Selector::isComplete(const Source &S) {
  auto IsResolved = [&](const Source *File) {
    return Graph->isResolved(*File);
  };
  const SourceList &Callers = Graph->callers(S);
  return IsResolved(&S) &&
         ((Graph->isReached(S) && all_of(Callers, IsResolved)) ||
          (!Callers.empty() && context(S, /*ThroughStarts=*/false).Full));
}

void Selector::search(const Source &For, ArrayRef<StringRef> Paths) {
  for (StringRef Path : Paths) {
    if (Searched >= MaxSearched)
      return;
    if (!isSource(fileType(Path)) || !Tree.namedFolder(Path).empty() ||
        !Searches.insert(Path).second || Settings.isExcluded(Path, false))
      continue;
    ++Searched;
    if (Tree.mayUse(For.Path, Path) || Tree.mayUse(Path, For.Path) ||
        any_of(For.Included.Headers,
               [&](StringRef H) { return parent(H) == parent(Path); }))
      Pool.insert(&All.get(Path));
    else
      Searches.erase(Path);
  }
}

/// Looks beside S and its headers, then below each folder above it in turn.
/// False once there is nowhere further to look.
bool Selector::searchAround(const Source &S, unsigned Level) {
  StringRef Folder = parent(S.Path), Root = Tree.root(Folder);
  if (Level == 0) {
    for (StringRef File :
         concat<const StringRef>(ArrayRef(S.Path), S.Included.Headers)) {
      if (!isWithin(File, Root) || !Searches.insert(parent(File)).second)
        continue;
      const std::vector<std::string> &Beside =
          Tree.contents(parent(File)).Files;
      search(S, std::vector<StringRef>(Beside.begin(), Beside.end()));
    }
    return true;
  }
  while (--Level > 0)
    Folder = parent(Folder);
  if (!isWithin(Folder, Root))
    return false;
  if (Tree.namedFolder(Folder).empty() &&
      Searches.insert(child(Folder, "")).second)
    search(S, Tree.walk(Folder));
  return true;
}

void Selector::widen() {
  SourceList Open;
  for (const Source *S : Starts)
    if (Tree.root(parent(S->Path)) != Tree.namedFolder(S->Path))
      Open.push_back(S);
  for (unsigned Level = 0; !Open.empty() && Searched < MaxSearched; ++Level) {
    size_t Before = Pool.size();
    erase_if(Open, [&](const Source *S) {
      return isComplete(*S) || !searchAround(*S, Level);
    });
    if (Pool.size() > Before)
      relate();
  }
}

/// The files that lead to S and the files that they use, nearest first. Callers
/// of a callee are left out: they are other programs that share a library.
Selector::Context Selector::context(const Source &S, bool ThroughStarts) {
  struct Step {
    const Source *File;
    bool Upward;
  };
  std::vector<Step> Work = {{&S, true}};
  Context Result;
  auto &[Found, Full] = Result;
  uint64_t Size = 0, Plain = 0;
  for (size_t I = 0; I < Work.size(); ++I) {
    auto Take = [&](ArrayRef<const Source *> Files, bool Upward, bool Direct) {
      for (const Source *File : Files) {
        if (File == &S || Found.contains(File) ||
            (!ThroughStarts && Starts.contains(File)))
          continue;
        uint64_t Bytes = Disk.status(File->Path).Size;
        if (Found.size() >= MaxContextFiles ||
            (!File->UsesCuda && Plain >= MaxPlainFiles) ||
            (!Direct && Size + Bytes > MaxContextSize)) {
          Full = true;
          continue;
        }
        Size += Bytes;
        Plain += !File->UsesCuda;
        Found.insert(File);
        Work.push_back({File, Upward});
      }
    };
    Step From = Work[I];
    if (From.Upward)
      Take(Graph->callers(*From.File), true, I == 0);
    // A fragment's includer has its callees.
    if (!From.Upward || !Graph->isFragment(*From.File))
      Take(Graph->callees(*From.File), false, I == 0);
    // With no main, what a field holds is known from every store to it.
    if (I == 0 && !Graph->isReached(S))
      Take(Graph->sharers(S), false, false);
  }
  return Result;
}

/// Whether a header is a project's copy of one that comes with the toolkit.
static bool isToolkitCopy(StringRef Path, StringRef Root) {
  StringRef Inner = Path.drop_front(Root.size());
  return Inner.contains("/thrust/") || Inner.contains("/cub/") ||
         Inner.contains("/cuda/std/");
}

Selection select(Files &Disk, Layout &Tree, Configs &Settings, Sources &All,
                 ArrayRef<StringRef> Found, ArrayRef<StringRef> Named,
                 bool Alone) {
  Selector S{Disk, Tree, Settings, All};
  Selection Result;
  for (StringRef Path : Found) {
    if (isSource(fileType(Path))) {
      const Source &File = All.get(Path);
      S.Pool.insert(&File);
      if (File.UsesCuda)
        S.Starts.insert(&File);
    } else if (const Outline &O = Disk.outline(Path);
               ((O.CudaCode && O.HasBodies) ||
                (Disk.digest(Path) == 0 && Path.ends_with(".cuh"))) &&
               !isToolkitCopy(Path, Tree.namedFolder(Path))) {
      Result.Included.push_back(&All.get(Path));
    }
  }
  for (StringRef Path : Named) {
    S.Pool.insert(&All.get(Path));
    S.Starts.insert(&All.get(Path));
  }
  S.relate();
  if (!Alone)
    S.widen();

  // A plain file matters only if its program uses CUDA.
  auto UsesCuda = [](const Source *File) { return File->UsesCuda; };
  S.Starts.remove_if([&](const Source *File) {
    return !File->UsesCuda &&
           none_of(S.context(*File, /*ThroughStarts=*/true).Files, UsesCuda);
  });
  SourceSet Chosen;
  for (const Source *File : S.Starts) {
    if (isSource(fileType(File->Path)) && S.Graph->isFragment(*File))
      Result.Included.push_back(File);
    else
      Chosen.insert(File);
    Chosen.insert_range(S.context(*File, /*ThroughStarts=*/false).Files);
    // A file that one program includes, another may link with.
    if (!S.Graph->isFragment(*File))
      for (const Source *Callee : S.Graph->callees(*File))
        if (S.Starts.contains(Callee))
          Chosen.insert(Callee);
  }
  Result.Chosen.assign(Chosen.begin(), Chosen.end());
  return Result;
}

} // namespace cudatidy::project
