#include "engine/Numbers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace cudatidy::engine {

using ir::BinaryOp;
using Key = llvm::SmallVector<int64_t, 16>;

/// A larger polynomial is given up as unknown.
constexpr size_t MaxTerms = 12, MaxDegree = 5;
/// The first word of a key says what kind of entry it is for.
enum KeyKind : uint8_t { SumKey, ProductKey, AtomKey };

Numbers::Numbers() : Entries(1), Symbols(1) { Entries[0].Birth = UINT32_MAX; }

Num Numbers::append(Entry E, llvm::ArrayRef<Num> Factors) {
  auto Id = Num(Entries.size() * 2 + 1);
  if (!Factors.empty()) {
    Term Self{Id, 1};
    E.Terms = llvm::ArrayRef(Self).copy(Arena);
    E.Factors = Factors.copy(Arena);
  }
  Entries.push_back(E);
  return Id;
}

Num Numbers::symbol(const Symbol &S) {
  Symbols.push_back(S);
  return append({.Birth = S.Birth,
                 .Taints = S.Taints,
                 .Symbol = uint32_t(Symbols.size() - 1)},
                Num(Entries.size() * 2 + 1));
}

const Symbol *Numbers::asSymbol(Num N) const {
  return isSmall(N) || entry(N).Symbol == 0 ? nullptr
                                            : &Symbols[entry(N).Symbol];
}

Num Numbers::constant(int64_t Value) {
  if (llvm::isInt<31>(Value))
    return Num(uint32_t(Value) << 1);
  Polynomial P{Value};
  return intern(P);
}

std::optional<int64_t> Numbers::value(Num N) const {
  if (isSmall(N) || (N != Num::Unknown && entry(N).Terms.empty()))
    return constantPart(N);
  return std::nullopt;
}

Numbers::Polynomial Numbers::expand(Num N) const {
  Polynomial P{constantPart(N)};
  if (!isSmall(N))
    llvm::append_range(P.Terms, entry(N).Terms);
  return P;
}

Num Numbers::intern(Polynomial &P) {
  llvm::sort(P.Terms, [](Term A, Term B) { return A.Product < B.Product; });
  llvm::SmallVector<Term, 4> Terms;
  for (Term T : P.Terms) {
    if (Terms.empty() || Terms.back().Product != T.Product)
      Terms.push_back(T);
    else if (llvm::AddOverflow(Terms.back().Coefficient, T.Coefficient,
                               Terms.back().Coefficient))
      return Num::Unknown;
  }
  llvm::erase_if(Terms, [](Term T) { return T.Coefficient == 0; });
  if (Terms.size() > MaxTerms)
    return Num::Unknown;
  if (Terms.empty() && llvm::isInt<31>(P.Constant))
    return constant(P.Constant);
  if (Terms.size() == 1 && Terms[0].Coefficient == 1 && P.Constant == 0)
    return Terms[0].Product;

  Key Words = {SumKey, P.Constant};
  Entry E{.Constant = P.Constant, .Stride = 0};
  for (Term T : Terms) {
    if (T.Coefficient == INT64_MIN)
      return Num::Unknown;
    Words.append({int64_t(T.Product), T.Coefficient});
    E.Stride = std::gcd(E.Stride, T.Coefficient);
    E.Birth = std::max(E.Birth, birth(T.Product));
    E.Taints |= taints(T.Product);
  }
  if (auto Found = Interned.find(Words); Found != Interned.end())
    return Found->second;
  E.Terms = llvm::ArrayRef(Terms).copy(Arena);
  return Interned[llvm::ArrayRef(Words).copy(Arena)] = append(E, {});
}

Num Numbers::product(llvm::SmallVectorImpl<Num> &Factors) {
  if (Factors.size() > MaxDegree)
    return Num::Unknown;
  if (Factors.size() <= 1)
    return Factors.empty() ? Num::One : Factors[0];
  llvm::sort(Factors);
  Key Words = {ProductKey};
  Entry E;
  for (Num Factor : Factors) {
    Words.push_back(int64_t(Factor));
    E.Birth = std::max(E.Birth, birth(Factor));
    E.Taints |= taints(Factor);
  }
  if (auto Found = Interned.find(Words); Found != Interned.end())
    return Found->second;
  return Interned[llvm::ArrayRef(Words).copy(Arena)] = append(E, Factors);
}

