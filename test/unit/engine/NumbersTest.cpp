#include "engine/Facts.h"
#include "gtest/gtest.h"
#include <array>
#include <random>

using namespace cudatidy::engine;
using cudatidy::ir::BinaryOp;

namespace {

/// What C++ makes of an operator, inside the range that Numbers promises:
/// remainders and shifts are of what is not negative.
std::optional<int64_t> compute(BinaryOp Op, int64_t A, int64_t B) {
  bool Shifts = A >= 0 && B >= 0 && B < 8;
  if ((Op == BinaryOp::Div && B == 0) ||
      (Op == BinaryOp::Rem && (A < 0 || B <= 0)) ||
      ((Op == BinaryOp::Shl || Op == BinaryOp::Shr) && !Shifts))
    return std::nullopt;
  // In the order of BinaryOp.
  const int64_t Results[] = {A + B,
                             A - B,
                             A * B,
                             B ? A / B : 0,
                             B ? A % B : 0,
                             Shifts ? A << B : 0,
                             Shifts ? A >> B : 0,
                             A & B,
                             A | B,
                             A ^ B,
                             A < B,
                             A <= B,
                             A == B,
                             A != B,
                             std::min(A, B),
                             std::max(A, B)};
  return Results[size_t(Op)];
}

/// Random expressions over three symbols, each with its value in two worlds.
struct Expressions {
  struct Sample {
    Num Symbolic;
    std::array<int64_t, 2> Values;
  };

  explicit Expressions(unsigned Seed) : Random(Seed) {
    for (Sample &S : Symbols)
      S = {N.symbol({}), {between(-4, 9), between(-4, 9)}};
  }
  int64_t between(int Lo, int Hi) {
    return Lo + int64_t(Random() % (Hi - Lo + 1));
  }
  Sample next(unsigned Depth = 3) {
    if (Depth == 0 || between(0, 4) == 0) {
      int64_t K = between(-2, 6);
      return between(0, 2) ? Symbols[between(0, 2)]
                           : Sample{N.constant(K), {K, K}};
    }
    Sample A = next(Depth - 1), B = next(Depth - 1);
    auto Op = BinaryOp(between(0, between(0, 1) ? 2 : int(BinaryOp::Max)));
    auto First = compute(Op, A.Values[0], B.Values[0]),
         Second = compute(Op, A.Values[1], B.Values[1]);
    Num Result = N.apply(Op, A.Symbolic, B.Symbolic);
    if (!First || !Second || Result == Num::Unknown)
      return A;
    return {Result, {*First, *Second}};
  }

  /// In the first world.
  int64_t evaluate(Num X) const {
    Numbers::Polynomial P = N.expand(X);
    for (Numbers::Term T : P.Terms) {
      for (Num Factor : N.factors(T.Product))
        T.Coefficient *= evaluateSymbol(Factor);
      P.Constant += T.Coefficient;
    }
    return P.Constant;
  }
  int64_t evaluateSymbol(Num X) const {
    for (const Sample &S : Symbols)
      if (S.Symbolic == X)
        return S.Values[0];
    const Symbol &S = *N.asSymbol(X);
    int64_t Left = evaluate(S.Left);
    if (S.Kind == Symbol::Operator)
      return compute(S.Op, Left, evaluate(S.Right)).value();
    return S.Kind == Symbol::Positive ? Left > 0 : Left == 0;
  }

  /// What some branches would say in one of the worlds.
  Facts learn(unsigned World) {
    Facts Known;
    for (int I = 0; I < 8; ++I) {
      Sample S = next(2);
      int64_t V = S.Values[World];
      if (between(0, 2))
        Known.assume(N, S.Symbolic, V != 0);
      else
        Known.restrict(N, S.Symbolic, {V - between(0, 2), V + between(0, 2)});
    }
    return Known;
  }

  std::mt19937 Random;
  Numbers N;
  std::array<Sample, 3> Symbols;
};

constexpr unsigned Seeds = 500;

TEST(Numbers, AgreeWithConcreteArithmetic) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Expressions E(Seed);
    for (int I = 0; I < 20; ++I) {
      auto [X, Values] = E.next();
      ASSERT_EQ(E.evaluate(X), Values[0]) << "seed " << Seed;
      if (int64_t Stride = E.N.stride(X))
        ASSERT_EQ((Values[0] - E.N.constantPart(X)) % Stride, 0);
    }
  }
}

TEST(Numbers, GiveEqualPolynomialsEqualIds) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    SCOPED_TRACE(Seed);
    Expressions E(Seed);
    Numbers &N = E.N;
    Num A = E.next(1).Symbolic, B = E.next(1).Symbolic, C = E.next(1).Symbolic;
    ASSERT_EQ(N.mul(A, B), N.mul(B, A));
    ASSERT_EQ(N.add(N.add(A, B), C), N.add(A, N.add(C, B)));
    ASSERT_EQ(N.mul(A, N.add(B, C)), N.add(N.mul(A, B), N.mul(A, C)));
    ASSERT_EQ(N.sub(N.add(A, B), B), A);
  }
}

