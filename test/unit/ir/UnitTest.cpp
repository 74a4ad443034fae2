#include "HandBuilt.h"
#include "ir/Link.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <deque>
#include <random>

using namespace cudatidy::ir;
using llvm::StringRef;

namespace {

/// Has one entry in each table, so that a table that is left out shows.
Unit everything() {
  HandBuilt U("/p/a.cu");
  U.addFile("/p/\xC3\xA9 b.h");
  U.Incomplete = Gap{1, 2, 3, "cause", "cure"};
  U.function(StringRef("f\0g", 3), Function::Kernel);
  U.Constants = {INT64_MIN};
  U.Code = {{.Op = Opcode::Store, .B = {Operand::Constant, 0}, .Size = 8}};
  [](auto &...Table) {
    (Table.emplace_back(), ...);
  }(U.Spans, U.Types, U.Fields, U.Globals, U.Classes, U.Slots, U.Locals,
    U.Calls, U.Arguments, U.Loops, U.LoopVariables, U.SizeOfs);
  return U;
}

TEST(Serialisation, KeepsEveryTable) {
  Unit U = everything();
  std::string Bytes = serialize(U);
  std::optional<Unit> Back = deserialize(Bytes);
  ASSERT_TRUE(Back);
  auto Sizes = [](const Unit &Of) {
    return [](auto &...Table) {
      return std::vector{Table.size()...};
    }(Of.Strings, Of.Spans, Of.Types, Of.Fields, Of.Constants, Of.Globals,
           Of.Functions, Of.Classes, Of.Slots, Of.Locals, Of.Code, Of.Calls,
           Of.Arguments, Of.Loops, Of.LoopVariables, Of.SizeOfs);
  };
  ASSERT_EQ(Sizes(*Back), Sizes(U));
  EXPECT_EQ(Back->Files, U.Files);
  EXPECT_EQ((*Back)[Back->Functions[0].Name], StringRef("f\0g", 3));
  EXPECT_EQ(Back->Constants, U.Constants);
  EXPECT_EQ(Back->Code[0].B, U.Code[0].B);
  ASSERT_TRUE(Back->Incomplete);
  EXPECT_EQ(Back->Incomplete->Column, 3U);
  EXPECT_EQ(Back->Incomplete->Cure, "cure");
  EXPECT_EQ(serialize(*Back), Bytes);
  EXPECT_FALSE(deserialize(serialize(Unit())).value().Incomplete);
}

TEST(Serialisation, RefusesAWrongLength) {
  std::string Bytes = serialize(everything());
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    ASSERT_FALSE(deserialize(StringRef(Bytes).take_front(Size))) << Size;
  EXPECT_FALSE(deserialize(Bytes + '\0'));
  EXPECT_FALSE(deserialize(Bytes.replace(0, 8, 8, '\xFF')));
}

/// Each unit is its path, then its names: `f` is defined, `f~` is inline, `f?`
/// is only declared, and `R*` is a record that holds pointers.
struct Tree {
  Tree(std::initializer_list<StringRef> Descriptions = {}) {
    for (StringRef Description : Descriptions)
      add(Description);
  }
  void add(StringRef Description) {
    auto [Path, Names] = Description.split(' ');
    HandBuilt &U = Units.emplace_back(("/" + Path).str());
    All.push_back(&U);
    for (StringRef Name : llvm::split(Names, ' '))
      if (Name.consume_back("*"))
        U.type(
            {.Kind = Type::Record, .Name = U.string(Name), .HoldsPointers = 1});
      else if (Name.consume_back("?"))
        U.function(Name, 0);
      else if (Name.consume_back("~"))
        U.function(Name, Function::Defined | Function::Shared);
      else
        U.function(Name,
                   Function::Defined | (Name == "main" ? Function::Main : 0));
  }
  /// A unit that another program owns is in brackets.
  std::string programs(MayUse Allowed = nullptr) const {
    std::vector<std::string> Lines;
    for (const Program &P : link(All, Allowed)) {
      std::vector<std::string> Paths;
      for (auto [U, Owned] : llvm::zip(P.Units, P.Owned))
        Paths.push_back(Owned ? U->Files[0].substr(1)
                              : "(" + U->Files[0].substr(1) + ")");
      Lines.push_back(llvm::join(Paths, " "));
    }
    return llvm::join(Lines, "; ");
  }

