#include "project/Notebook.h"
#include "project/Flags.h"
#include "project/Json.h"
#include "project/Paths.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy::project {

namespace {

/// What the first line of a cell asks for.
struct Magic {
  std::string Name;
  /// Files of one group are compiled together. Those of the group "shared" are
  /// compiled with every group.
  std::string Group;
  bool Appends = false;
};

/// A file as some cells left it, before another wrote over it.
struct Version {
  Magic Target;
  std::string Text;
  std::vector<Notebooks::Part> Parts;
  bool HasMain = false, Covered = false;
};

} // namespace

static std::optional<Magic> readMagic(StringRef Line, size_t Cell) {
  std::vector<std::string> Words = splitCommand(Line);
  StringRef Command = Words.front();
  bool Writes = Command == "%%writefile" || Command == "%%file";
  if (!Writes &&
      !is_contained({"%%cuda", "%%cu", "%%cuda_group_save"}, Command))
    return std::nullopt;
  Magic M;
  for (ArrayRef<std::string> Rest = ArrayRef(Words).drop_front();
       !Rest.empty();) {
    StringRef Word = Rest.consume_front();
    auto [Option, Joined] = Word.split('=');
    std::string *Value = Option == "-n" || Option == "--name"    ? &M.Name
                         : Option == "-g" || Option == "--group" ? &M.Group
                                                                 : nullptr;
    if (Writes && (Word == "-a" || Word == "--append"))
      M.Appends = true;
    else if (Writes && M.Name.empty())
      M.Name = Word;
    else if (Value && !Writes)
      *Value = Joined.empty() && !Rest.empty() ? Rest.consume_front() : Joined;
  }
  if (M.Name.empty() && !Writes)
    return Magic{"cell-" + std::to_string(Cell) + ".cu",
                 "#" + std::to_string(Cell)};
  // Colab runs a notebook in /content.
  std::string Path = resolve("/", M.Name);
  M.Name = below(isWithin(Path, "/content") ? "/content" : "/", Path);
  FileType Type = fileType(M.Name);
  if (!isSource(Type) && Type != FileType::Header)
    return std::nullopt;
  return M;
}

/// A cell's source is one string, or a list of them.
static std::string sourceOf(const json::Object &Cell) {
  std::string Text = Cell.getString("source").value_or("").str();
  if (const json::Array *Lines = Cell.getArray("source"))
    for (const json::Value &Line : *Lines)
      Text += Line.getAsString().value_or("");
  return Text;
}

/// False if the cell is not a source file.
static bool readCell(const std::string &Name, size_t Number, StringRef Source,
                     std::vector<Version> &Versions) {
  StringRef Line, Body = Source;
  unsigned BodyLine = 1;
  do {
    std::tie(Line, Body) = Body.split('\n');
    Line = Line.trim();
    ++BodyLine;
  } while (!Body.empty() && (Line.empty() || Line.starts_with("#")));
  std::optional<Magic> M =
      Line.starts_with("%%") ? readMagic(Line, Number) : std::nullopt;
  if (!M)
    return false;
  auto Latest = find_if(reverse(Versions), [&](const Version &V) {
    return V.Target.Name == M->Name && V.Target.Group == M->Group;
  });
  Version &V = M->Appends && Latest != Versions.rend()
                   ? *Latest
                   : Versions.emplace_back(Version{*M});
  // A message may name a line, which should be the cell's.
  if (V.Parts.empty())
    V.Text.assign(BodyLine - 1, '\n');
  V.Parts.push_back({Name, unsigned(count(V.Text, '\n')) + 1, BodyLine});
  V.Text.append(Body).append(Body.ends_with("\n") ? "" : "\n");
  return true;
}

/// Whether a cell holds a whole CUDA program in some other way, such as in a
/// Python string.
static bool hidesProgram(StringRef Source) {
  return Source.contains("cudaMalloc") && Source.contains("int main(");
}

/// The files that a compiler would find beside one version: of each the latest
/// that was written before it or, failing that, the first after.
static std::vector<Version *> beside(std::vector<Version> &Versions,
                                     Version &Subject) {
  std::map<StringRef, Version *> Visible;
  for (Version &V : Versions) {
    const std::string &Group = V.Target.Group;
    bool IsHeader = fileType(V.Target.Name) == FileType::Header;
    if (V.Target.Name == Subject.Target.Name ||
        (V.HasMain && Subject.HasMain) ||
        !(Group == Subject.Target.Group || Group == "shared" ||
          (Group.empty() && IsHeader)))
      continue;
    if (Version *&Slot = Visible[V.Target.Name]; !Slot || &V < &Subject)
      Slot = &V;
  }
  std::vector<Version *> Result = {&Subject};
  append_range(Result, make_second_range(Visible));
  return Result;
}

Expected<std::vector<Notebooks::Snapshot>> Notebooks::open(Files &Disk,
                                                           StringRef Path) {
  std::vector<Snapshot> Snapshots;
  // Most notebooks have no such cell, and some are large.
  if (std::optional<std::string> Text = Disk.tryText(Path);
      Text &&
      none_of(
          ArrayRef<StringRef>{"%%cu", "%%writefile", "%%file", "cudaMalloc"},
          [&](StringRef M) { return StringRef(*Text).contains(M); }))
    return Snapshots;
  Expected<json::Value> Root = readJson(Disk, Path);
  if (!Root)
    return Root.takeError();
  const json::Object *Top = Root->getAsObject();
  const json::Array *List = Top ? Top->getArray("cells") : nullptr;
  if (!List)
    return createStringError("it has no list of cells");
  std::vector<Version> Versions;
  for (auto [Index, Item] : enumerate(*List)) {
    const json::Object *Cell = Item.getAsObject();
    if (!Cell || Cell->getString("cell_type") != "code")
      continue;
    std::string Name = (Path + "#" + Twine(Index + 1)).str(),
                Source = sourceOf(*Cell);
    if (!readCell(Name, Index + 1, Source, Versions)) {
      if (!hidesProgram(Source))
        continue;
      Unread.push_back(Name);
    }
    Cells[Name] = std::move(Source);
  }
  for (Version &V : Versions)
    V.HasMain = outline(V.Text).HasMain;

  // Each program comes first, then each version that no program has used.
  for (bool Programs : {true, false})
    for (Version &Subject : Versions) {
      if (Programs ? !Subject.HasMain : Subject.Covered)
        continue;
      Snapshot &Paths = Snapshots.emplace_back();
      for (Version *V : beside(Versions, Subject)) {
        V->Covered = true;
        Paths.push_back(
            child(Subject.Parts[0].Cell + ".files", V->Target.Name));
        Disk.add(Paths.back(), V->Text);
        Origins[Paths.back()] = V->Parts;
      }
    }
  return Snapshots;
}

void Notebooks::locate(Location &Where) const {
  auto Found = Origins.find(Where.File);
  if (Found == Origins.end())
    return;
  const Part *In = &Found->second.front();
  for (const Part &P : Found->second)
    if (P.FileLine <= Where.Line)
      In = &P;
  Where.File = In->Cell;
  Where.Line += In->CellLine - In->FileLine;
  Where.EndLine += In->CellLine - In->FileLine;
}

std::vector<std::string> Notebooks::cellsOf(StringRef Path) const {
  std::vector<std::string> Names;
  for (const Part &P : Origins.at(Path))
    Names.push_back(P.Cell);
  return Names;
}

} // namespace cudatidy::project
