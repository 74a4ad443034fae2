// What every check includes: the events, and the wording that checks share.

#ifndef CUDA_TIDY_CHECKS_CHECK_H
#define CUDA_TIDY_CHECKS_CHECK_H

#include "engine/Context.h"
#include <memory>

namespace cudatidy::checks {

using namespace engine;
using llvm::StringRef;
using llvm::Twine;
using models::Side;
using Check = Observer;

#define CHECK(Make, Name, OnByDefault) std::unique_ptr<Check> Make();
#include "checks/Checks.def"

/// The text in quotes, on one line; the fallback if there is no text.
std::string quote(StringRef Text, StringRef Fallback = "the pointer");

/// Whether both places are known, and start on different lines.
bool onOtherLines(Place A, Place B);

/// "device memory", "pinned host memory" and so on.
std::string memoryName(Context &C, Value Pointer);

/// Whether a helper has chosen between the host and the device by a flag whose
/// value is not known, and which may well say where this memory is.
bool isLeftToFlag(Context &C, Value Pointer);

/// Whether the running function can be given nothing but what has been seen, so
/// that an edit which suits this memory suits every call.
bool hasNoOtherUse(Context &C, Value Pointer);

/// The step by which a value last reached the device, if it has.
const Trace *arrival(Value V);

/// Whether it is memory that no kernel can reach, and was given to one.
const Trace *unreachableArrival(Context &C, const Access &A);

/// "the host reads 'd[i]'", or "cudaMemcpy writes through 'p'".
std::string describeAccess(const Access &A);

/// Notes where the memory came from, and the calls that led to the finding.
void noteOrigin(Context &C, Draft &D, Value Pointer);
void noteCalls(Draft &D, const CallStack *Stack);
/// Notes a place, and the calls that led there but not here.
void noteSite(Context &C, Draft &D, Site At, const Twine &Message);
/// Notes where device code follows a pointer.
void noteKernelUse(Context &C, Draft &D, const Access &A);

} // namespace cudatidy::checks

#endif