  std::deque<HandBuilt> Units;
  std::vector<const Unit *> All;
};

TEST(Link, GivesEachMainWhatItNeeds) {
  EXPECT_EQ(Tree({"a main f?", "b main g?", "f f g?", "g g", "h h"}).programs(),
            "a f g; b (g); h");
}

TEST(Link, NeverTakesFromAnotherMain) {
  EXPECT_EQ(Tree({"a main f?", "b main f"}).programs(), "a; b");
}

TEST(Link, TakesTheNearestOfRepeatedNames) {
  EXPECT_EQ(Tree({"x/f f", "x/m main f?", "x/old/f f", "y/f f", "y/m main f?"})
                .programs(),
            "x/m x/f; y/m y/f; x/old/f");
  // What is near the main counts, not what is near the caller.
  EXPECT_EQ(Tree({"lib/f f", "lib/g g f?", "x/f f", "x/m main g?"}).programs(),
            "x/m lib/g x/f; lib/f");
}

TEST(Link, ChoosesBetweenEqualsOnlyIfTheyAreInline) {
  EXPECT_EQ(Tree({"a f", "b f", "m main f?"}).programs(), "m; a; b");
  EXPECT_EQ(Tree({"a f~", "b f~", "m main f?"}).programs(), "m a; b");
}

TEST(Link, KeepsSubmissionsApart) {
  Tree Class({"ann/m main f?", "bob/f f R*", "cy/g g R*"});
  EXPECT_EQ(Class.programs(), "ann/m bob/f; cy/g");
  EXPECT_EQ(Class.programs([](const Unit &From, const Unit &To) {
    return nearness(From, To) > 1;
  }),
            "ann/m; bob/f; cy/g");
}

TEST(Link, MakesALibraryOfWhatBelongsTogether) {
  EXPECT_EQ(Tree({"a a b?", "b b a?", "c c"}).programs(), "a b; c");
  EXPECT_EQ(Tree({"a a R*", "b b S*", "c c R*"}).programs(), "a c; b");
  // Two versions of one file could not be linked together.
  EXPECT_EQ(Tree({"a f R*", "b f R*"}).programs(), "a; b");
}

TEST(Link, GivesEveryUnitOneOwner) {
  for (unsigned Seed = 0; Seed < 300; ++Seed) {
    SCOPED_TRACE(Seed);
    std::mt19937 Random(Seed);
    Tree T;
    unsigned Mains = 0;
    for (int I = 0; I < 9; ++I) {
      std::string Text = {char('a' + I / 3), '/', char('a' + I)};
      for (char Name : StringRef("fghijk"))
        if (Random() % 3 == 0)
          (Text += {' ', Name}) += std::array{"", "?", "~", "*"}[Random() % 4];
      bool HasMain = Random() % 4 == 0;
      Mains += HasMain;
      T.add(Text + (HasMain ? " main" : " other?"));
    }
    std::vector<const Unit *> Owned;
    for (const Program &P : link(T.All))
      for (auto [Position, U, Owns] : llvm::enumerate(P.Units, P.Owned)) {
        bool IsMain = U->Functions.back().has(Function::Main);
        ASSERT_TRUE(!IsMain || (Position == 0 && Owns));
        ASSERT_EQ(llvm::count(P.Units, U), 1);
        Mains -= IsMain;
        if (Owns)
          Owned.push_back(U);
      }
    ASSERT_EQ(Mains, 0U);
    ASSERT_TRUE(std::ranges::is_permutation(Owned, T.All));
  }
}

} // namespace
