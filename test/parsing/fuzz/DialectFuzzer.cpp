// Feeds libFuzzer's inputs to the rewriting of launches and notebook magic,
// which may move brackets and blank a line but must change nothing else.

#include "frontend/parse/Dialect.h"
#include <algorithm>
#include <cstdint>
#include <cstdlib>

static std::string withoutSpace(std::string Text) {
  std::erase_if(Text,
                [](char C) { return C == ' ' || (C >= '\t' && C <= '\r'); });
  return Text;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  std::string Before(Data, Data + Size);
  cudatidy::blankNotebookMagic(Before);
  std::string After = Before;
  cudatidy::joinLaunchBrackets(After);
  if (After.size() != Size || withoutSpace(After) != withoutSpace(Before))
    std::abort();
  // Every other character keeps its offset and its line.
  int Lines = 0;
  for (size_t I = 0; I < Size; ++I) {
    Lines += (Before[I] == '\n') - (After[I] == '\n');
    char C = Before[I];
    if (C > ' ' && C != '<' && C != '>' && (After[I] != C || Lines != 0))
      std::abort();
  }
  return 0;
}
