// What must hold of translated options, whatever the command was.

#ifndef CUDA_TIDY_TEST_UNIT_PROJECT_HARMLESS_H
#define CUDA_TIDY_TEST_UNIT_PROJECT_HARMLESS_H

#include "project/Flags.h"
#include "llvm/Support/Regex.h"

/// Whether each is a macro, an absolute folder, a header or a language switch.
inline bool areHarmless(llvm::ArrayRef<std::string> Kept) {
  static const llvm::Regex Option(
      "^-([DU][A-Za-z_]|(I|isystem|iquote|idirafter)/|std=[a-z0-9+]+$|"
      "f(ms-extensions|(un)?signed-char|short-.....|(no-)?char8_t|"
      "no-operator-names)$)");
  static const llvm::Regex Header("^[A-Za-z0-9/]");
  for (size_t I = 0; I < Kept.size(); ++I) {
    bool Forced = Kept[I] == "-include" && I + 1 < Kept.size();
    I += Forced;
    if (!(Forced ? Header : Option).match(Kept[I]) ||
        Kept[I].find_first_of("\0\r\n", 0, 3) != std::string::npos)
      return false;
  }
  return true;
}

#endif
