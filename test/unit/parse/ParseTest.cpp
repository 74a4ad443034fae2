#include "ParserTest.h"
#include "frontend/parse/Dialect.h"
#include "llvm/Support/Process.h"

using namespace cudatidy;
using namespace testing;
namespace fs = llvm::sys::fs;

namespace {

std::string joined(std::string Text) {
  joinLaunchBrackets(Text);
  return Text;
}

TEST(LaunchBrackets, AreJoinedWithoutMovingAnythingElse) {
  EXPECT_EQ(joined("k << <1, 2 >> >(p);"), "k <<< 1, 2 >>> (p);");
  EXPECT_EQ(joined("k< < <1, 2> > >(p);"), "k<<<  1, 2>>>  (p);");
  EXPECT_EQ(joined("k<<<1, 2>> >(p);"), "k<<<1, 2>>> (p);");
  EXPECT_EQ(joined("k<< <n >> 1, f(a >> b) >> >(p);"),
            "k<<< n >> 1, f(a >> b) >>> (p);");
  EXPECT_EQ(joined("k<< <1, v<T> >> >(p);"), "k<<< 1, v<T>  >>>(p);");
  EXPECT_EQ(joined("k<< <A<B<C<int> > >::n, 1>> >(p);"),
            "k<<< A<B<C<int> > >::n, 1>>> (p);");
}

TEST(LaunchBrackets, LeaveOtherCodeAlone) {
  for (const char *Text :
       {"friend int operator<< <T>(Box<T>, int);", "A<B<C<int> > >(x);",
        "k<<<1, 1>>>(p); A<B<C<int> > >(x);", "k<<<1; A<B<C<int> > >(x);",
        "puts(\"<< <\"); // k << <1, 1>> >(p)", "R\"(\" << <)\"",
        "<<<<<<< HEAD\n> > >", "", "<< "})
    EXPECT_EQ(joined(Text), Text);
}

TEST(NotebookMagic, IsBlankedOnlyAtTheStart) {
  std::string Text = "\n%%cuda --name a.cu\r\nint x;\n%%cu\n";
  blankNotebookMagic(Text);
  EXPECT_EQ(Text, "\n                  \r\nint x;\n%%cu\n");
}

TEST_F(ParserTest, ListsWhatItReadAndWhatItLookedFor) {
  write("first/other.h", "");
  std::string Header = write("second/sizes.h", "#include <vector>\n");
  ParseRequest Request{
      .File = write("main.cu", "#include \"sizes.h\"\n#include <gone.h>\n"),
      .Flags = {"-I" + path("first"), "-idirafter" + path("second")}};
  ParseInputs Inputs = Parser("").parse(Request).Inputs;
  EXPECT_THAT(Inputs.Read, IsSupersetOf({Request.File, Header}));
  EXPECT_THAT(Inputs.Read, AllOf(Contains(EndsWith("/stdlib.h")),
                                 Contains(EndsWith("/vector"))));
  EXPECT_THAT(Inputs.Absent,
              IsSupersetOf({path("sizes.h"), path("first/sizes.h"),
                            path("first/vector"), path("second/gone.h")}));
  EXPECT_THAT(Inputs.Read, Each(Truly([](auto &P) { return fs::exists(P); })));
  EXPECT_THAT(Inputs.Absent,
              Each(Truly([](auto &P) { return !fs::exists(P); })));
}

TEST_F(ParserTest, TakesGuessedFoldersForTheUsers) {
  write("guessed/kernel.cuh", "__global__ void k(Unknown *p) {}\n");
  ParseResult Result =
      Parser("").parse({.File = write("main.cu", "#include <kernel.cuh>\n"),
                        .Flags = {"-idirafter" + path("guessed")}});
  EXPECT_THAT(cause(Result), HasSubstr("in kernel.cuh:1, a kernel"));
}

TEST_F(ParserTest, ReadsUnsavedFilesInFoldersThatDoNotExist) {
  ParseRequest Request{.File = path("cells/main.cu")};
  Request.Unsaved = {
      {Request.File, "#include \"../shared/k.h\"\nvoid f() { k<<<1, 1>>>(); }"},
      {path("shared/k.h"), "__global__ void k() {}"}};
  EXPECT_EQ(cause(Parser("").parse(Request)), "");
}

TEST_F(ParserTest, SaysWhenAMacroSwitchesAllCudaCodeOff) {
  ParseRequest Request{
      .File =
          write("main.cu", "\n#ifdef GPU\n__global__ void k() {}\n#endif\n")};
  Parser Shared("");
  std::optional<ir::Gap> Gap = Shared.parse(Request).Unit.Incomplete;
  ASSERT_TRUE(Gap);
  EXPECT_EQ(Gap->Line, 2U);
  EXPECT_THAT(Gap->Cure, HasSubstr("-DGPU"));
  Request.Flags = {"-DGPU"};
  EXPECT_EQ(cause(Shared.parse(Request)), "");
}

TEST_F(ParserTest, SaysWhatToInstallWhenThereAreNoStandardHeaders) {
  std::optional<ir::Gap> Gap =
      Parser("")
          .parse({.File = write("main.cu", "void f() { cudaFree(malloc(1)); }"),
                  .Flags = {"--sysroot=" + path(""),
                            "--gcc-toolchain=" + path("")}})
          .Unit.Incomplete;
  ASSERT_TRUE(Gap);
  EXPECT_THAT(Gap->Cure, HasSubstr("apt install g++"));
}

TEST_F(ParserTest, SharesPrecompiledHeadersBetweenFoldersAndMacros) {
  Parser(path("cache"))
      .parse({.File = write("a/main.cu", "#include <vector>\n")});
  std::vector<std::string> Before = cached();
  EXPECT_THAT(Before, AllOf(SizeIs(2), Each(HasSubstr("/llvmcache-"))));
  Parser(path("cache"))
      .parse({.File = write("b/main.cu",
                            "#include <iostream>\n#include <cstdio>\n"),
              .Flags = {"-DSIZE=4", "-I" + path("a")}});
  EXPECT_THAT(cached(), UnorderedElementsAreArray(Before));
}

TEST_F(ParserTest, SurvivesADamagedOrUnusableCache) {
  ParseRequest Request{.File =
                           write("main.cu", "void f(int *p) { cudaFree(p); }")};
  std::string Expected =
      ir::serialize(Parser(path("cache")).parse(Request).Unit);
  ASSERT_THAT(cached(), SizeIs(1));
  for (int Size : {100000, 12, 0}) {
    int File = -1;
    ASSERT_FALSE(fs::openFileForWrite(cached()[0], File, fs::CD_OpenExisting));
    ASSERT_FALSE(fs::resize_file(File, Size));
    ASSERT_FALSE(fs::closeFile(File));
    EXPECT_EQ(ir::serialize(Parser(path("cache")).parse(Request).Unit),
              Expected);
  }
  EXPECT_EQ(ir::serialize(Parser(Request.File + "/cache").parse(Request).Unit),
            Expected);
}

TEST_F(ParserTest, NoticesAChangedOrShadowedSystemHeader) {
  write("first/other.h", "");
  write("second/boost/size.hpp", "const int Size = 4;");
  ParseRequest Request{
      .File = write("main.cu", "#include <boost/size.hpp>\nvoid f(void **p) { "
                               "cudaMalloc(p, Size); }"),
      .Flags = {"-isystem" + path("first"), "-isystem" + path("second")}};
  Parser Running(path("cache"));
  EXPECT_EQ(cause(Running.parse(Request)), "");
  write("second/boost/size.hpp", "const int Other = 4;");
  EXPECT_THAT(cause(Running.parse(Request)), HasSubstr("'Size'"));
  write("first/boost/size.hpp", "const int Size = 8;");
  EXPECT_EQ(cause(Parser(path("cache")).parse(Request)), "");
}

TEST_F(ParserTest, KeepsMemoryFlat) {
  ParseRequest Request{.File = write("main.cu", R"(
      __global__ void k(float *p) { p[threadIdx.x] = 0; }
      void f(float *p) { k<<<1, BLOCK>>>(p); })")};
  Parser Running("");
  auto UsedAfter = [&](int Parses) {
    for (int I = 0; I < Parses; ++I)
      Running.parse(Request);
    return llvm::sys::Process::GetMallocUsage();
  };
  size_t Early = UsedAfter(10);
  EXPECT_LT(UsedAfter(1000), Early + (size_t(1) << 20));
}

} // namespace
