// Reads the JSON files of a project: compile databases and notebooks.

#ifndef CUDA_TIDY_PROJECT_JSON_H
#define CUDA_TIDY_PROJECT_JSON_H

#include "project/Files.h"
#include "llvm/Support/JSON.h"

namespace cudatidy::project {

/// Refuses nesting so deep that LLVM's parser would run out of stack.
inline llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text) {
  constexpr int MaxDepth = 200;
  int Depth = 0;
  bool InString = false, Escaped = false;
  for (char C : Text) {
    if (std::exchange(Escaped, false))
      continue;
    Escaped = C == '\\';
    InString ^= C == '"';
    if (!InString)
      Depth += int(C == '[' || C == '{') - int(C == ']' || C == '}');
    if (Depth > MaxDepth)
      return llvm::createStringError("it is nested more than %d deep",
                                     MaxDepth);
  }
  return llvm::json::parse(Text);
}

inline llvm::Expected<llvm::json::Value> readJson(const Files &Disk,
                                                  llvm::StringRef Path) {
  llvm::Expected<std::string> Text = Disk.text(Path);
  return Text ? parseJson(*Text) : Text.takeError();
}

} // namespace cudatidy::project

#endif
