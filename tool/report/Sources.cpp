#include "report/Sources.h"
#include "report/Escape.h"

using namespace llvm;

namespace cudatidy {

SourceFile::SourceFile(SourceText Source)
    : SourceText(std::move(Source)), Starts{0} {
  for (size_t I = 0; I < Text.size(); ++I)
    if (Text[I] == '\n' || (Text[I] == '\r' && Text[I + 1] != '\n'))
      Starts.push_back(I + 1);
}

StringRef SourceFile::lineWithBreak(unsigned Line) const {
  if (Line == 0 || Line > lineCount())
    return {};
  return StringRef(Text).slice(Starts[Line - 1],
                               Line < lineCount() ? Starts[Line] : Text.size());
}

StringRef SourceFile::line(unsigned Line) const {
  return lineWithBreak(Line).rtrim("\r\n");
}

std::optional<size_t> SourceFile::offset(unsigned Line, unsigned Column) const {
  if (Line == 0 || Line > lineCount() || Column == 0 ||
      Column > line(Line).size() + 1)
    return std::nullopt;
  return Starts[Line - 1] + Column - 1;
}

unsigned SourceFile::lineAt(size_t Offset) const {
  return upper_bound(Starts, Offset) - Starts.begin();
}

unsigned SourceFile::columnAt(size_t Offset) const {
  return Offset - Starts[lineAt(Offset) - 1] + 1;
}

unsigned SourceFile::utf16Column(unsigned Line, unsigned ByteColumn) const {
  ByteColumn = std::max(ByteColumn, 1U);
  StringRef Before = line(Line).take_front(ByteColumn - 1);
  unsigned Column = ByteColumn - Before.size();
  while (!Before.empty())
    Column += takeCharacter(Before).utf16Units();
  return Column;
}

unsigned SourceFile::byteColumn(unsigned Line, unsigned Utf16Column) const {
  StringRef Rest = line(Line);
  for (unsigned Column = 1; Column < Utf16Column && !Rest.empty();)
    Column += takeCharacter(Rest).utf16Units();
  return line(Line).size() - Rest.size() + 1;
}

void Sources::set(StringRef Path, SourceText Source) {
  Files.insert_or_assign(Path, SourceFile(std::move(Source)));
}

const SourceFile &Sources::operator[](StringRef Path) {
  auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew)
    Entry->second =
        SourceFile(expectedToOptional(readSource(Path)).value_or(SourceText()));
  return Entry->second;
}

} // namespace cudatidy
