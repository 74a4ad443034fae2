#include "frontend/parse/CacheFile.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <sys/resource.h>

using namespace llvm;

namespace cudatidy {

void saveInCache(const Twine &Path, ArrayRef<StringRef> Parts) {
  size_t Size = 0;
  for (StringRef Part : Parts)
    Size += Part.size();
  // Writing past this limit would end the process.
  rlimit Limit;
  getrlimit(RLIMIT_FSIZE, &Limit);
  int Descriptor = -1;
  SmallString<256> Temporary;
  if (Size > Limit.rlim_cur ||
      sys::fs::createUniqueFile(Path + "-%%%%%%%%", Descriptor, Temporary))
    return;
  raw_fd_ostream File(Descriptor, /*shouldClose=*/true);
  for (StringRef Part : Parts)
    File << Part;
  File.close();
  if (File.has_error() || sys::fs::rename(Temporary, Path))
    std::ignore = sys::fs::remove(Temporary);
  File.clear_error();
}

} // namespace cudatidy
