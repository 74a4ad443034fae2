#include "html/Html.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

void writeHtml(const Report &R, raw_ostream &OS) {
  std::string Text;
  raw_string_ostream Plain(Text);
  writeText(R, Plain);
  OS << "<!DOCTYPE html><meta charset=\"utf-8\"><title>cuda-tidy</title><pre>";
  printHTMLEscaped(Text, OS);
  OS << "</pre>\n";
}

} // namespace cudatidy