TEST(Numbers, DivideAndSubstituteExactly) {
  unsigned Quotients = 0, Substitutions = 0;
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    SCOPED_TRACE(Seed);
    Expressions E(Seed);
    auto A = E.next(2), B = E.next(1);
    for (Num Dividend : {A.Symbolic, E.N.mul(A.Symbolic, B.Symbolic)})
      if (std::optional<Num> Quotient = E.N.divide(Dividend, B.Symbolic)) {
        ++Quotients;
        ASSERT_EQ(E.N.mul(*Quotient, B.Symbolic), Dividend);
      }
    auto [X, Values] = E.Symbols[0];
    Num Without = E.N.substitute(A.Symbolic, X, E.N.constant(Values[0]));
    if (Without != Num::Unknown) {
      Substitutions += Without != A.Symbolic;
      ASSERT_FALSE(E.N.mentions(Without, X));
      ASSERT_EQ(E.evaluate(Without), A.Values[0]);
    }
  }
  EXPECT_GT(Quotients, Seeds / 4);
  EXPECT_GT(Substitutions, Seeds / 8);
}

TEST(Numbers, GiveUpOnOverflow) {
  Numbers N;
  Num X = N.symbol({}), Large = N.constant(INT64_MAX);
  EXPECT_EQ(N.value(Large), INT64_MAX);
  EXPECT_EQ(N.value(N.sub(N.constant(1 << 30), Num::One)), (1 << 30) - 1);
  EXPECT_EQ(N.add(Large, Num::One), Num::Unknown);
  EXPECT_EQ(N.scale(N.mul(X, Large), 2), Num::Unknown);
  EXPECT_EQ(N.add(Num::Unknown, X), Num::Unknown);
  EXPECT_FALSE(N.divide(X, Num::Zero));
  EXPECT_FALSE(N.value(N.apply(BinaryOp::Div, Num::One, Num::Zero)));
  EXPECT_FALSE(
      N.value(N.apply(BinaryOp::Div, N.constant(INT64_MIN), N.constant(-1))));
}

TEST(Numbers, RememberWhatTheyCameFrom) {
  Numbers N;
  Num Thread = N.symbol({.Taints = Symbol::Thread, .Birth = 3}),
      Block = N.symbol({.Taints = Symbol::Block, .Birth = 7});
  Num Both = N.apply(BinaryOp::Xor, Thread, N.scale(Block, 32));
  EXPECT_EQ(N.taints(Both), Symbol::Thread | Symbol::Block);
  EXPECT_EQ(N.birth(Both), 7U);
  EXPECT_TRUE(N.mentions(Both, Thread));
  EXPECT_EQ(N.taints(N.sub(N.add(Thread, Block), Block)), Symbol::Thread);
}

TEST(Facts, NeverContradictTheTruth) {
  unsigned Decided = 0;
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    SCOPED_TRACE(Seed);
    Expressions E(Seed);
    Facts First = E.learn(0), Either = First;
    Either.join(E.learn(1));
    for (int I = 0; I < 40; ++I) {
      auto [X, Values] = E.next(2);
      for (auto [Known, Truth] :
           {std::pair(&First, Values[0]), std::pair(&Either, Values[0]),
            std::pair(&Either, Values[1])}) {
        Range R = Known->range(E.N, X);
        ASSERT_LE(R.Lo, Truth);
        ASSERT_GE(R.Hi, Truth);
        ASSERT_NE(Known->decide(E.N, X), Truth == 0);
      }
      Decided += First.decide(E.N, X) && !Facts().decide(E.N, X);
    }
  }
  EXPECT_GT(Decided, Seeds);
}

TEST(Facts, FollowFromABranch) {
  Numbers N;
  Num X = N.symbol({}), Y = N.symbol({}), Bytes = N.scale(X, 4);
  Facts Known;
  Known.assume(N, N.apply(BinaryOp::Less, Num::Zero, X), true);
  Known.assume(N, N.apply(BinaryOp::Less, N.constant(41), Bytes), false);
  EXPECT_EQ(Known.range(N, Bytes), (Range{4, 40}));
  Known.assume(N, N.apply(BinaryOp::Equal, X, N.constant(10)), false);
  EXPECT_EQ(Known.range(N, X), (Range{1, 9}));
  EXPECT_EQ(Known.decide(N, Y), std::nullopt);
  Known.assume(N, N.apply(BinaryOp::Less, X, Y), true);
  EXPECT_EQ(Known.decide(N, N.apply(BinaryOp::LessEqual, Y, X)), false);

  Facts Other;
  Other.restrict(N, X, {20, 30});
  Known.join(Other);
  EXPECT_EQ(Known.range(N, X), (Range{1, 30}));
  EXPECT_EQ(Known.decide(N, N.apply(BinaryOp::Less, X, Y)), std::nullopt);
}

} // namespace
