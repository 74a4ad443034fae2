#include "frontend/parse/Embedded.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EMBED(Symbol, Path)                                                    \
  asm(".pushsection .rodata\n" #Symbol ": .incbin \"" Path "\"\n"              \
      ".byte 0\n.popsection");                                                 \
  extern "C" __attribute__((visibility("hidden"))) const char Symbol[];
// NOLINTEND(bugprone-macro-parentheses)

namespace cudatidy {

#include "Embedded.inc"

llvm::ArrayRef<EmbeddedFile> embeddedFiles() { return Files; }

llvm::StringRef embeddedDigest() { return Digest; }

} // namespace cudatidy
