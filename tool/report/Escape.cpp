#include "report/Escape.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudatidy {

bool Character::printable() const {
  if (!Valid)
    return false;
  if (Code < 0x80)
    return isPrint(char(Code));
  // LLVM counts the line and paragraph separators as printable.
  return sys::unicode::isPrintable(int(Code)) && Code != 0x2028 &&
         Code != 0x2029;
}

Character takeCharacter(StringRef &Text) {
  const UTF8 *Next = Text.bytes_begin();
  UTF32 Code = *Next;
  bool Valid = true;
  size_t Size = 1;
  if (Code >= 0x80) {
    Valid = convertUTF8Sequence(&Next, Text.bytes_end(), &Code,
                                strictConversion) == conversionOK;
    Size = Valid ? Next - Text.bytes_begin() : 1;
  }
  Character C{Text.take_front(Size), Valid ? Code : *Text.bytes_begin(), Valid};
  Text = Text.drop_front(Size);
  return C;
}

static std::string hex(uint32_t Value, size_t Digits) {
  std::string Text = utohexstr(Value);
  return std::string(Digits - std::min(Digits, Text.size()), '0') + Text;
}

std::string printable(StringRef Text, StringRef Keep) {
  std::string Result;
  while (!Text.empty()) {
    Character C = takeCharacter(Text);
    if (C.printable() || Keep.contains(C.Bytes))
      Result += C.Bytes;
    else if (C.Valid)
      Result += "<U+" + hex(C.Code, 4) + ">";
    else
      Result += "<" + hex(C.Code, 2) + ">";
  }
  return Result;
}

std::string validUtf8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string printableJson(StringRef Json) {
  std::string Result;
  Result.reserve(Json.size());
  while (!Json.empty()) {
    Character C = takeCharacter(Json);
    if (C.printable() || C.Code == '\n') {
      Result += C.Bytes;
      continue;
    }
    SmallVector<UTF16, 3> Units;
    convertUTF8ToUTF16String(C.Bytes, Units);
    for (UTF16 Unit : Units)
      Result += "\\u" + hex(Unit, 4);
  }
  return Result;
}

std::string percentEncoded(StringRef Path) {
  std::string Result;
  for (char C : Path) {
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      Result += C;
    else
      Result += "%" + hex(uint8_t(C), 2);
  }
  return Result;
}

} // namespace cudatidy
