// File names and source text come from the code under analysis, and may hold
// anything. Everything shown to a person or a program passes through here.

#ifndef CUDA_TIDY_REPORT_ESCAPE_H
#define CUDA_TIDY_REPORT_ESCAPE_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy {

/// One character, or one byte that is not part of valid UTF-8.
struct Character {
  llvm::StringRef Bytes;
  char32_t Code = 0;
  bool Valid = false;

  bool printable() const;
  unsigned utf16Units() const { return Code > 0xFFFF ? 2 : 1; }
};

/// Removes the first character from a text that is not empty.
Character takeCharacter(llvm::StringRef &Text);

/// The text as valid UTF-8 on one line, with control codes and invisible
/// characters written as <U+001B>, and stray bytes as <FF>. The ASCII
/// characters in Keep stay as they are.
std::string printable(llvm::StringRef Text, llvm::StringRef Keep = "");

/// The text with U+FFFD for each stray byte, as JSON needs it.
std::string validUtf8(llvm::StringRef Text);

/// The same JSON document, with \u escapes for the characters that JSON allows
/// in strings but a terminal would act on.
std::string printableJson(llvm::StringRef Json);

/// A path as the path of a URI.
std::string percentEncoded(llvm::StringRef Path);

} // namespace cudatidy

#endif
