// Feeds libFuzzer's inputs to the readers of a project's text: compiler
// commands, of which only harmless options may come through, source outlines
// and ignore patterns.

#include "../../unit/project/Harmless.h"
#include "project/Outline.h"
#include "project/Patterns.h"

using namespace cudatidy::project;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::string Text(Data, Data + Size);
  // The first line is the command, and the rest is in every options file.
  auto [Command, File] = llvm::StringRef(Text).split('\n');
  auto Read = [&](llvm::StringRef Path) -> std::optional<std::string> {
    return Path.contains('?') ? std::nullopt : std::optional(File.str());
  };
  for (Dialect From : {Dialect::Gcc, Dialect::Nvcc})
    if (!areHarmless(
            translateFlags(splitCommand(Command), From, "/build", Read).Kept))
      std::abort();

  outline(Text);
  Patterns Ignored;
  Ignored.add("/", Command);
  Ignored.match("/" + File.str(), Size % 2 == 0);
  return 0;
}