Num Numbers::combine(Num A, Num B, int64_t Factor) {
  if (isSmall(A) && isSmall(B) && llvm::isInt<31>(Factor))
    return constant(small(A) + small(B) * Factor);
  if (A == Num::Unknown || B == Num::Unknown)
    return Num::Unknown;
  if (B == Num::Zero)
    return A;
  Combination &Known =
      Recent[(uint32_t(A) * 31 + uint32_t(B) * 7 + uint64_t(Factor)) / 2 %
             Recent.size()];
  if (Known.A != A || Known.B != B || Known.Factor != Factor)
    Known = {A, B, combineTerms(A, B, Factor), Factor};
  return Known.Result;
}

Num Numbers::combineTerms(Num A, Num B, int64_t Factor) {
  Polynomial Sum = expand(A), Other = expand(B);
  if (llvm::MulOverflow(Other.Constant, Factor, Other.Constant) ||
      llvm::AddOverflow(Sum.Constant, Other.Constant, Sum.Constant))
    return Num::Unknown;
  for (Term T : Other.Terms) {
    if (llvm::MulOverflow(T.Coefficient, Factor, T.Coefficient))
      return Num::Unknown;
    Sum.Terms.push_back(T);
  }
  return intern(Sum);
}

Num Numbers::mul(Num A, Num B) {
  if (auto Factor = value(A))
    return scale(B, *Factor);
  if (auto Factor = value(B))
    return scale(A, *Factor);
  if (A == Num::Unknown || B == Num::Unknown)
    return Num::Unknown;
  Polynomial Left = expand(A), Right = expand(B);
  Num Result = scale(A, Right.Constant);
  for (Term R : Right.Terms) {
    Num Row = scale(R.Product, Left.Constant);
    for (Term L : Left.Terms) {
      llvm::SmallVector<Num> Factors(factors(L.Product));
      llvm::append_range(Factors, factors(R.Product));
      Row = combine(Row, product(Factors), L.Coefficient);
    }
    Result = combine(Result, Row, R.Coefficient);
  }
  return Result;
}

std::optional<Num> Numbers::divide(Num A, Num B) {
  if (A == Num::Unknown || B == Num::Unknown || B == Num::Zero)
    return std::nullopt;
  if (A == B)
    return Num::One;
  Polynomial Dividend = expand(A), Divisor = expand(B);
  bool ByConstant = Divisor.Terms.empty();
  if (!ByConstant && (Divisor.Terms.size() > 1 || Divisor.Constant != 0 ||
                      Dividend.Constant != 0))
    return std::nullopt;
  int64_t By = ByConstant ? Divisor.Constant : Divisor.Terms[0].Coefficient;
  if (Dividend.Constant == INT64_MIN || Dividend.Constant % By != 0 ||
      stride(A) % By != 0)
    return std::nullopt;
  Num Result = constant(Dividend.Constant / By);
  for (Term T : Dividend.Terms) {
    llvm::SmallVector<Num> Rest(factors(T.Product));
    for (Num Factor : ByConstant ? llvm::ArrayRef<Num>()
                                 : factors(Divisor.Terms[0].Product)) {
      auto *Found = llvm::find(Rest, Factor);
      if (Found == Rest.end())
        return std::nullopt;
      Rest.erase(Found);
    }
    Result = combine(Result, product(Rest), T.Coefficient / By);
  }
  return Result;
}

Num Numbers::atom(Symbol::Kinds Kind, BinaryOp Op, Num A, Num B, Range Bounds) {
  if (A == Num::Unknown || B == Num::Unknown)
    return Num::Unknown;
  Key Words = {AtomKey, Kind, int64_t(Op), int64_t(A), int64_t(B)};
  if (auto Found = Interned.find(Words); Found != Interned.end())
    return Found->second;
  return Interned[llvm::ArrayRef(Words).copy(Arena)] =
             symbol({Kind, uint8_t(taints(A) | taints(B)), Op,
                     std::max(birth(A), birth(B)), Bounds, A, B});
}

