// The file system as one run sees it, with unsaved text laid over it. Each
// question goes to the disk once a run, and a file's outline is kept from one
// run to the next for as long as its text stays the same.

#ifndef CUDA_TIDY_PROJECT_FILES_H
#define CUDA_TIDY_PROJECT_FILES_H

#include "frontend/parse/Parse.h"
#include "project/Outline.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace cudatidy::project {

class Files {
public:
  enum Kinds : uint8_t { Missing, Regular, Folder, Special };

  struct Status {
    Kinds Kind = Missing;
    uint64_t Size = 0;
    int64_t Modified = 0, Changed = 0; ///< Nanoseconds: mtime and ctime.
    /// The same for every name of one file.
    std::pair<uint64_t, uint64_t> Identity;

    bool operator==(const Status &) const = default;
  };

  struct Entry {
    std::string Name;
    Kinds Kind = Missing; ///< Of its target, if it is a link.
    bool Link = false;
  };

  struct Listing {
    std::vector<Entry> Entries; ///< Sorted by name.
    std::error_code Failure;

    bool has(llvm::StringRef Name) const;
  };

  /// Outlines the text of a file on disk. It may keep outlines by their digest.
  std::function<Outline(const std::string &Text, uint64_t Digest)> Outliner;

  /// Forgets what the last run saw.
  void beginRun(Overlay Unsaved);

  /// Adds a file that is not on disk, before anything has asked about it.
  void add(std::string Path, std::string Text);

  /// The text that takes the place of a file's, or null.
  const std::string *unsaved(llvm::StringRef Path) const;

  const Status &status(llvm::StringRef Path) { return record(Path).Seen; }
  bool isFile(llvm::StringRef Path) { return status(Path).Kind == Regular; }
  bool isFolder(llvm::StringRef Path) { return status(Path).Kind == Folder; }
  const Listing &list(llvm::StringRef Path);
  /// Whether Name leads to a file from Start. Most that do not are ruled out by
  /// the folder's listing, at no cost each.
  bool holds(llvm::StringRef Start, llvm::StringRef Name);

  /// The file that Name leads to from Start if letter case is ignored.
  std::string findInAnyCase(llvm::StringRef Start, llvm::StringRef Name);

  llvm::Expected<std::string> text(llvm::StringRef Path) const;
  /// For files that are only hints: nothing if it cannot be read.
  std::optional<std::string> tryText(llvm::StringRef Path) const;

  /// The hash of a file's text; 0 if it cannot be read.
  uint64_t digest(llvm::StringRef Path);
  /// Empty if the file cannot be read.
  const Outline &outline(llvm::StringRef Path);

  /// Whether a file has stayed as it was when the run began.
  bool isUntouched(llvm::StringRef Path);

private:
  struct Record {
    Status Seen;
    unsigned SeenInRun = 0;
    bool DigestIsCurrent = false;
    /// Whether any later edit is sure to change the file's status.
    bool Settled = false;
    uint64_t Digest = 0;
    std::unique_ptr<Outline> Scanned;
  };
  Record &record(llvm::StringRef Path);
  void read(llvm::StringRef Path, Record &R, bool Scan);

  Overlay Unsaved;
  llvm::StringMap<Record> Records;
  llvm::StringMap<Listing> Listings;
  /// For a folder, its entries' names by their lower case.
  llvm::StringMap<llvm::StringMap<llvm::StringRef>> Spellings;
  unsigned Run = 1;
  int64_t Started = 0;
};

} // namespace cudatidy::project

#endif
