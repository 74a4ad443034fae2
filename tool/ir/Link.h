// Groups units into programs. A tree holds many mains and repeats function
// names, so each reference is resolved on behalf of one program.

#ifndef CUDA_TIDY_IR_LINK_H
#define CUDA_TIDY_IR_LINK_H

#include "ir/Unit.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudatidy::ir {

/// The units of one executable, or of a library that has no main.
struct Program {
  /// The unit with main, if there is one, comes first.
  std::vector<const Unit *> Units;
  /// For each unit, whether this program answers for the functions in it that
  /// nothing calls. A unit that programs share is owned by one of them.
  std::vector<bool> Owned;
  /// For each unit, whether it is there only for the sake of the others, and
  /// nobody will hear of its findings. Empty if none is.
  std::vector<bool> Context;
};

/// Whether one unit may refer to another, which another student's may not.
using MayUse = llvm::function_ref<bool(const Unit &From, const Unit &To)>;

/// Every unit is owned by exactly one of the programs. The result depends on
/// the order of the units, so pass them sorted by path.
std::vector<Program> link(llvm::ArrayRef<const Unit *> Units,
                          MayUse Allowed = nullptr);

/// How many leading folders the units' files have in common.
unsigned nearness(const Unit &A, const Unit &B);

} // namespace cudatidy::ir

#endif
