// The text behind findings, read once a file and indexed by line, with the
// conversions between the ways in which formats count positions.

#ifndef CUDA_TIDY_REPORT_SOURCES_H
#define CUDA_TIDY_REPORT_SOURCES_H

#include "text/SourceText.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <vector>

namespace cudatidy {

/// Lines and columns count from 1. A line ends with "\n", "\r\n" or "\r".
class SourceFile : public SourceText {
public:
  explicit SourceFile(SourceText Source = {});

  /// A text that ends with a line break has an empty last line.
  unsigned lineCount() const { return Starts.size(); }
  /// Without its line break; empty if there is no such line.
  llvm::StringRef line(unsigned Line) const;
  llvm::StringRef lineWithBreak(unsigned Line) const;

  /// None if the text has no such place.
  std::optional<size_t> offset(unsigned Line, unsigned Column) const;
  unsigned lineAt(size_t Offset) const;
  unsigned columnAt(size_t Offset) const;

  /// Clang counts a column in bytes; SARIF and LSP count in UTF-16 units.
  unsigned utf16Column(unsigned Line, unsigned ByteColumn) const;
  unsigned byteColumn(unsigned Line, unsigned Utf16Column) const;

private:
  std::vector<uint32_t> Starts;
};

class Sources {
public:
  /// Puts a text in the place of what is on disk. References to the file's
  /// earlier text then refer to this one.
  void set(llvm::StringRef Path, SourceText Source);
  /// Has the file read again when it is next asked for.
  void forget(llvm::StringRef Path) { Files.erase(Path); }
  /// A file that cannot be read is empty.
  const SourceFile &operator[](llvm::StringRef Path);

private:
  llvm::StringMap<SourceFile> Files;
};

} // namespace cudatidy

#endif
