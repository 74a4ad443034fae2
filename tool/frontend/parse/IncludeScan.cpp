#include "frontend/parse/IncludeScan.h"
#include "frontend/parse/RawTokens.h"
#include "frontend/parse/SourceFiles.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
namespace directives = clang::dependency_directives_scan;

namespace cudatidy {
namespace {

/// Less than this is quicker to parse than to store and load.
constexpr size_t MinOpeningBytes = 32 << 10;
constexpr unsigned MaxIncludeDepth = 200;

/// The directives of a file, as far as its last include.
class Directives {
public:
  explicit Directives(StringRef Text) : Text(Text) {
    constexpr size_t RoomForGuard = 4096;
    size_t Last = Text.rfind("include");
    Last =
        Last == StringRef::npos ? RoomForGuard : std::max(Last, RoomForGuard);
    if (clang::scanSourceForDependencyDirectives(
            Text.take_front(Text.find('\n', Last)).str(), Tokens, All))
      All.clear();
    if (is(0, directives::pp_pragma_once) && followsAtOnce(0)) {
      GuardLines = 1;
    } else if (is(0, directives::pp_ifndef) && is(1, directives::pp_define) &&
               operand(0) == operand(1) && followsAtOnce(0) &&
               followsAtOnce(1)) {
      GuardLines = 2;
      Guard = operand(0);
    }
  }

  size_t size() const { return All.size(); }
  bool is(size_t I, directives::DirectiveKind Kind) const {
    return I < All.size() && All[I].Kind == Kind && All[I].Tokens.size() > 2;
  }
  StringRef operand(size_t I) const {
    return Text.substr(All[I].Tokens[2].Offset, All[I].Tokens[2].Length);
  }
  unsigned end(size_t I) const { return All[I].Tokens.back().getEnd(); }

  /// Whether only comments lie between a directive and the one before.
  bool followsAtOnce(size_t I) const {
    bool Blank = true;
    forEachRawToken(Text.slice(I ? end(I - 1) : 0, All[I].Tokens[0].Offset),
                    [&](const RawToken &) { Blank = false; });
    return Blank;
  }

  size_t GuardLines = 0; ///< How many make a second inclusion do nothing.
  StringRef Guard;       ///< The macro that they define, if any.

private:
  StringRef Text;
  SmallVector<directives::Token> Tokens;
  SmallVector<directives::Directive> All;
};

class Scanner {
public:
  Scanner(const Toolchain &Chain, const FileOptions &Own, SourceFiles &Files)
      : Chain(Chain), Own(Own), Files(Files) {}

  ScannedIncludes run(StringRef File) {
    for (StringRef Forced : Own.Forced)
      if (Header Found = resolve(Forced, /*Quoted=*/true, File);
          Found.Kind == Header::Users)
        visit(Found.Path, /*IsOpening=*/false, /*Depth=*/1);
    visit(File, /*IsOpening=*/true, /*Depth=*/0);
    return std::move(Result);
  }

private:
  struct Header {
    enum Kinds : uint8_t { Missing, System, Users } Kind = Missing;
    std::string Path; ///< For a system header, only its name.
  };
  /// A file whose first includes are being followed.
  struct Includer {
    sys::fs::UniqueID Identity;
    StringRef Guard;
    /// Whether a header inside it includes it or tests its guard, and so cannot
    /// be parsed before it.
    bool IsNeeded = false;
  };

  /// IsOpening tells that Lines and the openings so far stand for all that
  /// comes before the file. Returns whether the file has an include guard.
  bool visit(StringRef Path, bool IsOpening, unsigned Depth) {
    ErrorOr<vfs::Status> Status = Files.status(Path);
    if (!Status || Depth > MaxIncludeDepth)
      return false;
    sys::fs::UniqueID Identity = Status->getUniqueID();
    for (Includer &Outer : Includers)
      Outer.IsNeeded |= Outer.Identity == Identity;
    if (auto [It, IsNew] = Guarded.try_emplace(Identity, false); !IsNew)
      return It->second;

    StringRef Text = Files.text(Path).value_or("");
    for (Includer &Outer : Includers)
      Outer.IsNeeded |= !Outer.Guard.empty() && Text.contains(Outer.Guard);
    Directives List(Text);
    if (IsOpening)
      Includers.push_back({Identity, List.Guard});
    bool StillOpening = IsOpening;
    for (size_t I = Depth ? List.GuardLines : 0; I < List.size(); ++I)
      StillOpening = follow(List, I, Path, StillOpening, Depth);
    if (IsOpening)
      Includers.pop_back();
    Bytes += Text.size();
    Digest = xxh3_64bits(utostr(Digest) + utostr(xxh3_64bits(Text)));
    return Guarded[Identity] = List.GuardLines > 0;
  }