static std::optional<int64_t> fold(BinaryOp Op, int64_t A, int64_t B) {
  bool Divisible = B != 0 && (A != INT64_MIN || B != -1);
  switch (Op) {
  case BinaryOp::Div:
    return Divisible ? std::optional(A / B) : std::nullopt;
  case BinaryOp::Rem:
    return Divisible ? std::optional(A % B) : std::nullopt;
  case BinaryOp::And:
    return A & B;
  case BinaryOp::Or:
    return A | B;
  case BinaryOp::Xor:
    return A ^ B;
  case BinaryOp::Less:
    return A < B;
  case BinaryOp::LessEqual:
    return A <= B;
  case BinaryOp::Equal:
    return A == B;
  case BinaryOp::Min:
    return std::min(A, B);
  case BinaryOp::Max:
    return std::max(A, B);
  case BinaryOp::Shr:
    return B >= 0 && B < 64 ? std::optional(A >> B) : std::nullopt;
  default:
    return std::nullopt;
  }
}

Num Numbers::apply(BinaryOp Op, Num A, Num B) {
  std::optional<int64_t> Left = value(A), Right = value(B);
  if (auto Folded = Left && Right ? fold(Op, *Left, *Right) : std::nullopt)
    return constant(*Folded);
  bool Shifts = Right && *Right >= 0 && *Right < 62;
  Range Bounds;
  switch (Op) {
  case BinaryOp::Add:
    return add(A, B);
  case BinaryOp::Sub:
    return sub(A, B);
  case BinaryOp::Mul:
    return mul(A, B);
  case BinaryOp::Shl:
    if (Shifts)
      return scale(A, int64_t(1) << *Right);
    break;
  case BinaryOp::Shr:
    if (Shifts)
      return apply(BinaryOp::Div, A, constant(int64_t(1) << *Right));
    break;
  case BinaryOp::Div:
    if (auto Exact = divide(A, B))
      return *Exact;
    break;
  case BinaryOp::Rem:
    if (divide(A, B))
      return Num::Zero;
    Bounds = {0, Right && *Right > 0 ? *Right - 1 : Range::Infinity};
    break;
  case BinaryOp::And:
    Bounds = Right && *Right >= 0 ? Range{0, *Right} : Range();
    break;
  case BinaryOp::NotEqual:
    return sub(Num::One, apply(BinaryOp::Equal, A, B));
  case BinaryOp::Less:
  case BinaryOp::LessEqual:
  case BinaryOp::Equal: {
    Num Gap = add(sub(B, A), Op == BinaryOp::LessEqual ? Num::One : Num::Zero);
    bool Equality = Op == BinaryOp::Equal;
    if (auto Known = value(Gap))
      return constant(Equality ? *Known == 0 : *Known > 0);
    return atom(Equality ? Symbol::IsZero : Symbol::Positive, BinaryOp::Add,
                Gap, Num::Zero, {0, 1});
  }
  default:
    break;
  }
  return atom(Symbol::Operator, Op, A, B, Bounds);
}

bool Numbers::mentions(Num N, Num Wanted) const {
  // Deeper than this, the answer is a cautious yes.
  unsigned Budget = 200;
  llvm::SmallVector<Num> Work = {N};
  while (!Work.empty() && --Budget > 0) {
    Num Next = Work.pop_back_val();
    if (isSmall(Next) || birth(Next) < birth(Wanted))
      continue;
    for (Term T : entry(Next).Terms)
      for (Num Factor : factors(T.Product)) {
        if (Factor == Wanted)
          return true;
        if (const Symbol *S = asSymbol(Factor); S->Kind != Symbol::Opaque)
          Work.append({S->Left, S->Right});
      }
  }
  return Budget == 0;
}

Num Numbers::substitute(Num N, Num Wanted, Num Value) {
  if (!mentions(N, Wanted))
    return N;
  Polynomial P = expand(N);
  Num Result = constant(P.Constant);
  for (Term T : P.Terms) {
    Num Product = constant(T.Coefficient);
    for (Num Factor : factors(T.Product)) {
      if (Factor != Wanted && mentions(Factor, Wanted))
        return Num::Unknown;
      Product = mul(Product, Factor == Wanted ? Value : Factor);
    }
    Result = add(Result, Product);
  }
  return Result;
}

} // namespace cudatidy::engine
