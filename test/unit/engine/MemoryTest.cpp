#include "engine/Memory.h"
#include "engine/Slots.h"
#include "gtest/gtest.h"
#include <random>
#include <set>

using namespace cudatidy::engine;
using cudatidy::ir::Scalar;
using cudatidy::models::Family;

namespace {

TEST(Heap, CopiesAreIndependentAndDifferOnlyWhereEdited) {
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  std::vector<ObjectId> Ids = {ObjectId(UINT32_MAX)};
  while (Ids.size() < 64)
    Ids.push_back(ObjectId(Random() % (16U << Random() % 20)));
  Heap Current;
  std::map<ObjectId, Epoch> Model;
  auto Agrees = [&](const Heap &H, const std::map<ObjectId, Epoch> &With) {
    return llvm::all_of(Ids, [&](ObjectId Id) {
      const Contents *C = H.find(Id);
      return With.contains(Id) ? C && C->Version == With.at(Id) : !C;
    });
  };
  for (uint32_t Round = 1; Round < 200; ++Round) {
    const Heap Before = Current;
    const auto ModelBefore = Model;
    std::set<ObjectId> Changed;
    for (int I = 0; I < 4; ++I) {
      ObjectId Id = Ids[Random() % Ids.size()];
      if (Random() % 3 != 0) {
        auto [Entry, New] = Current.edit(Id);
        ASSERT_EQ(New, !Model.contains(Id));
        Model[Id] = Entry->Version = Epoch(Round);
        Changed.insert(Id);
        continue;
      }
      Current.erase(Id);
      Model.erase(Id);
      Changed.erase(Id);
      if (ModelBefore.contains(Id))
        Changed.insert(Id);
    }
    ASSERT_TRUE(Agrees(Current, Model) && Agrees(Before, ModelBefore));
    std::vector<ObjectId> Visited;
    Current.compare(Before, [&](ObjectId Id) { Visited.push_back(Id); });
    ASSERT_EQ(Visited, std::vector(Changed.begin(), Changed.end()));
  }
}

/// Objects of eight words, and operations that are each one instruction.
// NOLINTNEXTLINE(bugprone-random-generator-seed): the tests that draw seed it.
struct MemoryTest : testing::Test {
  static constexpr int64_t Words = 8;

  Memory &step() {
    Mem.beginInstruction();
    Mem.beginState();
    return Mem;
  }
  Value allocate(Space In = Space::Pageable) {
    ObjectId Id = step().create(
        {.Kind = Object::Allocation,
         .In = In,
         .Allocator = In == Space::Device ? Family::Device : Family::Malloc,
         .Size = N.constant(8 * Words)});
    Mem.edit(S, Id);
    return Value::pointer(Id);
  }
  Value at(Value Base, Num Word) {
    Base.Number = N.scale(Word, 8);
    return Base;
  }
  Value at(Value Base, int64_t Word) { return at(Base, N.constant(Word)); }
  Value number(int64_t K) { return Value::integer(N.constant(K)); }
  void put(State &In, Value Address, Value V) {
    step().store(In, Address, V,
                 V.Kind == Value::Pointer ? Scalar::Pointer : Scalar::Integer,
                 8);
  }
  ObjectId pointer(Value Address) {
    return step().load(S, Address, Scalar::Pointer, 8).object();
  }
  Range integer(Value Address) {
    return S.Known.range(N,
                         step().load(S, Address, Scalar::Integer, 8).number());
  }

  /// Two objects, and the numbers that a real run would have in them.
  using Concrete = std::array<std::array<int64_t, Words>, 2>;
  /// A store, a fill or a copy. If Vague, the analysis may not know where.
  void changeAtRandom(State &In, llvm::ArrayRef<Value> Objects, Concrete &Real,
                      bool Vague) {
    unsigned To = Random() % 2;
    int64_t Begin = Random() % Words, From = Random() % Words,
            Count = 1 + Random() % (Words - std::max(Begin, From));
    Value Address = at(Objects[To], Begin);
    switch (Random() % 4) {
    case 0:
      step().fill(In, Address, N.constant(8 * Count),
                  Value::pointer(ObjectId::Null));
      std::fill_n(&Real[To][Begin], Count, 0);
      break;
    case 1:
      step().copy(In, Address, at(Objects[1 - To], From), N.constant(8 * Count),
                  true);
      std::copy_n(&Real[1 - To][From], Count, &Real[To][Begin]);
      break;
    default:
      if (Vague && Random() % 2 == 0)
        Address = at(Objects[To], Mem.freshNumber({0, Words - 1}));
      put(In, Address, number(Real[To][Begin] = Random() % 100));
    }
  }
  std::array<Value, 2> zeroedPair() {
    std::array Objects = {allocate(), allocate()};
    for (Value V : Objects)
      step().fill(S, V, N.constant(8 * Words), Value::pointer(ObjectId::Null));
    return Objects;
  }
  testing::AssertionResult allows(llvm::ArrayRef<Value> Objects,
                                  const Concrete &Real, bool Exactly = false) {
    for (auto [Base, Numbers] : llvm::zip(Objects, Real))
      for (int64_t Word = 0; Word < Words; ++Word)
        if (Range R = integer(at(Base, Word)); R.Lo > Numbers[Word] ||
                                               R.Hi < Numbers[Word] ||
                                               (Exactly && R.Lo != R.Hi))
          return testing::AssertionFailure()
                 << "word " << Word << " is " << Numbers[Word] << ", not "
                 << R.Lo << " to " << R.Hi;
    return testing::AssertionSuccess();
  }

