#include "Harmless.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <random>

using namespace cudatidy::project;
using llvm::StringRef;

namespace {

using Disk = std::map<std::string, std::string>;

Flags translate(StringRef Command, Dialect From, const Disk &Files = {}) {
  return translateFlags(splitCommand(Command), From, "/b",
                        [&](StringRef Path) -> std::optional<std::string> {
                          auto Found = Files.find(Path.str());
                          if (Found == Files.end())
                            return std::nullopt;
                          return Found->second;
                        });
}

std::string nvcc(StringRef Command, const Disk &Files = {}) {
  return llvm::join(translate(Command, Dialect::Nvcc, Files).Kept, " ");
}

TEST(Flags, TakeEverySpellingOfAValue) {
  EXPECT_EQ(nvcc("-Ia -I b -I=c --include-path d --include-path=../e"),
            "-I/b/a -I/b/b -I/b/c -I/b/d -I/e");
  EXPECT_EQ(nvcc("-isystem=/p -isystem /q --system-include /r"),
            "-isystem/p -isystem/q -isystem/r");
  EXPECT_EQ(nvcc("-std c++14 --std=c++20 -D A --undefine-macro B"),
            "-std=c++14 -std=c++20 -DA -UB");
  EXPECT_EQ(nvcc("--pre-include a.h -include b.h", {{"/b/a.h", ""}}),
            "-include /b/a.h -include b.h");
}

TEST(Flags, SplitAtCommasOnlyForNvcc) {
  EXPECT_EQ(nvcc(R"(-DA=1,B=2 -DC=1\\,2 '-DD="a,b"' -Ia,b)"),
            R"(-DA=1 -DB=2 -DC=1,2 -DD="a,b" -I/b/a -I/b/b)");
  EXPECT_EQ(translate("-DA=1,B=2", Dialect::Gcc).Kept,
            std::vector<std::string>{"-DA=1,B=2"});
}

TEST(Flags, KnowWhichOptionsTakeAValue) {
  EXPECT_EQ(nvcc("-G -DA -lineinfo -DB -use_fast_math -DC -dc -DD"),
            "-DA -DB -DC -DD");
  EXPECT_EQ(nvcc("-Xptxas -DA -Xlinker -Ia -o -DB -Xcudafe -DC"), "");
  EXPECT_EQ(nvcc("-Xcompiler -fPIC,-DA -Xcompiler='-DB -Wall' -Wp,-DC"),
            "-DA -DB -DC");
  EXPECT_EQ(translate("-x cu", Dialect::Nvcc).Language,
            cudatidy::ParseRequest::Cuda);
}

TEST(Flags, ReadEachOptionsFileOnce) {
  EXPECT_EQ(nvcc("-optf a,b,absent -DLAST",
                 {{"/b/a", "-DA\r\n--options-file=a"}, {"/b/b", "-I'x y'"}}),
            "-DA -I/b/x y -DLAST");
}

TEST(Flags, AreHarmlessInAnyOrder) {
  llvm::SmallVector<StringRef> Words;
  StringRef("-I -D -U -include -isystem -Xclang -Xcompiler -Wp, -load @ -optf "
            "-fplugin= -std= -x -o -MF --config , = ' \" \\ \n a /b - . c++17")
      .split(Words, ' ');
  std::mt19937 Chance(1); // NOLINT(bugprone-random-generator-seed)
  size_t Kept = 0;
  for (int Round = 0; Round < 5000; ++Round) {
    std::string Command;
    for (int I = 0; I < 12; ++I)
      Command.append(Words[Chance() % Words.size()]).append(Chance() % 2, ' ');
    Flags Result = translate(Command, Round % 2 ? Dialect::Nvcc : Dialect::Gcc,
                             {{"/b/a", Command}});
    EXPECT_TRUE(areHarmless(Result.Kept)) << Command;
    Kept += Result.Kept.size();
  }
  EXPECT_GT(Kept, 1000U);
}

} // namespace
