#include "frontend/parse/LayerStore.h"
#include "frontend/parse/CacheFile.h"
#include "frontend/parse/SourceFiles.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace std::chrono_literals;
namespace fs = llvm::sys::fs;

namespace cudatidy {

/// Changes when the stored form does, or the way that layers are parsed.
constexpr StringLiteral Format = "2";
constexpr size_t MaxBytesInMemory = size_t(192) << 20;
/// How long the machine's own headers are trusted not to change.
constexpr auto TrustPeriod = 2s;
/// How long to wait for another process that is building the same layer.
constexpr auto Patience = 20s;
/// Storing an opening costs about as much as parsing it twice.
constexpr unsigned RequestsToStore = 3;
constexpr size_t MaxRequestsCounted = 100'000;

static bool isUnchanged(const Layer::Input &Input) {
  fs::file_status Status;
  if (fs::status(Input.Path, Status))
    return !Input.Exists;
  if (!Input.Exists || Status.getSize() != Input.Size)
    return false;
  if (uint64_t(Status.getLastModificationTime().time_since_epoch().count()) ==
      Input.Modified)
    return true;
  // A cache restored on a fresh machine finds the same text with a new date.
  if (!fs::is_regular_file(Status))
    return false;
  auto Text = MemoryBuffer::getFile(Input.Path);
  return Text && xxh3_64bits((*Text)->getBuffer()) == Input.Hash;
}

/// The user's files must be as this parse sees them, saved or not.
static bool isAsSeen(const Layer::Input &Input, SourceFiles &Files) {
  return Input.Exists ? Files.stamp(Input.Path).Hash == Input.Hash
                      : !Files.exists(Input.Path);
}

static std::unique_ptr<Layer>
load(const Twine &Path, function_ref<bool(const Layer &)> IsCurrent) {
  if (!fs::is_regular_file(Path))
    return nullptr;
  auto Bytes = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
  std::unique_ptr<Layer> Loaded =
      Bytes ? Layer::open(std::move(*Bytes)) : nullptr;
  return Loaded && IsCurrent(*Loaded) ? std::move(Loaded) : nullptr;
}

static std::unique_ptr<Layer> inMemory(StringRef Bytes) {
  return Bytes.empty() ? nullptr
                       : Layer::open(MemoryBuffer::getMemBufferCopy(Bytes));
}

std::unique_ptr<Layer>
LayerStore::loadOrBuild(StringRef Key,
                        function_ref<bool(const Layer &)> IsCurrent,
                        function_ref<std::string()> Build) {
  if (Folder.empty())
    return Build ? inMemory(Build()) : nullptr;
  // LLVM's pruning looks only at files with this prefix.
  std::string Path = Folder + "/llvmcache-headers-" + Key.str();
  if (std::unique_ptr<Layer> Loaded = load(Path, IsCurrent); Loaded || !Build)
    return Loaded;

  // The lock only saves work, so it does no harm if it cannot be had.
  std::string LockPath = Path + "-lock";
  int Lock = -1;
  std::ignore = fs::create_directories(Folder);
  if (!fs::openFileForReadWrite(LockPath, Lock, fs::CD_OpenAlways, fs::OF_None))
    std::ignore = fs::tryLockFile(Lock, Patience);
  scope_exit Unlock([&] {
    if (Lock < 0)
      return;
    std::ignore = fs::remove(LockPath);
    std::ignore = fs::closeFile(Lock);
  });
  if (std::unique_ptr<Layer> Loaded = load(Path, IsCurrent))
    return Loaded;
  std::string Bytes = Build();
  if (!Bytes.empty())
    saveInCache(Path, {Bytes});
  return inMemory(Bytes);
}

void LayerStore::forgetOldest() {
  auto Total = [&] {
    size_t Bytes = 0;
    for (const auto &Entry : InMemory)
      Bytes += Entry.second.Value->Bytes->getBufferSize();
    return Bytes;
  };
  while (Total() > MaxBytesInMemory)
    InMemory.erase(min_element(InMemory, [](const auto &A, const auto &B) {
      return A.second.Used < B.second.Used;
    }));
}

static uint64_t hashOf(const LayerSource &Source, uint64_t Below,
                       const Toolchain &Chain) {
  return xxh3_64bits(join_items('\0', Format, Chain.Identity, Source.Text,
                                Source.Own.identity(), utostr(Below)));
}

std::shared_ptr<const Layer>
LayerStore::get(const LayerSource &Source,
                const std::shared_ptr<const Layer> &Below,
                const Toolchain &Chain, SourceFiles &Files, bool MayBuild) {
  std::string Key =
      utohexstr(hashOf(Source, Below ? Below->Checksum : 0, Chain),
                /*LowerCase=*/true, /*Width=*/16);
  auto IsCurrent = [&](const Layer &L, bool Trusted = false) {
    return all_of(L.Inputs, [&](const Layer::Input &Input) {
      if (isWithinAny(Input.Path, Chain.Installed))
        return Trusted || isUnchanged(Input);
      return Source.Kind == LayerKind::Project ? isAsSeen(Input, Files)
                                               : isUnchanged(Input);
    });
  };
  Clock::time_point Now = Clock::now();
  if (auto It = InMemory.find(Key); It != InMemory.end()) {
    Kept &Known = It->second;
    bool Trusted = Now - Known.Checked < TrustPeriod;
    if (IsCurrent(*Known.Value, Trusted)) {
      Known.Used = Now;
      if (!Trusted)
        Known.Checked = Now;
      return Known.Value;
    }
    InMemory.erase(It);
  }

  auto Build = [&] {
    return Layer::build(Key, Source, Below.get(), Chain, Files.unsaved());
  };
  std::shared_ptr<Layer> Fresh = loadOrBuild(
      Key, IsCurrent, MayBuild ? function_ref<std::string()>(Build) : nullptr);
  // One of the user's headers may have been saved in the meantime.
  if (!Fresh || (Source.Kind == LayerKind::Project &&
                 !IsCurrent(*Fresh, /*Trusted=*/true)))
    return nullptr;
  Fresh->Path = Layer::pathFor(Key);
  Fresh->Below = Below;
  Fresh->Kind = Source.Kind;
  forgetOldest();
  InMemory[Key] = {Fresh, Now, Now};
  return Fresh;
}

std::shared_ptr<const Layer> LayerStore::get(ArrayRef<LayerSource> Plan,
                                             const Toolchain &Chain,
                                             SourceFiles &Files) {
  std::shared_ptr<const Layer> Top;
  for (const LayerSource &Source : Plan)
    if (!(Top = get(Source, Top, Chain, Files, /*MayBuild=*/true)))
      break;
  return Top;
}

size_t LayerStore::extend(std::shared_ptr<const Layer> &Top,
                          ArrayRef<LayerSource> Plan, const Toolchain &Chain,
                          SourceFiles &Files) {
  if (Requests.size() > MaxRequestsCounted)
    Requests.clear();
  size_t Used = 0;
  uint64_t SoFar = Top ? Top->Checksum : 0;
  for (auto [Index, Source] : enumerate(Plan)) {
    SoFar = hashOf(Source, SoFar, Chain);
    bool IsCommon = ++Requests[SoFar] >= RequestsToStore;
    if (Used < Index)
      continue;
    if (std::shared_ptr<const Layer> Next =
            get(Source, Top, Chain, Files, IsCommon);
        Next && !Next->Precompiled.empty()) {
      Top = std::move(Next);
      ++Used;
    }
  }
  return Used;
}

} // namespace cudatidy