  std::mt19937 Random;
  Memory Mem;
  Numbers &N = Mem.N;
  State S;
};

TEST_F(MemoryTest, ReadsWhatARealRunWould) {
  for (unsigned Seed = 0; Seed < 400; ++Seed) {
    Random.seed(Seed);
    bool Vague = Seed % 2 != 0;
    auto Objects = zeroedPair();
    Concrete Real{};
    for (int I = 0; I < 10; ++I) {
      changeAtRandom(S, Objects, Real, Vague);
      ASSERT_TRUE(allows(Objects, Real, !Vague)) << "seed " << Seed;
    }
  }
}

TEST_F(MemoryTest, AJoinAllowsBothPaths) {
  for (unsigned Seed = 0; Seed < 400; ++Seed) {
    Random.seed(Seed);
    auto Objects = zeroedPair();
    Concrete Real{};
    changeAtRandom(S, Objects, Real, false);
    State Other = S;
    Concrete OtherReal = Real;
    for (int I = 0; I < 3; ++I) {
      changeAtRandom(S, Objects, Real, false);
      changeAtRandom(Other, Objects, OtherReal, false);
    }
    step().join(S, Other);
    ASSERT_TRUE(allows(Objects, Real)) << "seed " << Seed;
    ASSERT_TRUE(allows(Objects, OtherReal)) << "seed " << Seed;
  }
}

TEST_F(MemoryTest, TwoReadsOfWhatIsUnknownAgreeUntilItChanges) {
  Value Table = allocate();
  ObjectId First = pointer(Table);
  EXPECT_EQ(Mem.space(S, First), Space::Unknown);
  EXPECT_EQ(pointer(Table), First);
  EXPECT_NE(pointer(at(Table, 1)), First);
  step().forget(S, Table, Forget::Wholly);
  EXPECT_NE(pointer(Table), First);
}

TEST_F(MemoryTest, PartOfANumberIsNotKnown) {
  Value Word = allocate();
  put(S, Word, number(7));
  step().store(S, Word, number(1), Scalar::Integer, 4);
  EXPECT_EQ(integer(Word), Range());
}

TEST_F(MemoryTest, ACopyCarriesPointersAsTheyAre) {
  Value Record = allocate(), Row = allocate(), Twin = allocate(Space::Device);
  put(S, at(Record, 1), Row);
  put(S, at(Record, 2), number(7));
  step().copy(S, at(Twin, 4), Record, N.constant(24), false);
  EXPECT_EQ(pointer(at(Twin, 5)), Row.object());
  EXPECT_EQ(integer(at(Twin, 6)), Range());
  EXPECT_TRUE(Mem.holdsPointers(S, Twin.object()));
}

TEST_F(MemoryTest, AnyEntryHasASpaceIfAllAgree) {
  Value Table = allocate(), Any = at(Table, Mem.freshNumber({0, 1}));
  put(S, Table, allocate(Space::Device));
  put(S, at(Table, 1), allocate(Space::Device));
  step().fill(S, at(Table, 2), N.constant(48), Value::pointer(ObjectId::Null));
  Mem.edit(S, Table.object()).Background = Value::pointer(ObjectId::Null);
  EXPECT_EQ(Mem.space(S, pointer(Any)), Space::Device);
  put(S, at(Table, 1), allocate(Space::Pageable));
  EXPECT_EQ(Mem.space(S, pointer(Any)), Space::Unknown);
}

TEST_F(MemoryTest, AJoinKeepsWhatThePathsAgreeOn) {
  Value Table = allocate(), Freed = allocate(Space::Device);
  put(S, Table, allocate(Space::Device));
  put(S, at(Table, 1), allocate(Space::Device));
  State Other = S;
  put(Other, at(Table, 2), number(1));
  EXPECT_FALSE(step().differ(S, Other));

  put(Other, Table, Freed);
  put(Other, at(Table, 1), Table);
  EXPECT_TRUE(step().differ(S, Other));
  step().release(S, Freed.object(), Mem.keep(Death{}));
  EXPECT_TRUE(Mem.death(S, Freed.object()));
  step().join(S, Other);
  EXPECT_EQ(Mem.space(S, pointer(Table)), Space::Device);
  EXPECT_EQ(Mem.space(S, pointer(at(Table, 1))), Space::Unknown);
  EXPECT_FALSE(Mem.death(S, Freed.object()));
}

TEST_F(MemoryTest, NoticesTheLastPointerGo) {
  Value Table = allocate(), Row = allocate(Space::Device);
  put(S, Table, Row);
  put(S, at(Table, 1), Row);
  put(S, Table, number(0));
  EXPECT_TRUE(Mem.isHeld(S, Row.object()));
  EXPECT_FALSE(Mem.isHeld(S, Row.object(), at(Table, 1)));
  step().release(S, Table.object(), Mem.keep(Death{}));
  EXPECT_FALSE(Mem.isHeld(S, Row.object()));
  ASSERT_EQ(S.Dropped.size(), 2U);
  EXPECT_EQ(S.Dropped[1].Cause, DroppedPointer::HolderFreed);
}

TEST_F(MemoryTest, ForgetsNoMoreThanItIsAskedTo) {
  for (Forget How :
       {Forget::Numbers, Forget::Ownership, Forget::Softly, Forget::Wholly}) {
    SCOPED_TRACE(int(How));
    Value Record = allocate(), Row = allocate(Space::Device);
    put(S, Record, Row);
    put(S, at(Record, 1), number(7));
    step().forget(S, Record, How);
    EXPECT_EQ(pointer(Record) == Row.object(), How != Forget::Wholly);
    EXPECT_EQ(integer(at(Record, 1)).Lo == 7, How == Forget::Ownership);
    EXPECT_EQ(S.Objects.find(Row.object())->Escaped, How != Forget::Numbers);
    EXPECT_EQ(Mem.space(S, Row.object()), Space::Device);
  }
}

TEST(Slots, HaveASpaceIfAllStoresAgree) {
  SlotTable Slots;
  SlotId Agreed = Slots.named("agreed", true, true), Mixed = Slots.add(true),
         Unset = Slots.add(true), Foreign = Slots.named("theirs", true, false);
  EXPECT_EQ(Slots.named("agreed", true, true), Agreed);
  for (SlotId Id : {Agreed, Agreed, Mixed, Foreign})
    Slots.noteStore(Id, Space::Device);
  Slots.noteStore(Mixed, Space::Pageable);
  Slots.settle();
  EXPECT_EQ(Slots.space(Agreed), Space::Device);
  for (SlotId Id : {Mixed, Unset, Foreign, SlotId::None})
    EXPECT_EQ(Slots.space(Id), Space::Unknown);
}

TEST(Slots, PassTheirSpaceOn) {
  SlotTable Slots;
  SlotId Front = Slots.add(true), Back = Slots.add(true),
         Outside = Slots.add(true);
  Slots.noteStore(Front, Space::Device);
  Slots.noteTransfer(Back, Front);
  Slots.noteTransfer(Front, Back);
  Slots.settle();
  EXPECT_EQ(Slots.space(Back), Space::Device);
  // What nothing stores to is filled from outside, with anything.
  Slots.noteTransfer(Back, Outside);
  Slots.settle();
  EXPECT_EQ(Slots.space(Front), Space::Unknown);
}

TEST(Slots, FollowTablesToALimitedDepth) {
  SlotTable Slots;
  SlotId Table = Slots.add(true), Rows = Slots.elements(Table);
  EXPECT_EQ(Slots.elements(Table), Rows);
  EXPECT_EQ(Slots.elements(Slots.elements(Rows)), SlotId::None);
  Slots.noteStore(Table, Space::Pageable);
  Slots.settle();
  EXPECT_FALSE(Slots.leadsToCuda(Table));
  Slots.noteStore(Rows, Space::Device);
  Slots.settle();
  EXPECT_TRUE(Slots.leadsToCuda(Table));
}

} // namespace
