#include "engine/Facts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::engine {

constexpr int64_t Infinity = Range::Infinity;
/// Older facts make way for newer, and deeper operands are not looked into.
constexpr size_t MaxFacts = 48;
constexpr unsigned MaxDepth = 4;

static bool isFinite(int64_t X) { return X > -Infinity && X < Infinity; }

static int64_t times(int64_t A, int64_t B) {
  int64_t Product = 0;
  if (A == 0 || B == 0 ||
      (isFinite(A) && isFinite(B) && !llvm::MulOverflow(A, B, Product)))
    return std::max(Product, -Infinity);
  return (A < 0) == (B < 0) ? Infinity : -Infinity;
}

static Range operator*(Range A, Range B) {
  auto [Lo, Hi] = std::minmax({times(A.Lo, B.Lo), times(A.Lo, B.Hi),
                               times(A.Hi, B.Lo), times(A.Hi, B.Hi)});
  return {Lo, Hi};
}

static Range operator+(Range A, Range B) {
  auto Plus = [](int64_t X, int64_t Y, int64_t Otherwise) {
    int64_t Sum = 0;
    return isFinite(X) && isFinite(Y) && !llvm::AddOverflow(X, Y, Sum)
               ? std::max(Sum, -Infinity)
               : Otherwise;
  };
  return {Plus(A.Lo, B.Lo, -Infinity), Plus(A.Hi, B.Hi, Infinity)};
}

static Range only(int64_t X) { return {X, X}; }

namespace {
/// X = Scale * Subject + Offset, where facts are kept about Subject.
struct Normal {
  Normal(Numbers &N, Num X) : Scale(N.stride(X)), Offset(N.constantPart(X)) {
    if (N.expand(X).Terms[0].Coefficient < 0)
      Scale = -Scale;
    Subject = N.divide(N.sub(X, N.constant(Offset)), N.constant(Scale))
                  .value_or(Num::Unknown);
  }
  /// The subject's value when X is 0.
  std::optional<int64_t> root() const {
    if (Offset == INT64_MIN || Offset % Scale != 0)
      return std::nullopt;
    return -Offset / Scale;
  }
  int64_t Scale, Offset;
  Num Subject;
};
} // namespace

const Facts::Fact *Facts::find(Num Subject) const {
  auto Found =
      llvm::find_if(Known, [&](auto &F) { return F.Subject == Subject; });
  return Found == Known.end() ? nullptr : &*Found;
}

Facts::Fact &Facts::entry(Num Subject) {
  if (const Fact *Found = find(Subject))
    return Known[Found - Known.data()];
  if (Known.size() == MaxFacts)
    Known.erase(Known.begin());
  return Known.emplace_back(Subject);
}

Range Facts::rangeOfSymbol(Numbers &N, Num X, unsigned Depth) const {
  Symbol S = *N.asSymbol(X);
  const Fact *Own = find(X);
  Range R = Own ? S.Bounds.meet(Own->Bounds) : S.Bounds;
  if (S.Kind == Symbol::Opaque || Depth > MaxDepth)
    return R;
  if (S.Kind == Symbol::IsZero) {
    std::optional<bool> Nonzero = decide(N, S.Left, Depth + 1);
    return Nonzero ? only(!*Nonzero) : R;
  }
  Range Left = range(N, S.Left, Depth + 1);
  if (S.Kind == Symbol::Positive)
    return Left.Lo > 0 ? only(1) : Left.Hi <= 0 ? only(0) : R;
  Range Right = range(N, S.Right, Depth + 1);
  if (S.Op == ir::BinaryOp::Min)
    return R.meet({std::min(Left.Lo, Right.Lo), std::min(Left.Hi, Right.Hi)});
  if (S.Op == ir::BinaryOp::Max)
    return R.meet({std::max(Left.Lo, Right.Lo), std::max(Left.Hi, Right.Hi)});
  if (S.Op == ir::BinaryOp::Div && Left.Lo >= 0 && Right.Lo > 0)
    return R.meet({Left.Lo / Right.Hi,
                   isFinite(Left.Hi) ? Left.Hi / Right.Lo : Infinity});
  return R;
}

