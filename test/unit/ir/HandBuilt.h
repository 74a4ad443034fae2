// Units that no parser has made.

#ifndef CUDA_TIDY_TEST_UNIT_IR_HANDBUILT_H
#define CUDA_TIDY_TEST_UNIT_IR_HANDBUILT_H

#include "ir/Unit.h"

namespace cudatidy::ir {

struct HandBuilt : Unit {
  explicit HandBuilt(llvm::StringRef Path) { addFile(Path); }

  StringId string(llvm::StringRef Text) {
    Strings.push_back({uint32_t(Characters.size()), uint32_t(Text.size())});
    Characters += Text;
    return StringId(Strings.size() - 1);
  }
  TypeId type(const Type &T) {
    Types.push_back(T);
    return TypeId(Types.size() - 1);
  }
  Operand function(llvm::StringRef Name, uint32_t Flags) {
    StringId Id = string(Name);
    Functions.push_back({.Name = Id, .Symbol = Id, .Flags = Flags});
    return {Operand::Function, uint32_t(Functions.size() - 1)};
  }
};

} // namespace cudatidy::ir

#endif
