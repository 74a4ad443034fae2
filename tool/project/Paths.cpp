#include "project/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy::project {

std::string resolve(StringRef Folder, StringRef Path) {
  if (!Path.empty() && Path.front() != '.' && !Path.contains('/') &&
      Folder.starts_with("/"))
    return child(Folder, Path);
  SmallString<256> Result(Path.starts_with("/") ? "/" : Folder);
  sys::path::append(Result, Path);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

std::string child(StringRef Folder, StringRef Name) {
  return (Folder + (Folder == "/" ? "" : "/") + Name).str();
}

StringRef parent(StringRef Path) {
  size_t Slash = Path.rfind('/');
  if (Slash == StringRef::npos || Path == "/")
    return "";
  return Path.take_front(std::max<size_t>(Slash, 1));
}

StringRef baseName(StringRef Path) { return Path.substr(Path.rfind('/') + 1); }

bool isWithin(StringRef Path, StringRef Folder) {
  return !Folder.empty() && Path.consume_front(Folder) &&
         (Path.empty() || Path.front() == '/' || Folder == "/");
}

StringRef below(StringRef Folder, StringRef Path) {
  return Path.substr(Folder.size()).ltrim('/');
}

StringRef commonFolder(StringRef A, StringRef B) {
  while (!A.empty() && !isWithin(B, A))
    A = parent(A);
  return A;
}

std::string relative(StringRef Folder, StringRef Path) {
  std::string Result;
  for (; !Folder.empty() && !isWithin(Path, Folder); Folder = parent(Folder))
    Result += "../";
  return Result.append(below(Folder, Path));
}

std::string currentFolder() {
  SmallString<256> Folder;
  return sys::fs::real_path(".", Folder) ? "/" : std::string(Folder);
}

std::string display(StringRef Path) {
  std::string Current = currentFolder();
  if (Path == Current)
    return ".";
  return std::string(isWithin(Path, Current) ? below(Current, Path) : Path);
}

FileType fileType(StringRef Path) {
  StringRef Extension = sys::path::extension(Path);
  if (Extension == ".C")
    return FileType::Cxx;
  return StringSwitch<FileType>(Extension.lower())
      .Case(".cu", FileType::Cuda)
      .Cases({".cpp", ".cc", ".cxx", ".c++"}, FileType::Cxx)
      .Case(".c", FileType::C)
      .Cases({".cuh", ".h", ".hpp", ".hh", ".hxx", ".h++"}, FileType::Header)
      .Cases({".inl", ".inc", ".ipp", ".tpp", ".tcc"}, FileType::Header)
      .Case(".ipynb", FileType::Notebook)
      .Default(FileType::Other);
}

} // namespace cudatidy::project
