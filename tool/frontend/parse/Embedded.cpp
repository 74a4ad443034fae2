#include "frontend/parse/Embedded.h"

#define EMBED(Symbol, Path)                                                    \
  asm(".pushsection .rodata\n" #Symbol ": .incbin \"" Path "\"\n"              \
      ".byte 0\n.popsection");                                                 \
  extern "C" __attribute__((visibility("hidden"))) const char Symbol[];

namespace cudatidy {

#include "Embedded.inc"

llvm::ArrayRef<EmbeddedFile> embeddedFiles() { return Files; }

llvm::StringRef embeddedDigest() { return Digest; }

} // namespace cudatidy
