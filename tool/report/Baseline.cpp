#include "report/Baseline.h"
#include "project/Json.h"
#include "project/Paths.h"
#include "report/Escape.h"
#include "report/Save.h"
#include "report/Suppression.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy {

constexpr int64_t FormatVersion = 1;

/// A line as a baseline shows it. What this keeps is part of the format.
static std::string codeOf(StringRef Line) {
  constexpr size_t Longest = 500;
  return validUtf8(Line.ltrim().take_front(Longest).split("//").first.rtrim());
}

/// What must be equal for two findings to be the same. Layout does not count.
static std::string keyOf(StringRef File, StringRef Check, StringRef Code) {
  std::string Key = (File + "\n" + Check + "\n").str();
  copy_if(Code, std::back_inserter(Key), [](char C) { return !isSpace(C); });
  return Key;
}

std::vector<std::string> fingerprints(ArrayRef<Finding> Findings,
                                      Sources &Texts, const Paths &Names) {
  std::vector<std::string> Result;
  std::map<uint64_t, unsigned> Occurrences;
  for (const Finding &F : Findings) {
    uint64_t Hash =
        xxh3_64bits(keyOf(Names.inRepository(F.Where.File), F.Check,
                          codeOf(Texts[F.Where.File].line(F.Where.Line))));
    Result.push_back(utohexstr(Hash, /*LowerCase=*/true, 16) + ":" +
                     std::to_string(++Occurrences[Hash]));
  }
  return Result;
}

Baseline::Baseline(StringRef Path, const Paths &Names) : Path(Path) {
  // The entries must mean the same wherever a run starts.
  Root = Names.rootFrom(project::parent(project::resolve(Names.Working, Path)));
}

Expected<Baseline> Baseline::read(StringRef Path, const Paths &Names) {
  auto Refuse = [&](const Twine &Why) {
    return createStringError("cannot use '" + Path + "' as a baseline: " + Why);
  };
  Expected<json::Value> Document = project::readJson({}, Path);
  if (!Document) {
    bool Syntax = Document.errorIsA<json::ParseError>();
    return Refuse((Syntax ? "it is not valid JSON: " : "") +
                  toString(Document.takeError()));
  }
  const json::Object *Top = Document->getAsObject();
  std::optional<int64_t> Version =
      Top ? Top->getInteger("cuda-tidy-baseline") : std::nullopt;
  if (!Version)
    return Refuse("it was not written by --write-baseline");
  if (*Version != FormatVersion)
    return Refuse("it has format " + Twine(*Version) +
                  ", and this cuda-tidy reads format " + Twine(FormatVersion));
  const json::Array *List = Top->getArray("findings");
  if (!List)
    return Refuse("it has no list of findings");

  Baseline Result(Path, Names);
  for (const json::Value &Item : *List) {
    Entry &E = Result.Entries.emplace_back();
    json::Path::Root Where;
    json::ObjectMapper Fields(Item, Where);
    if (!Fields || !Fields.map("file", E.File) ||
        !Fields.map("check", E.Check) || !Fields.map("code", E.Code) ||
        !Fields.mapOptional("after", E.After))
      return Refuse("finding " + Twine(Result.Entries.size()) +
                    " needs the strings \"file\", \"check\" and \"code\"");
  }
  return Result;
}

Expected<Baseline> Baseline::readOrStart(StringRef Path, const Paths &Names) {
  uint64_t Size = 0;
  if (sys::fs::file_size(Path, Size) && sys::fs::exists(Path))
    return read(Path, Names);
  return Size ? read(Path, Names) : Baseline(Path, Names);
}

std::string Baseline::nameOf(StringRef File) const {
  return validUtf8(relativeTo(Root, splitCell(File).Path));
}

Baseline::Entry Baseline::entryFor(const Finding &F, Sources &Texts) const {
  const SourceFile &File = Texts[F.Where.File];
  Entry E{nameOf(F.Where.File), F.Check, codeOf(File.line(F.Where.Line))};
  for (unsigned Line = F.Where.Line; Line > 1 && E.After.empty();)
    E.After = codeOf(File.line(--Line));
  return E;
}

bool Baseline::isGone(const Entry &E) const {
  return !sys::fs::exists(project::resolve(Root, E.File));
}

size_t Baseline::hide(std::vector<Finding> &Findings, Sources &Texts) const {
  std::vector<Entry> Found;
  Found.reserve(Findings.size());
  for (const Finding &F : Findings)
    Found.push_back(entryFor(F, Texts));
  std::vector<bool> Hidden(Found.size()), Spent(Entries.size());

  // An entry hides one finding. The closest matches are paired first, and last
  // come files that have moved to another folder.
  for (bool Moved : {false, true}) {
    for (bool WithContext : {true, false}) {
      auto Key = [&](const Entry &E) {
        return keyOf(Moved ? project::baseName(E.File) : E.File, E.Check,
                     WithContext ? E.Code + '\0' + E.After : E.Code);
      };
      StringMap<SmallVector<size_t, 1>> Listed;
      for (size_t I = 0; I < Entries.size(); ++I)
        if (!Spent[I] && (!Moved || isGone(Entries[I])))
          Listed[Key(Entries[I])].push_back(I);
      for (size_t I = 0; I < Found.size(); ++I) {
        if (Hidden[I])
          continue;
        auto Match = Listed.find(Key(Found[I]));
        if (Match != Listed.end() && !Match->second.empty())
          Hidden[I] = Spent[Match->second.pop_back_val()] = true;
      }
    }
  }

  std::vector<Finding> Kept;
  for (size_t I = 0; I < Findings.size(); ++I)
    if (!Hidden[I])
      Kept.push_back(std::move(Findings[I]));
  Findings = std::move(Kept);
  return Found.size() - Findings.size();
}

void Baseline::record(ArrayRef<Finding> Findings,
                      ArrayRef<AnalysedFile> Analysed, Sources &Texts) {
  StringSet<> Covered;
  for (const AnalysedFile &File : Analysed) {
    std::string Name = nameOf(File.Path);
    Covered.insert(keyOf(Name, NolintCheck, ""));
    for (const std::string &Check : File.Checks)
      Covered.insert(keyOf(Name, Check, ""));
  }
  for (const Finding &F : Findings)
    Covered.insert(keyOf(nameOf(F.Where.File), F.Check, ""));
  std::erase_if(Entries, [&](const Entry &E) {
    return Covered.contains(keyOf(E.File, E.Check, "")) || isGone(E);
  });
  for (const Finding &F : Findings)
    Entries.push_back(entryFor(F, Texts));
  sort(Entries, [](const Entry &A, const Entry &B) {
    return std::tie(A.File, A.Check, A.Code, A.After) <
           std::tie(B.File, B.Check, B.Code, B.After);
  });
}

Error Baseline::write() const {
  // One finding a line, so that the file diffs and merges well.
  std::string Json;
  raw_string_ostream OS(Json);
  OS << "{\n  \"cuda-tidy-baseline\": " << FormatVersion
     << ",\n  \"findings\": [";
  ListSeparator Comma(",");
  for (const Entry &E : Entries)
    OS << Comma << "\n    {\"file\": " << json::Value(E.File)
       << ", \"check\": " << json::Value(E.Check)
       << ", \"code\": " << json::Value(E.Code)
       << ", \"after\": " << json::Value(E.After) << "}";
  OS << "\n  ]\n}\n";
  return saveFile(Path, printableJson(Json));
}

} // namespace cudatidy
