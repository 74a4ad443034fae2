#include "project/Plan.h"
#include "project/Paths.h"
#include "project/Toolkit.h"
#include "llvm/Support/Errno.h"
#include <unistd.h>

using namespace llvm;

namespace cudatidy::project {

static Error cannotRead(StringRef Given, const Twine &Reason) {
  return createStringError("cannot read '" + Given + "': " + Reason);
}

static bool isNotebook(StringRef Path) {
  return fileType(Path) == FileType::Notebook;
}

Error Plan::sortPaths(ArrayRef<std::string> Paths) {
  std::string Current = currentFolder();
  for (const std::string &Given : Paths) {
    std::string Path = resolve(Current, Given);
    Files::Kinds Kind = Disk.status(Path).Kind;
    if (Given.empty() || Kind == Files::Missing)
      return createStringError("no such file or folder: '" + Given + "'");
    if (Kind == Files::Special)
      return cannotRead(Given, "it is not a regular file");
    if (!Disk.unsaved(Path) && access(Path.c_str(), R_OK) != 0)
      return cannotRead(Given, StringRef(sys::StrError()).lower());
    if (Settings.isExcluded(Path, Kind == Files::Folder))
      Excluded.push_back(Path);
    else if (Kind == Files::Folder)
      NamedFolders.insert(Path);
    else if (fileType(Path) != FileType::Other || Disk.outline(Path).CudaCode)
      NamedFiles.insert(Path);
    else
      return createStringError(
          "'" + Given + "' is not a CUDA, C or C++ file, nor a notebook");
  }
  return Error::success();
}

void Plan::discover(StringRef Folder, std::vector<StringRef> &Found,
                    std::vector<StringRef> &Named) {
  std::vector<StringRef> Paths = Tree->walk(Folder, [&](StringRef Inner) {
    if (Settings.isExcluded(Inner, /*IsFolder=*/true))
      return false;
    // One project's mistake must not cost the others their analysis.
    if (StringRef Mistake = Settings.mistakeIn(Inner); !Mistake.empty()) {
      Obstacles.push_back({Inner.str(),
                           "this folder was not analysed: " + Mistake.str(),
                           "mend its .cuda-tidy"});
      return false;
    }
    if (std::error_code Failure = Disk.list(Inner).Failure)
      Obstacles.push_back({Inner.str(),
                           "this folder cannot be read: " +
                               StringRef(Failure.message()).lower(),
                           "make it readable, or add it to Exclude"});
    return true;
  });
  erase_if(Paths, [&](StringRef Path) {
    return Settings.isExcluded(Path, /*IsFolder=*/false);
  });
  append_range(Found, Paths);
  // A folder of plain files may be part of a CUDA program that lies outside.
  if (Tree->root(Folder) != Folder && none_of(Paths, [&](StringRef Path) {
        return fileType(Path) == FileType::Cuda;
      }))
    copy_if(Paths, std::back_inserter(Named),
            [](StringRef Path) { return isSource(fileType(Path)); });
}

Job Plan::makeJob(const Source &S, unsigned Group) {
  Job J{All->request(S), &S, Group};
  J.Request.CudaPath = Toolkit;
  if (CudaPath.empty() && !S.NvccToolkit.empty())
    J.Request.CudaPath = S.NvccToolkit;
  else if (CudaPath.empty() && Toolkit.empty())
    J.Request.CudaPath = S.IncludedToolkit;
  for (StringRef Path :
       concat<const StringRef>(ArrayRef(S.Path), S.Included.Headers))
    if (Disk.unsaved(Path))
      J.Request.Unsaved[Path.str()] = Disk.tryText(Path).value_or("");
  return J;
}

void Plan::addNotebook(StringRef Path, std::vector<Job> &Jobs) {
  Expected<std::vector<Notebooks::Snapshot>> Snapshots = Books.open(Disk, Path);
  if (!Snapshots) {
    Obstacles.push_back(
        {Path.str(),
         "this notebook cannot be read: " + toString(Snapshots.takeError()),
         "open it in Jupyter and save it again"});
    return;
  }
  for (std::string &Cell : std::exchange(Books.Unread, {}))
    Obstacles.push_back(
        {std::move(Cell), "the CUDA program in this cell was not analysed",
         "give it a cell of its own that starts with '%%writefile NAME.cu'"});
  for (const Notebooks::Snapshot &Paths : *Snapshots) {
    SourceList Members;
    for (const std::string &File : Paths)
      Members.push_back(&All->get(File));
    if (none_of(Members, [](const Source *S) { return S->UsesCuda; }))
      continue;
    ++Groups;
    References Graph(*All, Members);
    for (const Source *S : Members)
      if (isSource(fileType(S->Path)) && !Graph.isFragment(*S))
        Jobs.push_back(makeJob(*S, Groups));
      else if (S == Members.front() && S->UsesCuda)
        Waiting.emplace_back(S, Groups);
  }
}

Expected<std::vector<Job>> Plan::begin(ArrayRef<std::string> Paths,
                                       bool Alone) {
  if (Error Failure = findToolkit(Disk, CudaPath).moveInto(Toolkit))
    return Failure;
  if (Error Failure = sortPaths(Paths))
    return Failure;
  StringSet<> Folders;
  Folders.insert_range(NamedFolders);
  Tree.emplace(Disk, std::move(Folders));
  All.emplace(Disk, *Tree, Settings, Commands, Toolkit);

  std::vector<StringRef> Found, Named(NamedFiles.begin(), NamedFiles.end());
  for (const std::string &Folder : NamedFolders) {
    size_t Before = Found.size();
    discover(Folder, Found, Named);
    if (Error Failure = Settings.takeError())
      return Failure;
    if (Found.size() == Before && Obstacles.empty())
      return createStringError("no CUDA sources in '" + display(Folder) + "'");
  }
  // A mistake in the settings of other folders does not stop the run.
  if (Error Failure = Settings.takeError())
    return Failure;

  std::vector<Job> Jobs;
  std::set<StringRef> BookPaths;
  for (std::vector<StringRef> *List : {&Found, &Named}) {
    copy_if(*List, std::inserter(BookPaths, BookPaths.end()), isNotebook);
    erase_if(*List, isNotebook);
  }
  Selection Selected = select(Disk, *Tree, Settings, *All, Found, Named, Alone);
  StringSet<> Included;
  for (const Source *S : Selected.Chosen)
    Included.insert_range(S->Included.Headers);
  for (const Source *S : Selected.Chosen) {
    // A header on its own would define again what its includer defines.
    bool Apart = !isSource(fileType(S->Path)) && Included.contains(S->Path);
    Jobs.push_back(makeJob(*S, Apart ? ++Groups : 0));
  }
  sort(Selected.Included, [](auto *A, auto *B) { return A->Path < B->Path; });
  Selected.Included.erase(unique(Selected.Included), Selected.Included.end());
  for (const Source *S : Selected.Included)
    Waiting.emplace_back(S, 0);
  for (StringRef Path : BookPaths)
    addNotebook(Path, Jobs);

  if (Jobs.empty() && Waiting.empty() && Obstacles.empty() &&
      NamedFiles.empty() && !NamedFolders.empty())
    return createStringError("no CUDA sources in '" +
                             display(*NamedFolders.begin()) + "'");
  return Jobs;
}

std::vector<Job> Plan::leftovers(const StringSet<> &Read) {
  erase_if(Waiting,
           [&](auto &Entry) { return Read.contains(Entry.first->Path); });
  StringSet<> Included;
  for (auto [S, Group] : Waiting)
    Included.insert_range(S->Included.Headers);
  std::vector<Job> Jobs;
  auto Start = [&](const std::pair<const Source *, unsigned> &Entry) {
    Jobs.push_back(makeJob(*Entry.first, Entry.second));
    return true;
  };
  erase_if(Waiting, [&](auto &Entry) {
    return !Included.contains(Entry.first->Path) && Start(Entry);
  });
  // What remains is included only by what remains.
  if (Jobs.empty())
    erase_if(Waiting, Start);
  return Jobs;
}

bool Plan::isRequested(StringRef Path) const {
  return NamedFiles.contains(Path.str()) || Books.wrote(Path) ||
         !Tree->namedFolder(Path).empty();
}

} // namespace cudatidy::project
