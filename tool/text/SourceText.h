// Source files as text. Every part reads through here, so that lines and byte
// columns mean the same to all: they count in SourceText::Text.

#ifndef CUDA_TIDY_TEXT_SOURCETEXT_H
#define CUDA_TIDY_TEXT_SOURCETEXT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cudatidy {

/// The largest source file that is read, in bytes.
constexpr uint64_t MaxSourceSize = uint64_t(64) << 20;

struct SourceText {
  /// What the byte order mark said; Plain if there was none.
  enum Encodings : uint8_t { Plain, Utf8Bom, Utf16LE, Utf16BE };

  /// UTF-8 without a byte order mark. Line endings are as saved, and so are the
  /// bytes of a legacy code page, so that writing the text back loses nothing.
  std::string Text;
  Encodings Encoding = Plain;

  /// "\r\n" or "\n": what ends the first line, and should end a new one.
  llvm::StringRef lineEnding() const;
  /// Where an offset in UTF-8 text is on disk, where a byte order mark counts.
  size_t diskOffset(size_t Offset) const;
};

/// Fails on UTF-32 and on malformed UTF-16. Here and below, an error's message
/// is a lower-case phrase that leaves naming the file to the caller.
llvm::Expected<SourceText> decodeSource(llvm::StringRef Bytes);

/// Refuses, without opening it, anything but a regular file of at most
/// MaxSourceSize bytes.
llvm::Expected<SourceText> readSource(llvm::StringRef Path);

/// The bytes to save: the inverse of decodeSource.
llvm::Expected<std::string> encodeSource(const SourceText &Source);

} // namespace cudatidy

#endif
