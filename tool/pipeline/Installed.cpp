#include "pipeline/Installed.h"
#include "pipeline/Archive.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy::pipeline {

/// A server forgets the lists once it holds more than this many.
static constexpr size_t MaxLists = 256;

void InstalledHeaders::beginRun() {
  if (Packed.size() > MaxLists)
    std::erase_if(Packed,
                  [&](auto &Entry) { return !Verdicts.contains(Entry.first); });
  Verdicts = {{0, true}};
}

uint64_t InstalledHeaders::stamp(StringRef Path) {
  const project::Files::Status &Status = Disk.status(Path);
  uint64_t Words[] = {Status.Size, uint64_t(Status.Modified)};
  return Status.Kind == project::Files::Regular
             ? xxh3_64bits({reinterpret_cast<uint8_t *>(Words), sizeof Words})
             : uint64_t(Status.Kind);
}

std::string InstalledHeaders::key(Id List) const {
  return Store.key(pack(List));
}

InstalledHeaders::Id InstalledHeaders::add(ArrayRef<StringRef> Paths) {
  std::vector<Header> Headers;
  for (StringRef Path : Paths)
    Headers.push_back({Path, stamp(Path)});
  Id List = xxh3_64bits(pack(Headers));
  if (isCurrent(List))
    return List;
  if (!Store.writableFolder().empty())
    for (Header &H : Headers)
      H.Digest = Disk.digest(H.Path);
  Store.put(key(List), Packed[List] = pack(Headers));
  Verdicts[List] = true;
  return List;
}

bool InstalledHeaders::isCurrent(Id List) {
  auto [Verdict, New] = Verdicts.try_emplace(List);
  if (!New)
    return Verdict->second;
  std::string &Bytes = Packed[List];
  if (Bytes.empty())
    Bytes = Store.get(key(List)).value_or("");
  auto Headers = unpack<std::vector<Header>>(Bytes);
  return Verdict->second =
             Headers && all_of(*Headers, [&](const Header &H) {
               return stamp(H.Path) == H.Stamp ||
                      (H.Digest != 0 && Disk.digest(H.Path) == H.Digest);
             });
}

} // namespace cudatidy::pipeline
