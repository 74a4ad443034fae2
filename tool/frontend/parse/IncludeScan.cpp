#include "frontend/parse/IncludeScan.h"
#include "frontend/parse/SourceFiles.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace directives = clang::dependency_directives_scan;

namespace cudatidy {
namespace {

class Scanner {
public:
  Scanner(const Toolchain &Chain, const FileOptions &Own, SourceFiles &Files)
      : Chain(Chain), Own(Own), Files(Files) {}

  SystemIncludes run(StringRef File) {
    enqueue(File);
    for (StringRef Forced : Own.Forced)
      resolve(Forced, /*Quoted=*/true, File);
    while (!Pending.empty())
      scan(Pending.pop_back_val());
    return std::move(Found);
  }

private:
  bool enqueue(const Twine &Path) {
    ErrorOr<vfs::Status> Status = Files.status(Path);
    if (!Status || Status->isDirectory())
      return false;
    if (Seen.insert(Status->getUniqueID()).second)
      Pending.push_back(Path.str());
    return true;
  }

  void scan(StringRef Path) {
    StringRef Text = Files.text(Path).value_or("");
    // What follows the last include is of no interest.
    size_t Last = Text.rfind("include");
    if (Last == StringRef::npos)
      return;
    SmallVector<directives::Token> Tokens;
    SmallVector<directives::Directive> Directives;
    std::string Head = Text.take_front(Text.find('\n', Last)).str();
    if (clang::scanSourceForDependencyDirectives(Head, Tokens, Directives))
      return;
    for (const directives::Directive &Directive : Directives) {
      if (Directive.Kind != directives::pp_include ||
          Directive.Tokens.size() < 3)
        continue;
      const directives::Token &Operand = Directive.Tokens[2];
      StringRef Name = Text.substr(Operand.Offset, Operand.Length);
      if (Name.size() > 2 && (Name.front() == '"' || Name.front() == '<'))
        resolve(Name.drop_front().drop_back(), Name.front() == '"', Path);
    }
  }

  bool isUsers(ArrayRef<std::string> Folders, StringRef Name) {
    return any_of(Folders, [&](StringRef Folder) {
      return enqueue(Folder + "/" + Name);
    });
  }

  const std::string *folderOf(ArrayRef<std::string> Folders, StringRef Name) {
    const std::string *It = find_if(Folders, [&](StringRef Folder) {
      return Files.isFile((Folder + "/" + Name).str());
    });
    return It == Folders.end() ? nullptr : It;
  }

  /// Searches as Clang will.
  void resolve(StringRef Name, bool Quoted, StringRef Includer) {
    if (sys::path::is_absolute(Name)) {
      enqueue(Name);
      return;
    }
    if (Quoted && (enqueue(sys::path::parent_path(Includer) + "/" + Name) ||
                   isUsers(Own.Quoted, Name)))
      return;
    if (isLibraryHeader(Name) && isCopiedLibrary(Own.Angled, Name))
      return;
    if (isUsers(Own.Angled, Name))
      return;
    if (folderOf(Chain.Folders, Name))
      Found.Names.emplace(Name);
    else if (!isLibraryHeader(Name) || !isCopiedLibrary(Own.After, Name))
      isUsers(Own.After, Name);
  }

  static bool isLibraryHeader(StringRef Name) {
    return any_of(LibraryPrefixes,
                  [&](StringRef Prefix) { return Name.starts_with(Prefix); });
  }

  bool isCopiedLibrary(ArrayRef<std::string> Folders, StringRef Name) {
    if (!folderOf(Folders, Name))
      return false;
    Found.Names.emplace(Name);
    // One of these libraries includes the others.
    for (const std::string &Folder : Folders)
      if (!is_contained(Found.LibraryFolders, Folder) &&
          any_of(LibraryPrefixes, [&](StringRef Prefix) {
            return Files.exists(Folder + "/" + Prefix.drop_back());
          }))
        Found.LibraryFolders.push_back(Folder);
    return true;
  }

  const Toolchain &Chain;
  const FileOptions &Own;
  SourceFiles &Files;
  SystemIncludes Found;
  DenseSet<sys::fs::UniqueID> Seen;
  SmallVector<std::string> Pending;
};

} // namespace

SystemIncludes scanIncludes(StringRef File, const Toolchain &Chain,
                            const FileOptions &Own, SourceFiles &Files) {
  return Scanner(Chain, Own, Files).run(File);
}

} // namespace cudatidy
