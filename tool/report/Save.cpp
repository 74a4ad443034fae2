#include "report/Save.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cudatidy {

static Error cannotWrite(StringRef Path, const Twine &Why) {
  return createStringError("cannot write '" + Path + "': " + Why);
}

Expected<PendingWrite> PendingWrite::prepare(StringRef Path, StringRef Bytes) {
  PendingWrite Write;
  Write.Path = Path;
  SmallString<256> Real;
  Write.Target = fs::real_path(Path, Real) ? Path : Real.str();
  fs::file_status Old;
  bool Exists = !fs::status(Write.Target, Old);
  if (Exists && !fs::is_regular_file(Old))
    return cannotWrite(Path, "it is not a regular file");
  if (Exists &&
      (!(Old.permissions() & fs::all_write) || !fs::can_write(Write.Target)))
    return cannotWrite(Path, "it is read-only");

  // LLVM's TempFile would take a '%' in the folder's name for a placeholder.
  SmallString<256> Model(sys::path::parent_path(Write.Target));
  sys::path::append(Model, ".cuda-tidy-XXXXXX");
  Write.Temporary = Model.str();
  int Descriptor = mkstemp(Write.Temporary.data());
  if (Descriptor < 0)
    return cannotWrite(Path, errnoAsErrorCode().message());
  Write.Remover = std::make_unique<FileRemover>(Write.Temporary);
  sys::RemoveFileOnSignal(Write.Temporary);

  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  OS << Bytes;
  OS.flush();
  // Only root may give a file away, but a member may keep its group.
  if (Exists &&
      fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup()))
    std::ignore =
        fs::changeFileOwnership(Descriptor, geteuid(), Old.getGroup());
  std::error_code Code = fs::setPermissions(
      Descriptor,
      Exists ? Old.permissions() : fs::perms(0666 & ~fs::getUmask()));
  if (!Code && fsync(Descriptor) != 0)
    Code = errnoAsErrorCode();
  OS.close();
  if (OS.has_error())
    Code = OS.error();
  OS.clear_error();
  if (Code)
    return cannotWrite(Path, Code.message());
  return Write;
}

Error PendingWrite::commit() {
  if (std::error_code Code = fs::rename(Temporary, Target))
    return cannotWrite(Path, Code.message());
  Remover->releaseFile();
  sys::DontRemoveFileOnSignal(Temporary);
  return Error::success();
}

Error saveFile(StringRef Path, StringRef Bytes) {
  Expected<PendingWrite> Write = PendingWrite::prepare(Path, Bytes);
  return Write ? Write->commit() : Write.takeError();
}

} // namespace cudatidy
