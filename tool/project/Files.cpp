#include "project/Files.h"
#include "project/Paths.h"
#include "text/SourceText.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <sys/stat.h>

using namespace llvm;

namespace cudatidy::project {

static constexpr int64_t Second = 1'000'000'000;
/// The coarsest tick of a file system's clock.
static constexpr int64_t ClockTick = 2 * Second;
/// A server forgets a file that this many runs have not asked about.
static constexpr unsigned RunsRemembered = 64;

static int64_t nanoseconds(timespec Time) {
  return Time.tv_sec * Second + Time.tv_nsec;
}

/// LLVM's status has no ctime, which alone cannot be set back.
static Files::Status statusOnDisk(StringRef Path) {
  struct stat S;
  if (::stat(SmallString<256>(Path).c_str(), &S) != 0)
    return {};
  return {S_ISREG(S.st_mode)   ? Files::Regular
          : S_ISDIR(S.st_mode) ? Files::Folder
                               : Files::Special,
          uint64_t(S.st_size),
          nanoseconds(S.st_mtim),
          nanoseconds(S.st_ctim),
          {S.st_dev, S.st_ino}};
}

bool Files::Listing::has(StringRef Name) const {
  auto Found =
      partition_point(Entries, [&](const Entry &E) { return E.Name < Name; });
  return Found != Entries.end() && Found->Name == Name;
}

void Files::beginRun(Overlay NewUnsaved) {
  Unsaved = std::move(NewUnsaved);
  Listings.clear();
  Spellings.clear();
  if (++Run % RunsRemembered == 0)
    for (auto &R : make_early_inc_range(Records))
      if (R.second.SeenInRun + RunsRemembered < Run)
        Records.erase(R.first());
  timespec Now;
  clock_gettime(CLOCK_REALTIME, &Now);
  Started = nanoseconds(Now);
}

void Files::add(std::string Path, std::string Text) {
  Unsaved[std::move(Path)] = std::move(Text);
}

const std::string *Files::unsaved(StringRef Path) const {
  if (Unsaved.empty())
    return nullptr;
  auto Found = Unsaved.find(Path.str());
  return Found == Unsaved.end() ? nullptr : &Found->second;
}

Files::Record &Files::record(StringRef Path) {
  Record &R = Records[Path];
  if (std::exchange(R.SeenInRun, Run) == Run)
    return R;
  Status Now = statusOnDisk(Path);
  const std::string *Text = unsaved(Path);
  if (Text)
    Now = {Regular, Text->size(), 0, 0,
           Now.Kind == Missing ? std::pair{uint64_t(0), xxh3_64bits(Path)}
                               : Now.Identity};
  R.DigestIsCurrent &= R.Settled && Now == R.Seen;
  R.Settled = !Text && Now.Changed + ClockTick < Started;
  R.Seen = Now;
  return R;
}

const Files::Listing &Files::list(StringRef Path) {
  auto [Slot, New] = Listings.try_emplace(Path);
  Listing &L = Slot->second;
  if (!New)
    return L;
  using sys::fs::file_type;
  for (sys::fs::directory_iterator I(Path, L.Failure, false), End;
       I != End && !L.Failure; I.increment(L.Failure)) {
    file_type Type = I->type();
    L.Entries.push_back({baseName(I->path()).str(),
                         Type == file_type::regular_file ? Regular
                         : Type == file_type::directory_file
                             ? Folder
                             : status(I->path()).Kind,
                         Type == file_type::symlink_file});
  }
  for (auto I = Unsaved.lower_bound(child(Path, ""));
       I != Unsaved.end() && isWithin(I->first, Path); ++I) {
    auto [Name, Rest] = below(Path, I->first).split('/');
    // A folder that is not on disk is seen only from another such folder.
    if (Rest.empty()
            ? statusOnDisk(I->first).Kind == Missing
            : L.Failure && (L.Entries.empty() || L.Entries.back().Name != Name))
      L.Entries.push_back({Name.str(), Rest.empty() ? Regular : Folder});
  }
  sort(L.Entries, [](auto &A, auto &B) { return A.Name < B.Name; });
  return L;
}

bool Files::holds(StringRef Start, StringRef Name) {
  StringRef First = Name.split('/').first;
  const Listing &Entries = list(Start);
  return (First.trim('.').empty() || Entries.Failure || Entries.has(First)) &&
         isFile(resolve(Start, Name));
}

std::string Files::findInAnyCase(StringRef Start, StringRef Name) {
  std::string Path = Start.str();
  for (StringRef Part : split(Name, '/')) {
    auto [Names, New] = Spellings.try_emplace(Path);
    if (New)
      for (const Entry &E : list(Path).Entries)
        Names->second.try_emplace(StringRef(E.Name).lower(), E.Name);
    StringRef Spelt = Names->second.lookup(Part.lower());
    if (Spelt.empty() && !Part.trim('.').empty())
      return "";
    Path = resolve(Path, Spelt.empty() ? Part : Spelt);
  }
  return isFile(Path) ? Path : "";
}

Expected<std::string> Files::text(StringRef Path) const {
  const std::string *Text = unsaved(Path);
  Expected<SourceText> Source = Text ? decodeSource(*Text) : readSource(Path);
  if (!Source)
    return Source.takeError();
  return std::move(Source->Text);
}

std::optional<std::string> Files::tryText(StringRef Path) const {
  return expectedToOptional(text(Path));
}

void Files::read(StringRef Path, Record &R, bool Scan) {
  std::optional<std::string> Text = tryText(Path);
  uint64_t Digest = Text ? xxh3_64bits(*Text) : 0;
  if (std::exchange(R.Digest, Digest) != Digest && !R.DigestIsCurrent)
    R.Scanned.reset();
  R.DigestIsCurrent = true;
  if (Scan && !R.Scanned)
    R.Scanned = std::make_unique<Outline>(!Text ? Outline()
                                          : Outliner && !unsaved(Path)
                                              ? Outliner(*Text, Digest)
                                              : project::outline(*Text));
}

uint64_t Files::digest(StringRef Path) {
  Record &R = record(Path);
  if (!R.DigestIsCurrent)
    read(Path, R, /*Scan=*/false);
  return R.Digest;
}

const Outline &Files::outline(StringRef Path) {
  Record &R = record(Path);
  if (!R.DigestIsCurrent || !R.Scanned)
    read(Path, R, /*Scan=*/true);
  return *R.Scanned;
}

bool Files::isUntouched(StringRef Path) {
  const Status &Seen = status(Path);
  return unsaved(Path) ||
         (Seen.Changed < Started && Seen == statusOnDisk(Path));
}

} // namespace cudatidy::project
