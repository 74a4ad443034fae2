#include "project/Layout.h"
#include "project/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy::project {

bool isSharedFolder(StringRef Path) {
  static const StringSet<> Names = {
      "include",    "includes",    "inc",      "headers",  "src",
      "source",     "sources",     "common",   "commons",  "shared",
      "lib",        "libs",        "util",     "utils",    "utility",
      "utilities",  "helper",      "helpers",  "support",  "third_party",
      "thirdparty", "third-party", "3rdparty", "external", "extern",
      "vendor",     "deps"};
  return Names.contains(baseName(Path).lower());
}

/// Whether a folder is named as one part of a project, and not as a project.
static bool isPart(StringRef Folder) {
  return isSharedFolder(Folder) ||
         is_contained({"cuda", "gpu", "kernels", "test", "tests"},
                      baseName(Folder).lower());
}

/// Files that nvcc leaves behind with --keep.
static bool isIntermediate(StringRef Name) {
  return Name.starts_with("tmpxft_") || Name.contains(".cudafe1.") ||
         Name.ends_with(".fatbin.c") || Name.ends_with(".reg.c");
}

StringRef branchTo(StringRef Path, StringRef Other) {
  StringRef Top = commonFolder(parent(Path), parent(Other));
  return Path.take_front(Path.find('/', Top.size() + 1));
}

Layout::Layout(Files &Disk, StringSet<> Named)
    : Disk(Disk), Named(std::move(Named)), Unrelated{"/", "/tmp", "/var/tmp"},
      Current(currentFolder()) {
  SmallString<128> Folder;
  if (sys::path::home_directory(Folder))
    Unrelated.insert(resolve("/", Folder));
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Folder);
  Unrelated.insert(resolve("/", Folder));
}

bool Layout::has(StringRef Folder, StringRef Name) {
  return Disk.status(child(Folder, Name)).Kind != Files::Missing;
}

StringRef Layout::namedFolder(StringRef Path) const {
  StringRef Outermost;
  for (; !Path.empty(); Path = parent(Path))
    if (Named.contains(Path))
      Outermost = Path;
  return Outermost;
}

StringRef Layout::climb(StringRef Start) {
  StringRef Root = Start;
  for (StringRef Folder = Start; !Folder.empty(); Folder = parent(Folder)) {
    if (Folder != Start &&
        (Unrelated.contains(Folder) || isBuildOutput(Folder)))
      break;
    if (has(Folder, ".git")) {
      // What a repository ignores is no part of it.
      for (StringRef Up = Start; Up != Folder; Up = parent(Up))
        if (isIgnored(Up, /*IsFolder=*/true, Folder))
          return Root;
      return Folder;
    }
    if (Folder == Current ||
        (Folder == parent(Root) && (isPart(Root) || !Disk.isFolder(Root))) ||
        has(Folder, ".cuda-tidy") || has(Folder, "CMakeLists.txt") ||
        has(Folder, "Makefile") || has(Folder, "compile_commands.json"))
      Root = Folder;
  }
  return Root;
}

StringRef Layout::root(StringRef Folder) {
  auto &Slot = *Roots.try_emplace(Folder).first;
  if (Slot.second.empty()) {
    Folder = Slot.first();
    StringRef Outer = namedFolder(Folder);
    Slot.second =
        Outer.empty() || Outer == Folder ? climb(Folder) : root(Outer);
  }
  return Slot.second;
}

bool Layout::isBuildOutput(StringRef Folder) {
  StringRef Name = baseName(Folder);
  if (is_contained({"CMakeFiles", "node_modules", "__MACOSX"}, Name))
    return true;
  const Files::Listing &Listing = Disk.list(Folder);
  for (StringRef Mark : {"CACHEDIR.TAG", "pyvenv.cfg", "conda-meta",
                         "meson-private", "DO_NOT_BUILD_HERE"})
    if (Listing.has(Mark))
      return true;
  // A build in the source folder leaves these too.
  if (Listing.has("CMakeCache.txt") || Listing.has("CMakeFiles"))
    return !Listing.has("CMakeLists.txt");
  return Name == "build" && any_of(Listing.Entries, [](const Files::Entry &E) {
           return E.Name == "build.ninja" || E.Name.starts_with("temp.") ||
                  E.Name.starts_with("bdist.");
         });
}

const Patterns &Layout::ignoreRules(StringRef Folder) {
  auto [Slot, New] = IgnoreRules.try_emplace(Folder);
  if (New)
    for (StringRef Name : {".git/info/exclude", ".gitignore"}) {
      std::string Text = Disk.tryText(child(Folder, Name)).value_or("");
      for (StringRef Line : split(Text, '\n'))
        Slot->second.add(Folder, Line);
    }
  return Slot->second;
}

