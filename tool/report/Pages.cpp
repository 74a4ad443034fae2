#include "report/Pages.h"
#include <algorithm>

using namespace llvm;

namespace cudatidy {

StringRef checkPage(StringRef Check) {
  static constexpr std::pair<StringLiteral, StringLiteral> Pages[] = {
#include "Pages.inc"
  };
  for (const auto &[Name, Text] : Pages)
    if (Name == Check)
      return Text;
  return {};
}

std::string checkSummary(StringRef Check) {
  StringRef Body = checkPage(Check).split('\n').second.trim();
  std::string Summary = Body.split("\n\n").first.str();
  std::replace(Summary.begin(), Summary.end(), '\n', ' ');
  return Summary;
}

} // namespace cudatidy
