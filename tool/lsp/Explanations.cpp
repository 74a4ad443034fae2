#include "lsp/Explanations.h"
#include "report/Escape.h"
#include "report/Pages.h"
#include "report/Save.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy::server {

Explanations::Explanations(const PipelineOptions &Options)
    : Folder(cacheFolder(Options)) {}

Explanations::~Explanations() {
  if (Temporary)
    std::ignore = sys::fs::remove_directories(Folder);
}

/// Returns the page's path, or nothing.
std::string Explanations::write(StringRef Check) {
  std::string Path = (Folder + "/checks/" + Check + ".md").str();
  if (Written.contains(Path) && sys::fs::exists(Path))
    return Path;
  if (Folder.empty() || sys::fs::create_directories(Folder + "/checks") ||
      errorToBool(saveFile(Path, checkPage(Check))))
    return "";
  Written.insert(Path);
  return Path;
}

std::string Explanations::uri(StringRef Check) {
  std::string Path = write(Check);
  if (SmallString<128> Fresh;
      Path.empty() && !Temporary &&
      !sys::fs::createUniqueDirectory("cuda-tidy", Fresh)) {
    Folder = Fresh.str();
    Temporary = true;
    Path = write(Check);
  }
  return Path.empty() ? "" : "file://" + percentEncoded(Path);
}

} // namespace cudatidy::server
