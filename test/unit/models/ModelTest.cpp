#include "models/Model.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace cudatidy::models;
using llvm::StringRef;

namespace {

std::string complaint(const char *Roles, const char *Name = "f") {
  return llvm::toString(validate({Name, Roles}));
}

TEST(Roles, GoByPositionThenByNameThenForTheRest) {
  Model M = llvm::cantFail(
      parse(" dst:device  src:host?\talpha,beta=scalar *=_->async"));
  EXPECT_EQ(M.parameter(0, "alpha").Is, Role::Dst);
  EXPECT_EQ(M.parameter(0, "").On, Side::Device);
  EXPECT_FALSE(M.parameter(0, "").MayBeNull);
  EXPECT_EQ(M.parameter(1, "").On, Side::Host);
  EXPECT_TRUE(M.parameter(1, "").MayBeNull);
  EXPECT_EQ(M.parameter(2, "beta").Is, Role::Scalar);
  EXPECT_EQ(M.parameter(2, "gamma").Is, Role::Ignored);
  EXPECT_TRUE(M.Async);
  EXPECT_EQ(llvm::cantFail(parse("")).parameter(0, "").Is, Role::Unlisted);
}

TEST(Roles, CombineEffects) {
  Model M = llvm::cantFail(parse("out bytes -> pinned zeroed wait-device"));
  EXPECT_EQ(M.Allocator, Family::Pinned);
  EXPECT_EQ(M.Does, Effect::WaitForDevice);
  EXPECT_TRUE(M.Zeroes);
  EXPECT_FALSE(M.Async || M.Blocking);
}

TEST(Roles, NameAMistakeAndTheNearestWord) {
  EXPECT_EQ(complaint("out bytes -> device"), "");
  EXPECT_EQ(complaint("byts"), "unknown role 'byts'; did you mean 'bytes'?");
  EXPECT_EQ(complaint("dst:devise"),
            "unknown side 'devise'; did you mean 'device'?");
  EXPECT_EQ(complaint("-> asynch"),
            "unknown effect 'asynch'; did you mean 'async'?");
  for (const char *Roles : {"out bytes", "p=free"})
    EXPECT_TRUE(StringRef(complaint(Roles)).contains("the kind of memory"));
  for (const char *Roles : {"dst:", "n=", "?", "-> ->"})
    EXPECT_NE(complaint(Roles), "") << Roles;
  EXPECT_NE(complaint("", "f[a"), "");
}

TEST(Table, TriesExactNamesThenGlobsInOrder) {
  const Description Rows[] = {{"pool_t*", "read"},
                              {"pool_*", "write"},
                              {"pool_take", "host"},
                              {"gemm[SD]", "device"},
                              {"broken", "nonsense"}};
  Table T(Rows);
  auto First = [&](StringRef Name) {
    return T.find(Name) ? T.find(Name)->parameter(0, "").Is : Role::Unlisted;
  };
  EXPECT_EQ(First("pool_take"), Role::Host);
  EXPECT_EQ(First("pool_trim"), Role::Read);
  EXPECT_EQ(First("pool_give"), Role::Write);
  EXPECT_EQ(First("gemmD"), Role::Device);
  EXPECT_FALSE(T.find("my_pool_take"));
  EXPECT_FALSE(T.find("broken"));
}

/// A function's name that a word of the table stands for.
std::string instanceOf(StringRef Word) {
  std::string Name;
  for (; !Word.empty(); Word = Word.drop_front())
    if (Word.starts_with("[") && !Word.starts_with("[]")) {
      Name += Word[1];
      Word = Word.substr(Word.find(']'));
    } else if (Word[0] != '*') {
      Name += Word[0] == '?' ? 'S' : Word[0] == '~' ? ' ' : Word[0];
    }
  return Name;
}

// The table leaves out a row that is not valid without a word.
TEST(Table, ReachesEveryBuiltInRow) {
  for (llvm::ArrayRef<Row> Rows : {cudaFunctions(), hostFunctions()})
    for (const Row &R : Rows) {
      ASSERT_EQ(complaint(R.Roles), "") << R.Names;
      Model Own = llvm::cantFail(parse(R.Roles));
      for (StringRef Word : llvm::split(R.Names, ' ')) {
        const Model *Found = Table::builtIn().find(instanceOf(Word));
        ASSERT_TRUE(Found) << Word.str();
        EXPECT_TRUE(Found->Positional.size() == Own.Positional.size() &&
                    Found->Named.size() == Own.Named.size() &&
                    Found->Rest.Is == Own.Rest.Is && Found->Does == Own.Does)
            << Word.str() << " gets the roles of another row";
      }
    }
}

TEST(Table, KnowsFunctionsByTheirPlainNames) {
  EXPECT_EQ(plainName("cuMemcpyHtoD_v2_ptds"), "cuMemcpyHtoD");
  EXPECT_EQ(plainName("cublasSaxpy_v2_64"), "cublasSaxpy");
  EXPECT_EQ(plainName("__builtin_memcpy"), "memcpy");
  EXPECT_EQ(plainName("solve_v2"), "solve_v2");
}

} // namespace
