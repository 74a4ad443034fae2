#include "project/Database.h"
#include "project/Json.h"
#include "project/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy::project {

static constexpr StringLiteral FileName = "compile_commands.json";

Error Databases::read(StringRef Path, Database &Into) {
  Expected<json::Value> Root = readJson(Disk, Path);
  if (!Root)
    return Root.takeError();
  const json::Array *List = Root->getAsArray();
  if (!List)
    return createStringError("it is not a list of commands");
  for (auto [Index, Item] : enumerate(*List)) {
    Entry E;
    std::string File;
    json::Path::Root Where;
    json::ObjectMapper Fields(Item, Where);
    if (!Fields || !Fields.map("file", File) ||
        !Fields.mapOptional("directory", E.Folder) ||
        !Fields.mapOptional("command", E.Line) ||
        !Fields.mapOptional("arguments", E.Arguments))
      return createStringError("entry " + Twine(Index + 1) + ": " +
                               toString(Where.getError()));
    E.Folder = resolve(parent(Path), E.Folder);
    File = resolve(E.Folder, File);
    // The build may have reached the file through a link.
    SmallString<256> Real;
    if (!isWithin(File, parent(parent(Path))) &&
        !sys::fs::real_path(File, Real))
      Into.Entries.try_emplace(Real, E);
    Into.Entries.try_emplace(File, std::move(E));
  }
  return Error::success();
}

const Databases::Database &Databases::load(StringRef Path) {
  Database &D = Loaded[Path];
  uint64_t Digest = Disk.digest(Path);
  if (Digest != 0 && Digest == D.Digest)
    return D;
  D = {Digest};
  if (Error Failure = read(Path, D))
    D = {Digest, "cannot read the compile database '" + display(Path) +
                     "': " + toString(std::move(Failure))};
  return D;
}

Error Databases::beginRun(StringRef BuildPath) {
  ByFolder.clear();
  Warnings.clear();
  Chosen = nullptr;
  if (BuildPath.empty())
    return Error::success();
  std::string Path = resolve(currentFolder(), BuildPath);
  Chosen = &load(Disk.isFolder(Path) ? child(Path, FileName) : Path);
  return Chosen->Problem.empty() ? Error::success()
                                 : createStringError(Chosen->Problem);
}

/// The databases in a folder, and in its build folders.
const std::vector<const Databases::Database *> &
Databases::databasesOf(StringRef Folder) {
  auto [Slot, New] = ByFolder.try_emplace(Folder);
  if (!New)
    return Slot->second;
  std::vector<std::pair<std::string, unsigned>> Places = {{Folder.str(), 0}};
  for (size_t I = 0; I < Places.size(); ++I) {
    auto [Place, Depth] = Places[I];
    const Files::Listing &Listing = Disk.list(Place);
    if (Listing.has(FileName)) {
      const Database &D = load(child(Place, FileName));
      Slot->second.push_back(&D);
      if (!D.Problem.empty() && !is_contained(Warnings, D.Problem))
        Warnings.push_back(D.Problem);
    }
    // Presets put a folder for each configuration in build/ or out/build/.
    if (Depth == 3 || (Depth > 0 && Listing.has("CMakeCache.txt")))
      continue;
    for (const Files::Entry &E : Listing.Entries)
      if (E.Kind == Files::Folder &&
          (Depth == 1 || baseName(Place) == "build" || E.Name == "out" ||
           StringRef(E.Name).contains_insensitive("build")))
        Places.emplace_back(child(Place, E.Name), Depth + 1);
  }
  return Slot->second;
}

Command Databases::interpret(const Entry &E) {
  std::vector<std::string> Words =
      E.Arguments.empty() ? splitCommand(E.Line) : E.Arguments;
  // Launchers such as ccache and env come before the compiler.
  Command Result;
  for (StringRef Word : Words) {
    if (Word.starts_with("-"))
      break;
    if (baseName(Word).starts_with("nvcc"))
      Result.Nvcc = Word.contains('/') ? resolve(E.Folder, Word) : Word;
  }
  Result.Options = translateFlags(
      Words, Result.Nvcc.empty() ? Dialect::Gcc : Dialect::Nvcc, E.Folder,
      [&](StringRef Path) { return Disk.tryText(Path); });
  return Result;
}

std::optional<Command> Databases::find(StringRef File, StringRef Root) {
  std::vector<const Database *> Candidates;
  if (Chosen)
    Candidates.push_back(Chosen);
  for (StringRef Folder = parent(File); !Chosen && isWithin(Folder, Root);
       Folder = parent(Folder))
    append_range(Candidates, databasesOf(Folder));
  SmallString<256> Real;
  if (Candidates.empty() || sys::fs::real_path(File, Real))
    Real = File;
  for (const Database *D : Candidates)
    for (StringRef Name : {File, Real.str()})
      if (auto Found = D->Entries.find(Name); Found != D->Entries.end())
        return interpret(Found->second);
  return std::nullopt;
}

} // namespace cudatidy::project
