#include "report/Paths.h"
#include "project/Paths.h"
#include "report/Escape.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace cudatidy::project;

namespace cudatidy {

FileAndCell splitCell(StringRef File) {
  auto [Path, Number] = File.rsplit('#');
  unsigned Cell = 0;
  if (Path.ends_with_insensitive(".ipynb") && !Number.getAsInteger(10, Cell))
    return {Path, Cell};
  return {File};
}

PlaceInFile placeInFile(const Location &Where) {
  auto [Path, Cell] = splitCell(Where.File);
  if (!Cell)
    return {Where};
  return {{Path.str(), 1, 1},
          ("cell " + Twine(Cell) + ", line " + Twine(Where.Line) + ": ").str()};
}

StringRef relativeTo(StringRef Folder, StringRef Path) {
  return isWithin(Path, Folder) ? below(Folder, Path) : Path;
}

static StringRef repositoryAround(StringRef Folder) {
  while (!Folder.empty() && !sys::fs::exists(child(Folder, ".git")))
    Folder = parent(Folder);
  return Folder;
}

Paths Paths::of(ArrayRef<std::string> Analysed) {
  std::string Working = currentFolder();
  std::string Common;
  for (const std::string &Argument : Analysed) {
    std::string Path = resolve(Working, Argument);
    StringRef Folder = sys::fs::is_directory(Path) ? Path : parent(Path);
    Common = Common.empty() ? Folder : commonFolder(Folder, Common);
  }
  Paths Names{Working, Common, Common};
  Names.Root = Names.rootFrom(Working).str();
  return Names;
}

StringRef Paths::rootFrom(StringRef Folder) const {
  // The repository that one stands in comes before its submodules.
  for (StringRef Candidate :
       {repositoryAround(Folder), repositoryAround(Common), Folder})
    if (isWithin(Common, Candidate))
      return Candidate;
  return Root;
}

std::string Paths::shown(StringRef File) const {
  auto [Path, Cell] = splitCell(File);
  std::string Shown = printable(relativeTo(Working, Path));
  // A CI runner takes a line that starts with "::" for a command.
  if (StringRef(Shown).ltrim().starts_with(":"))
    Shown.insert(0, "./");
  return Cell ? Shown + ":cell " + std::to_string(Cell) : Shown;
}

} // namespace cudatidy
