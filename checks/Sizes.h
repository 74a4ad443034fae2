// How a size was put together, and what it is the size of.

#ifndef CUDA_TIDY_CHECKS_SIZES_H
#define CUDA_TIDY_CHECKS_SIZES_H

#include "checks/Check.h"

namespace cudatidy::checks {

/// A number, seen as a product.
struct Measure {
  explicit Measure(Value Number);

  llvm::SmallVector<const Trace *, 2>
      SizeOfs;                        ///< Its factors that are sizeofs.
  llvm::SmallVector<Num, 2> Literals; ///< And those that are literals.
  bool Scaled = false; ///< Whether it has other factors than a sizeof.
  bool Mixed = false;  ///< Whether sizes went into it in some other way.
  const Trace *Pitch = nullptr;
  /// The `sizeof(p)` in a `sizeof(p) / sizeof(*p)` of a pointer.
  const Trace *LengthOfPointer = nullptr;

  bool isPlainCount() const { return SizeOfs.empty() && !Mixed && !Pitch; }
  const Trace *onlySizeOf() const {
    return SizeOfs.size() == 1 && !Mixed ? SizeOfs[0] : nullptr;
  }
};

/// The one sizeof that an allocation's size was made from, if there is one.
const Trace *unitOf(const Object &Allocated);

/// Whether a size is a product in which an expression is spelled as a factor.
bool hasFactor(const Trace &Size, StringRef Text);

/// What a pointer points to, seen through casts to `void *`.
TypeRef pointeeOf(Context &C, const Use &Pointer);

/// The number in the last iteration of each loop, if nothing cuts them short.
Num inLastIteration(Context &C, Num X);

/// Whether one size is certainly greater than another, given that the unknowns
/// in the smaller are positive.
bool exceeds(Context &C, Num Larger, Num Smaller);

/// "64 bytes", or the size as the source spells it.
std::string describeSize(Context &C, Num Bytes, Place Spelling);

/// The text, with parentheses if an operator next to it would split it.
std::string asOperand(StringRef Text);

} // namespace cudatidy::checks

#endif
