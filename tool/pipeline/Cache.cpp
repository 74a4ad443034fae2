#include "pipeline/Cache.h"
#include "frontend/parse/CacheFile.h"
#include "pipeline/Archive.h"
#include "project/Paths.h"
#include "project/Toolkit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy::pipeline {

/// LLVM prunes only the files whose names start with this.
static constexpr StringLiteral Prefix = "/llvmcache-";
static constexpr uint64_t MaxSize = uint64_t(2) << 30;
static constexpr std::chrono::days MaxAge{30};
static constexpr std::chrono::minutes PruningInterval{10};

static std::string hexDigest(StringRef Bytes) {
  XXH128_hash_t Hash = xxh3_128bits(arrayRefFromStringRef(Bytes));
  return toHex(pack(Hash.high64, Hash.low64), /*LowerCase=*/true);
}

/// The linker's digest of a program, which stays as it is when it is installed.
static std::string identify(StringRef Program) {
  auto File = MemoryBuffer::getFile(Program, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return "";
  auto Object = expectedToOptional(object::ObjectFile::createELFObjectFile(
      (*File)->getMemBufferRef(), /*InitContent=*/false));
  object::BuildIDRef Id;
  if (Object)
    Id = object::getBuildID(Object->get());
  return hexDigest(Id.empty() ? (*File)->getBuffer() : toStringRef(Id));
}

Cache::Cache(std::string Path, StringRef Program) : Folder(std::move(Path)) {
  if (!Folder.empty())
    Build = identify(Program);
  if (Build.empty()) {
    Folder.clear();
    return;
  }
  Writable = !sys::fs::create_directories(Folder, /*IgnoreExisting=*/true,
                                          sys::fs::owner_all) &&
             sys::fs::is_directory(Folder) && sys::fs::can_write(Folder);
}

std::string Cache::key(StringRef Inputs) const {
  return hexDigest(Build + Inputs.str());
}

static std::string checksum(StringRef Key, StringRef Bytes) {
  return pack(xxh3_64bits(Bytes) ^ xxh3_64bits(Key));
}

std::optional<std::string> Cache::get(StringRef Key) const {
  if (Folder.empty())
    return std::nullopt;
  auto File = MemoryBuffer::getFile(Folder + Prefix + Key, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false,
                                    /*IsVolatile=*/true);
  if (!File)
    return std::nullopt;
  StringRef Whole = (*File)->getBuffer(),
            Bytes = Whole.substr(sizeof(uint64_t));
  if (!Whole.starts_with(checksum(Key, Bytes)))
    return std::nullopt;
  return Bytes.str();
}

void Cache::put(StringRef Key, StringRef Bytes) {
  if (!Writable)
    return;
  Grown = true;
  saveInCache(Folder + Prefix + Key, {checksum(Key, Bytes), Bytes});
}

void Cache::prune() {
  if (std::exchange(Grown, false))
    pruneCache(Folder, {.Interval = PruningInterval,
                        .Expiration = MaxAge,
                        .MaxSizeBytes = MaxSize});
}

std::string portablePath(StringRef Folder, StringRef Path, StringRef Toolkit) {
  if (!Path.starts_with("/") || project::isSystemPath(Toolkit, Path) ||
      project::commonFolder(Folder, Path) == "/")
    return Path.str();
  return project::relative(Folder, Path);
}

} // namespace cudatidy::pipeline
