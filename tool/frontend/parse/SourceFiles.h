// The file system as one parse sees it: unsaved text, the embedded headers, and
// the user's files decoded and mended for Clang. It never opens a pipe or a
// device, and it remembers what it was asked for.

#ifndef CUDA_TIDY_FRONTEND_PARSE_SOURCEFILES_H
#define CUDA_TIDY_FRONTEND_PARSE_SOURCEFILES_H

#include "frontend/parse/Parse.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

/// Whether Path is Folder or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

bool isWithinAny(llvm::StringRef Path, llvm::ArrayRef<std::string> Folders);

std::string withoutDots(llvm::StringRef Path);

class SourceFiles : public llvm::vfs::ProxyFileSystem {
public:
  /// Files in the Verbatim folders are read as they are, and only on demand.
  SourceFiles(const Overlay &Unsaved, llvm::ArrayRef<std::string> Verbatim);

  const Overlay &unsaved() const { return Unsaved; }

  /// Makes up a file. Text must be null-terminated and outlive this object.
  void add(llvm::StringRef Path, llvm::StringRef Text);

  /// Treats a file as the user's, wherever it lies.
  void decodeAlways(llvm::StringRef Path) { Decoded = Path; }

  /// What a file on disk was like when it was read; zeros if it was not.
  struct Stamp {
    uint64_t Size = 0, Modified = 0, Hash = 0;
  };
  Stamp stamp(llvm::StringRef Path);

  /// The text that Clang gets, which is null-terminated.
  std::optional<llvm::StringRef> text(llvm::StringRef Path);

  bool isFile(llvm::StringRef Path);

  /// Why a file that exists is treated as missing; empty if it is not.
  llvm::StringRef refusal(llvm::StringRef Path) const;

  /// The file that Windows would open for Name in Folder.
  std::optional<std::string> findInAnyCase(llvm::StringRef Folder,
                                           llvm::StringRef Name);

  /// Adds the paths on disk that were used so far.
  void collect(ParseInputs &Inputs) const;

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

private:
  struct Entry {
    std::optional<llvm::vfs::Status> Status;
    std::optional<llvm::StringRef> Text;
    std::string Storage, Refusal;
    uint64_t SizeOnDisk = 0;
    bool OnDisk = true;
  };

  Entry &lookUp(llvm::StringRef Path);
  void findOnDisk(llvm::StringRef Path, Entry &E);
  static void setText(llvm::StringRef Path, Entry &E, std::string Text);

  const Overlay &Unsaved;
  llvm::ArrayRef<std::string> Verbatim;
  llvm::StringRef Decoded;
  llvm::StringMap<Entry> Entries;
};

} // namespace cudatidy

#endif
