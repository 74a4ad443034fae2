#include "text/SourceText.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cudatidy {

static constexpr StringLiteral Utf8Mark = "\xEF\xBB\xBF";

StringRef SourceText::lineEnding() const {
  return StringRef(Text).split('\n').first.ends_with("\r") ? "\r\n" : "\n";
}

size_t SourceText::diskOffset(size_t Offset) const {
  return Offset + (Encoding == Utf8Bom ? Utf8Mark.size() : 0);
}

Expected<SourceText> decodeSource(StringRef Bytes) {
  if (Bytes.starts_with({"\xFF\xFE\0\0", 4}) ||
      Bytes.starts_with({"\0\0\xFE\xFF", 4}))
    return createStringError("it is saved as UTF-32, not as UTF-8 or UTF-16");
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (!hasUTF16ByteOrderMark(Raw)) {
    bool Marked = Bytes.consume_front(Utf8Mark);
    return SourceText{Bytes.str(),
                      Marked ? SourceText::Utf8Bom : SourceText::Plain};
  }
  SourceText Source;
  Source.Encoding =
      Bytes.front() == '\xFF' ? SourceText::Utf16LE : SourceText::Utf16BE;
  if (!convertUTF16ToUTF8String(Raw, Source.Text))
    return createStringError("it is marked as UTF-16 but is not valid UTF-16");
  return Source;
}

Expected<SourceText> readSource(StringRef Path) {
  sys::fs::file_status Status;
  if (std::error_code Code = sys::fs::status(Path, Status))
    return errorCodeToError(Code);
  if (!sys::fs::is_regular_file(Status))
    return createStringError("it is not a regular file");
  if (Status.getSize() > MaxSourceSize)
    return createStringError("it is larger than the limit of " +
                             Twine(MaxSourceSize >> 20) + " MB");
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false,
                                      /*IsVolatile=*/true);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  return decodeSource((*Buffer)->getBuffer());
}

Expected<std::string> encodeSource(const SourceText &Source) {
  if (Source.Encoding == SourceText::Plain)
    return Source.Text;
  std::string Marked = Utf8Mark.str() + Source.Text;
  if (Source.Encoding == SourceText::Utf8Bom)
    return Marked;
  SmallVector<UTF16, 0> Units;
  if (!convertUTF8ToUTF16String(Marked, Units))
    return createStringError("the edited text cannot be saved as UTF-16");
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  support::endian::write_array<UTF16>(OS, Units,
                                      Source.Encoding == SourceText::Utf16LE
                                          ? endianness::little
                                          : endianness::big);
  return Bytes;
}

} // namespace cudatidy
