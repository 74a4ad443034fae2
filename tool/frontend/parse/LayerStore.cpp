#include "frontend/parse/LayerStore.h"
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
constexpr StringLiteral Format = "1";
constexpr size_t MaxBytesInMemory = size_t(192) << 20;
/// How long the machine's own headers are trusted not to change.
constexpr auto TrustPeriod = 2s;
/// How long to wait for another process that is building the same layer.
constexpr auto Patience = 20s;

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

static std::unique_ptr<Layer> load(const Twine &Path) {
  if (!fs::is_regular_file(Path))
    return nullptr;
  auto Bytes = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
  std::unique_ptr<Layer> Loaded =
      Bytes ? Layer::open(std::move(*Bytes)) : nullptr;
  return Loaded && all_of(Loaded->Inputs, isUnchanged) ? std::move(Loaded)
                                                       : nullptr;
}

/// Readers see the whole file or none of it. Failure only costs time.
static void save(const Twine &Path, StringRef Bytes) {
  int File = -1;
  SmallString<128> Temporary;
  if (fs::createUniqueFile(Path + "-%%%%%%%%", File, Temporary))
    return;
  raw_fd_ostream OS(File, /*shouldClose=*/true);
  OS << Bytes;
  OS.close();
  if (OS.has_error() || fs::rename(Temporary, Path))
    std::ignore = fs::remove(Temporary);
  OS.clear_error();
}

static std::unique_ptr<Layer> inMemory(StringRef Bytes) {
  return Bytes.empty() ? nullptr
                       : Layer::open(MemoryBuffer::getMemBufferCopy(Bytes));
}

std::unique_ptr<Layer>
LayerStore::loadOrBuild(StringRef Key, function_ref<std::string()> Build) {
  if (Folder.empty())
    return inMemory(Build());
  // LLVM's pruning looks only at files with this prefix.
  std::string Path = Folder + "/llvmcache-headers-" + Key.str();
  if (std::unique_ptr<Layer> Loaded = load(Path))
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
  if (std::unique_ptr<Layer> Loaded = load(Path))
    return Loaded;
  std::string Bytes = Build();
  if (!Bytes.empty())
    save(Path, Bytes);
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

static std::string keyOf(const LayerSource &Source, const Layer *Below,
                         const Toolchain &Chain) {
  std::string Identity = join_items('\0', Format, Chain.Identity, Source.Text,
                                    join(Source.Folders, "\n"),
                                    utostr(Below ? Below->Checksum : 0));
  return utohexstr(xxh3_64bits(Identity), /*LowerCase=*/true, /*Width=*/16);
}

std::shared_ptr<const Layer>
LayerStore::get(const LayerSource &Source,
                const std::shared_ptr<const Layer> &Below,
                const Toolchain &Chain) {
  std::string Key = keyOf(Source, Below.get(), Chain);
  Clock::time_point Now = Clock::now();
  if (auto It = InMemory.find(Key); It != InMemory.end()) {
    Kept &Known = It->second;
    bool Trusted = Now - Known.Checked < TrustPeriod;
    if (all_of(Known.Value->Inputs, [&](const Layer::Input &Input) {
          return (Trusted && isWithinAny(Input.Path, Chain.Installed)) ||
                 isUnchanged(Input);
        })) {
      Known.Used = Now;
      if (!Trusted)
        Known.Checked = Now;
      return Known.Value;
    }
    InMemory.erase(It);
  }

  std::shared_ptr<Layer> Fresh = loadOrBuild(
      Key, [&] { return Layer::build(Key, Source, Below.get(), Chain); });
  if (!Fresh)
    return nullptr;
  Fresh->Path = Layer::pathFor(Key);
  Fresh->Below = Below;
  Fresh->IsImplicit = Source.IsImplicit;
  forgetOldest();
  InMemory[Key] = {Fresh, Now, Now};
  return Fresh;
}

std::shared_ptr<const Layer> LayerStore::get(ArrayRef<LayerSource> Plan,
                                             const Toolchain &Chain) {
  std::shared_ptr<const Layer> Top;
  for (const LayerSource &Source : Plan)
    if (!(Top = get(Source, Top, Chain)))
      break;
  return Top;
}

} // namespace cudatidy