bool Layout::isIgnored(StringRef Path, bool IsFolder, StringRef Top) {
  for (StringRef Up = parent(Path); isWithin(Up, Top); Up = parent(Up)) {
    if (std::optional<bool> Verdict = ignoreRules(Up).match(Path, IsFolder))
      return *Verdict;
    if (has(Up, ".git"))
      break;
  }
  return false;
}

const Layout::Contents &Layout::contents(StringRef Folder) {
  auto [Slot, New] = ContentsOf.try_emplace(Folder);
  Contents &C = Slot->second;
  if (!New)
    return C;
  bool Outside = namedFolder(Folder).empty();
  if ((Outside && Budget < 0) ||
      (!Named.contains(Folder) && isBuildOutput(Folder)))
    return C;
  const std::vector<Files::Entry> &Entries = Disk.list(Folder).Entries;
  if (Outside)
    Budget -= int64_t(Entries.size());
  StringRef Top = root(Folder);
  for (const Files::Entry &E : Entries) {
    bool IsFolder = E.Kind == Files::Folder;
    if (E.Name.starts_with(".") || (E.Link && E.Name.starts_with("bazel-")) ||
        (!IsFolder &&
         (fileType(E.Name) == FileType::Other || isIntermediate(E.Name))))
      continue;
    std::string Path = child(Folder, E.Name);
    if (!isIgnored(Path, IsFolder, Top))
      (E.Link ? C.Links : IsFolder ? C.Folders : C.Files).push_back(Path);
  }
  return C;
}

std::vector<StringRef> Layout::walk(StringRef Folder,
                                    function_ref<bool(StringRef)> Enter) {
  std::vector<StringRef> Found, Folders = {Folder}, Links;
  // Links wait until nothing else is left, so that a file has its own name.
  std::vector<std::string> Covered;
  for (size_t NextLink = 0; !Folders.empty() || NextLink < Links.size();) {
    if (!Folders.empty()) {
      StringRef Next = Folders.back();
      Folders.pop_back();
      if (Enter && Next != Folder && !Enter(Next))
        continue;
      const Contents &C = contents(Next);
      append_range(Found, C.Files);
      append_range(Folders, reverse(C.Folders));
      append_range(Links, C.Links);
      continue;
    }
    SmallString<256> Real;
    if (Covered.empty() && !sys::fs::real_path(Folder, Real))
      Covered.emplace_back(Real);
    StringRef Link = Links[NextLink++];
    if (sys::fs::real_path(Link, Real)) {
      Found.push_back(Link);
    } else if (none_of(Covered, [&](StringRef Done) {
                 return isWithin(Real, Done) || isWithin(Done, Real);
               })) {
      Covered.emplace_back(Real);
      (Disk.isFolder(Link) ? Folders : Found).push_back(Link);
    }
  }
  sort(Found);
  return Found;
}

const BuildHints &Layout::hints(StringRef Folder) {
  if (auto Known = Hints.find(Folder); Known != Hints.end())
    return Known->second;
  const BuildHints *Outer =
      Folder == root(Folder) ? nullptr : &hints(parent(Folder));
  return Hints[Folder] = readBuildFiles(Disk, Folder, Outer);
}

bool Layout::holdsMain(StringRef Folder) {
  if (auto Known = HoldsMain.find(Folder); Known != HoldsMain.end())
    return Known->second;
  const Contents &C = contents(Folder);
  auto HasMain = [&](StringRef File) {
    return isSource(fileType(File)) && Disk.outline(File).HasMain;
  };
  bool Holds = any_of(C.Files, HasMain) ||
               any_of(C.Folders, [&](StringRef F) { return holdsMain(F); });
  return HoldsMain[Folder] = Holds;
}

bool Layout::mayUse(StringRef From, StringRef To) {
  StringRef Theirs = branchTo(To, From), Ours = branchTo(From, To);
  if (Theirs == To || isSharedFolder(Theirs))
    return true;
  // Two folders with the same file in them are two answers to one task.
  if (Ours != From &&
      (has(Theirs, below(Ours, From)) || has(Ours, below(Theirs, To)) ||
       (has(Ours, ".git") && has(Theirs, ".git"))))
    return false;
  // So are cuda/sort and opencl/sort, if the other is a program.
  if (auto [Task, Rest] = below(Ours, From).split('/');
      !Rest.empty() && !isPart(Task) && holdsMain(child(Theirs, Task)))
    return false;
  return !holdsMain(Theirs) ||
         (hints(parent(Theirs)).Mentions.contains(baseName(Theirs)) &&
          (Ours == From || isPart(Ours) || !holdsMain(Ours) ||
           has(Theirs, "include")));
}

} // namespace cudatidy::project
