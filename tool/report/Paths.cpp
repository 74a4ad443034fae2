#include "report/Paths.h"
#include "report/Escape.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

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

std::string resolvedPath(StringRef Path) {
  SmallString<256> Result;
  if (!sys::fs::real_path(Path.empty() ? "." : Path, Result))
    return std::string(Result);
  if (Path.empty()) // The working directory has been removed.
    return "/";
  Result = resolvedPath(sys::path::parent_path(Path));
  sys::path::append(Result, sys::path::filename(Path));
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

static bool holds(StringRef Folder, StringRef Path) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with("/"));
}

StringRef relativeTo(StringRef Folder, StringRef Path) {
  if (Folder.empty() || !holds(Folder, Path))
    return Path;
  return Path.drop_front(Folder.size()).ltrim('/');
}

static StringRef repositoryAround(StringRef Folder) {
  while (!Folder.empty() && !sys::fs::exists(Folder + "/.git"))
    Folder = sys::path::parent_path(Folder);
  return Folder;
}

Paths Paths::of(ArrayRef<std::string> Analysed) {
  std::string Working = resolvedPath(".");
  std::string Common;
  for (const std::string &Argument : Analysed) {
    std::string Path = resolvedPath(Argument);
    if (Common.empty())
      Common =
          sys::fs::is_directory(Path) ? Path : sys::path::parent_path(Path);
    while (!holds(Common, Path))
      Common = sys::path::parent_path(Common).str();
  }
  // The repository that the user stands in comes before its submodules.
  StringRef Repository = repositoryAround(Working);
  if (Repository.empty() || !holds(Repository, Common))
    Repository = repositoryAround(Common);
  if (!Repository.empty())
    return {Working, Repository.str(), true};
  return {Working, holds(Working, Common) ? Working : Common};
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