  /// Returns whether the opening goes on after the directive.
  bool follow(const Directives &List, size_t I, StringRef Path, bool IsOpening,
              unsigned Depth) {
    StringRef Name = List.is(I, directives::pp_include) ? List.operand(I) : "";
    if (Name.size() < 3 || (Name.front() != '"' && Name.front() != '<'))
      return false;
    IsOpening = IsOpening && List.followsAtOnce(I);
    Header Found =
        resolve(Name.drop_front().drop_back(), Name.front() == '"', Path);
    size_t Openings = Result.Openings.size(), Length = Lines.size();
    bool IsGuarded = Found.Kind == Header::System ||
                     (Found.Kind == Header::Users &&
                      visit(Found.Path, IsOpening, Depth + 1));
    // The main file's lines are passed over, but a header's are met again.
    if (!IsOpening || Found.Kind == Header::Missing || (Depth && !IsGuarded))
      return false;
    // The header stands for those that it starts with.
    Lines.resize(Result.Openings.size() == Openings ? Length : 0);
    Lines += Found.Kind == Header::System
                 ? "#include <" + Found.Path + ">\n"
                 : "#include \"" + plainPath(Found.Path) + "\"\n";
    if (Depth == 0)
      Covered = List.end(I);
    if (Bytes >= MinOpeningBytes &&
        none_of(Includers, std::mem_fn(&Includer::IsNeeded))) {
      Result.Openings.push_back(
          {std::exchange(Lines, "") + "// " + utostr(Digest), Covered});
      Bytes = 0;
    }
    return true;
  }

  /// After a link, ".." does not lead back to the folder that holds the link.
  std::string plainPath(const std::string &Path) {
    std::string Plain = withoutDots(Path);
    ErrorOr<vfs::Status> Status = Files.status(Plain);
    return Status && Status->equivalent(*Files.status(Path)) ? Plain : Path;
  }

  std::optional<std::string> findIn(ArrayRef<std::string> Folders,
                                    StringRef Name) {
    for (StringRef Folder : Folders)
      if (std::string Path = (Folder + "/" + Name).str(); Files.isFile(Path))
        return Path;
    return std::nullopt;
  }

  /// Searches as Clang will.
  Header resolve(StringRef Name, bool Quoted, StringRef From) {
    if (sys::path::is_absolute(Name))
      return {Files.isFile(Name) ? Header::Users : Header::Missing, Name.str()};
    if (Quoted) {
      if (auto Path = findIn(sys::path::parent_path(From).str(), Name))
        return {Header::Users, *Path};
      if (auto Path = findIn(Own.Quoted, Name))
        return {Header::Users, *Path};
    }
    if (Header Found = resolveIn(Own.Angled, Name);
        Found.Kind != Header::Missing)
      return Found;
    return findIn(Chain.Folders, Name) ? system(Name)
                                       : resolveIn(Own.After, Name);
  }

  Header system(StringRef Name) {
    Result.System.Names.emplace(Name);
    return {Header::System, Name.str()};
  }

  /// Searches the user's folders, which may hold a copy of a library.
  Header resolveIn(ArrayRef<std::string> Folders, StringRef Name) {
    std::optional<std::string> Path = findIn(Folders, Name);
    if (!Path)
      return {};
    if (none_of(LibraryPrefixes,
                [&](StringRef Prefix) { return Name.starts_with(Prefix); }))
      return {Header::Users, *Path};
    // One of these libraries includes the others.
    std::vector<std::string> &Copies = Result.System.LibraryFolders;
    for (const std::string &Folder : Folders)
      if (!is_contained(Copies, Folder) &&
          any_of(LibraryPrefixes, [&](StringRef Prefix) {
            return Files.exists(Folder + "/" + Prefix.drop_back());
          }))
        Copies.push_back(Folder);
    return system(Name);
  }

  const Toolchain &Chain;
  const FileOptions &Own;
  SourceFiles &Files;
  ScannedIncludes Result;
  DenseMap<sys::fs::UniqueID, bool> Guarded; ///< Every file met so far.
  SmallVector<Includer> Includers;

  // The opening that is being put together.
  std::string Lines;
  size_t Bytes = 0;
  uint64_t Digest = 0;
  unsigned Covered = 0;
};

} // namespace

ScannedIncludes scanIncludes(StringRef File, const Toolchain &Chain,
                             const FileOptions &Own, SourceFiles &Files) {
  return Scanner(Chain, Own, Files).run(File);
}

} // namespace cudatidy