Range Facts::range(Numbers &N, Num X, unsigned Depth) const {
  if (auto Value = N.value(X))
    return only(*Value);
  if (X == Num::Unknown)
    return {};
  Numbers::Polynomial P = N.expand(X);
  Range Sum = only(P.Constant);
  for (Numbers::Term T : P.Terms) {
    Range Product = only(T.Coefficient);
    for (Num Factor : N.factors(T.Product))
      Product = Product * rangeOfSymbol(N, Factor, Depth);
    Sum = Sum + Product;
  }
  if (Known.empty() || N.asSymbol(X))
    return Sum;
  Normal Form(N, X);
  const Fact *Whole = find(Form.Subject);
  return Whole ? Sum.meet(Whole->Bounds * only(Form.Scale) + only(Form.Offset))
               : Sum;
}

std::optional<bool> Facts::decide(Numbers &N, Num X, unsigned Depth) const {
  Range R = range(N, X, Depth);
  if (R.Lo > 0 || R.Hi < 0 || R == only(0))
    return R != only(0);
  if (X == Num::Unknown)
    return std::nullopt;
  Normal Form(N, X);
  const Fact *Whole = find(Form.Subject);
  if (!Form.root() || (Whole && Whole->excludes(*Form.root())))
    return true;
  return std::nullopt;
}

void Facts::restrict(Numbers &N, Num X, Range R) {
  if (X == Num::Unknown || N.value(X))
    return;
  Normal Form(N, X);
  if (Form.Subject == Num::Unknown)
    return;
  R = (R + only(Form.Offset) * only(-1)) * only(Form.Scale < 0 ? -1 : 1);
  int64_t Scale = std::abs(Form.Scale);
  R = {isFinite(R.Lo) ? llvm::divideCeilSigned(R.Lo, Scale) : R.Lo,
       isFinite(R.Hi) ? llvm::divideFloorSigned(R.Hi, Scale) : R.Hi};
  const Symbol *S = N.asSymbol(Form.Subject);
  if (S)
    R = R.meet(S->Bounds);
  if (S && R.Lo == R.Hi && S->Kind == Symbol::IsZero)
    return assume(N, S->Left, R.Lo == 0);
  if (S && R.Lo == R.Hi && S->Kind == Symbol::Positive)
    return restrict(N, S->Left,
                    R.Lo == 0 ? Range{-Infinity, 0} : Range{1, Infinity});
  Fact &F = entry(Form.Subject);
  R = R.meet(F.Bounds);
  while (R.Lo < R.Hi && F.excludes(R.Lo))
    ++R.Lo;
  while (R.Lo < R.Hi && F.excludes(R.Hi))
    --R.Hi;
  F.Bounds = R.empty() ? F.Bounds : R;
}

void Facts::assume(Numbers &N, Num X, bool Nonzero) {
  if (X == Num::Unknown || N.value(X))
    return;
  Range R = range(N, X);
  if (!Nonzero || R.Lo == 0 || R.Hi == 0)
    return restrict(N, X,
                    !Nonzero    ? only(0)
                    : R.Lo == 0 ? Range{1, Infinity}
                                : Range{-Infinity, -1});
  Normal Form(N, X);
  std::optional<int64_t> Root = Form.root();
  if (Form.Subject == Num::Unknown || !Root)
    return;
  Fact &F = entry(Form.Subject);
  F.Excluded = Root;
  if (*Root >= 0 && *Root < 64)
    F.ExcludedSmall |= uint64_t(1) << *Root;
}

void Facts::join(const Facts &Other) {
  for (Fact &F : Known) {
    const Fact *Theirs = Other.find(F.Subject);
    F.Bounds = Theirs ? Range{std::min(F.Bounds.Lo, Theirs->Bounds.Lo),
                              std::max(F.Bounds.Hi, Theirs->Bounds.Hi)}
                      : Range();
    if (!Theirs || Theirs->Excluded != F.Excluded)
      F.Excluded.reset();
    F.ExcludedSmall &= Theirs ? Theirs->ExcludedSmall : 0;
  }
  llvm::erase_if(Known, [](auto &F) {
    return F.Bounds == Range() && !F.Excluded && F.ExcludedSmall == 0;
  });
}

} // namespace cudatidy::engine
