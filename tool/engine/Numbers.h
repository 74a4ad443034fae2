// Symbolic integers: polynomials over unknowns. Equal polynomials have equal
// ids, so `4 * n` computed in two places compares equal in one instruction.

#ifndef CUDA_TIDY_ENGINE_NUMBERS_H
#define CUDA_TIDY_ENGINE_NUMBERS_H

#include "ir/Instruction.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include <array>
#include <optional>
#include <vector>

namespace cudatidy::engine {

/// An even id is twice a small constant. Arithmetic on Unknown gives Unknown.
enum class Num : uint32_t { Zero = 0, Unknown = 1, One = 2 };

/// A moment of the analysis. What a loop makes is younger than the loop.
using Time = uint32_t;

struct Range {
  static constexpr int64_t Infinity = INT64_MAX;
  int64_t Lo = -Infinity, Hi = Infinity;

  bool empty() const { return Lo > Hi; }
  bool operator==(const Range &) const = default;
  Range meet(Range R) const { return {std::max(Lo, R.Lo), std::min(Hi, R.Hi)}; }
};

struct Symbol {
  enum Kinds : uint8_t {
    Opaque,
    Positive, ///< 1 if Left > 0, and otherwise 0.
    IsZero,   ///< 1 if Left = 0, and otherwise 0.
    Operator, ///< Left Op Right, which is no polynomial.
  };
  /// What a number was computed from.
  enum Taint : uint8_t {
    Thread = 1,
    Block = 2,
    Counter = 4,
    Pitch = 8,
    Displacement = 16, ///< The distance between two spaces.
    Joined = 32,       ///< What paths disagreed about.
  };
  Kinds Kind = Opaque;
  uint8_t Taints = 0;
  ir::BinaryOp Op = ir::BinaryOp::Add;
  Time Birth = 0;
  Range Bounds;
  Num Left = Num::Unknown, Right = Num::Unknown;
};

class Numbers {
public:
  /// A coefficient times a product of symbols.
  struct Term {
    Num Product;
    int64_t Coefficient;
  };
  struct Polynomial {
    int64_t Constant = 0;
    llvm::SmallVector<Term, 4> Terms;
  };

  Numbers();

  static bool isSmall(Num N) { return (uint32_t(N) & 1) == 0; }
  static int64_t small(Num N) { return int32_t(N) >> 1; }
  Num constant(int64_t Value);
  std::optional<int64_t> value(Num N) const;
  Num symbol(const Symbol &S);

  Num add(Num A, Num B) { return combine(A, B, 1); }
  Num sub(Num A, Num B) { return combine(A, B, -1); }
  Num mul(Num A, Num B);
  Num scale(Num A, int64_t Factor) { return combine(Num::Zero, A, Factor); }
  /// Any operator, on signed integers that do not overflow.
  Num apply(ir::BinaryOp Op, Num A, Num B);
  /// A / B, if that leaves no remainder whatever the symbols are.
  std::optional<Num> divide(Num A, Num B);
  /// N with a value in place of a symbol.
  Num substitute(Num N, Num Symbol, Num Value);

  Polynomial expand(Num N) const;
  /// The symbols of a term's product.
  llvm::ArrayRef<Num> factors(Num Product) const {
    return entry(Product).Factors;
  }
  /// What N stands for, if it is a single symbol.
  const Symbol *asSymbol(Num N) const;
  /// The greatest common divisor of the coefficients; 0 for a constant.
  int64_t stride(Num N) const { return isSmall(N) ? 0 : entry(N).Stride; }
  int64_t constantPart(Num N) const {
    return isSmall(N) ? small(N) : entry(N).Constant;
  }
  /// The birth of the youngest symbol.
  Time birth(Num N) const { return isSmall(N) ? 0 : entry(N).Birth; }
  uint8_t taints(Num N) const { return isSmall(N) ? 0 : entry(N).Taints; }
  /// Whether a symbol occurs in N, however deeply.
  bool mentions(Num N, Num Symbol) const;

private:
  struct Entry {
    int64_t Constant = 0, Stride = 1;
    llvm::ArrayRef<Term> Terms;  ///< Empty for a constant.
    llvm::ArrayRef<Num> Factors; ///< Only of a product of symbols.
    Time Birth = 0;
    uint8_t Taints = 0;
    uint32_t Symbol = 0; ///< Nonzero for a single symbol.
  };
  const Entry &entry(Num N) const { return Entries[uint32_t(N) >> 1]; }
  Num append(Entry E, llvm::ArrayRef<Num> Factors);
  Num intern(Polynomial &P);
  Num product(llvm::SmallVectorImpl<Num> &Factors);
  Num combine(Num A, Num B, int64_t Factor);
  Num combineTerms(Num A, Num B, int64_t Factor);
  Num atom(Symbol::Kinds Kind, ir::BinaryOp Op, Num A, Num B, Range Bounds);

  /// A recent call of combine. The same few offsets are compared over and over.
  struct Combination {
    Num A = Num::Unknown, B = Num::Unknown, Result = Num::Unknown;
    int64_t Factor = 0;
  };
  std::array<Combination, 1024> Recent;
  llvm::BumpPtrAllocator Arena;
  std::vector<Entry> Entries;
  std::vector<Symbol> Symbols;
  llvm::DenseMap<llvm::ArrayRef<int64_t>, Num> Interned;
};

} // namespace cudatidy::engine

#endif
