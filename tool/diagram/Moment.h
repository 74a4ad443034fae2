// One step of a run, as a diagram shows it: what was done, to what, and the
// memory that resulted. A moment means something only while its run lasts.

#ifndef CUDA_TIDY_DIAGRAM_MOMENT_H
#define CUDA_TIDY_DIAGRAM_MOMENT_H

#include "engine/Context.h"
#include "llvm/Support/JSON.h"

namespace cudatidy::diagram {

using namespace engine;
using llvm::StringRef;

/// A pointer that takes part in a step. The roles, the kinds of step and their
/// facts are listed in tool/html/page/types.d.ts.
struct Operand {
  StringRef Role;
  Value V;
  std::string Text; ///< How the source spells it, or the parameter's name.
  Num Bytes = Num::Unknown;
  bool Faulty = false;
  Place Where;
  models::Side Stated = models::Side::Either;
};

struct Moment {
  StringRef Kind;
  Place Where;
  std::vector<Operand> Operands;
  std::vector<std::pair<StringRef, llvm::json::Value>> Facts;
  /// Only what says what is in memory.
  State After;
  Time When = 0;

  void takeMemory(Context &C);
  /// Of several faulty operands, keeps the one that a finding points into.
  void blame(const Location &Finding);
};

/// Source text as a label: printable, on one line and short.
std::string label(StringRef Text);

/// Whether two null or uninitialised pointers got that way at the same point.
bool sameBlank(Value A, Value B);

Moment describe(Context &C, const Access &A);
Moment describe(Context &C, const Indexing &I);
Moment describe(Context &C, const Transfer &T);
Moment describe(Context &C, const Allocation &A);
Moment describe(Context &C, const Release &R);
Moment describe(Context &C, const Launch &L);
Moment describe(Context &C, const DroppedPointer &Loss);
Moment describeSymbol(Context &C, const CallInfo &Call, const Use &Symbol);
Moment describeIndirectCall(Context &C, Value Code);

/// Adds what the loops around a fault have to do with it.
void describeLoops(Context &C, Moment &Fault);

} // namespace cudatidy::diagram

#endif
