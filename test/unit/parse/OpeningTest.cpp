// Precompiling the user's own headers must never change what a file means.

#include "ParserTest.h"

using namespace cudatidy;
using namespace testing;

namespace {

class OpeningTest : public ParserTest {
protected:
  /// Writes a header that is large enough to be precompiled.
  void writeLarge(llvm::StringRef Name, const std::string &Text) {
    write(Name, Text + "\n//" + std::string(40'000, '-') + "\n");
  }

  static std::string meaning(const ParseResult &Result) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    ir::print(Result.Unit, OS);
    return Text + cause(Result);
  }

  /// Parses often enough for openings to be stored, and returns what every
  /// parse gave. NewLayers is how many that added to those of the first.
  std::string parseAgainAndAgain(const ParseRequest &Request) {
    Parser Running(path("cache"));
    std::string First = meaning(Running.parse(Request));
    size_t Before = cached().size();
    for (int I = 0; I < 3; ++I)
      EXPECT_EQ(meaning(Running.parse(Request)), First);
    NewLayers = cached().size() - Before;
    return First;
  }

  size_t NewLayers = 0;
};

TEST_F(OpeningTest, KeepsDeclarationsTemplatesMacrosAndArchTests) {
  writeLarge("common.cuh", R"(#pragma once
      #include <vector>
      #define BYTES(n) (n * SCALE)
      #undef WIDE
      __device__ float *table;
      __host__ __device__ inline int side(int *p) {
      #ifdef __CUDA_ARCH__
        return *p;
      #endif
        return 0;
      }
      inline void unused(void *p) { cudaFree(p); cudaThreadSynchronize(); }
      template <class T> struct Buffer {
        T *data;
        std::vector<T> host;
        Buffer(int n) { cudaMalloc(&data, BYTES(n)); }
      };)");
  writeLarge("fill.cuh", "#include \"common.cuh\"\n__global__ void fill() {}");
  std::string Text = parseAgainAndAgain(
      {.File = write("main.cu", R"(// Comments may come first.
          #include <cstdio>
          #include "fill.cuh"
          #ifndef WIDE
          int main() { Buffer<int> b(4); return side(b.data); }
          #endif)"),
       .Flags = {"-DSCALE=8", "-DWIDE"}});
  EXPECT_EQ(NewLayers, 2U);
  EXPECT_THAT(Text, AllOf(HasSubstr("main"), HasSubstr("unused"),
                          HasSubstr("fill"), HasSubstr("Buffer")));
}

TEST_F(OpeningTest, IsSharedThroughDifferentFirstHeaders) {
  writeLarge("common.h",
             "#ifndef COMMON\n#define COMMON\nstruct S {};\n#endif");
  Parser Running(path("cache"));
  for (std::string Name : {"a", "b", "c", "d"}) {
    write(Name + "/own.h", "#include \"../common.h\"\nS " + Name + ";");
    EXPECT_EQ(cause(Running.parse(
                  {.File = write(Name + "/main.cu",
                                 "#include \"own.h\"\nvoid f() { cudaFree(&" +
                                     Name + "); }")})),
              "");
  }
  EXPECT_THAT(cached(), SizeIs(2));
}

TEST_F(OpeningTest, FollowsEditsSavedOrNot) {
  write("name.h", "#define NAME first");
  // Only the preprocessor can tell which header this is.
  writeLarge("common.h", "#define WHICH \"name.h\"\n#include WHICH\n"
                         "void NAME(void *p) { cudaFree(p); }");
  ParseRequest Request{.File = write("main.cu", "#include \"common.h\"")};
  EXPECT_THAT(parseAgainAndAgain(Request), HasSubstr("first"));
  EXPECT_EQ(NewLayers, 1U);
  write("name.h", "#define NAME other");
  EXPECT_THAT(parseAgainAndAgain(Request), HasSubstr("other"));
  Request.Unsaved = {{path("name.h"), "#define NAME third"}};
  EXPECT_THAT(parseAgainAndAgain(Request), HasSubstr("third"));
  EXPECT_THAT(Parser(path("cache")).parse(Request).Inputs.Read,
              IsSupersetOf({path("name.h"), path("common.h")}));
}

TEST_F(OpeningTest, ReportsErrorsAsBefore) {
  writeLarge("common.h",
             "template <class T> void f(T p) { cudaFree(p.data); }");
  EXPECT_THAT(
      parseAgainAndAgain({.File = write("a.cu", "#include \"common.h\"\n"
                                                "int main() { f(1); }")}),
      HasSubstr("in common.h:1, a call of 'cudaFree'"));
  writeLarge("broken.h", "__global__ void k(Unknown *p) {}");
  EXPECT_THAT(
      parseAgainAndAgain({.File = write("b.cu", "#include \"broken.h\"\n")}),
      HasSubstr("in broken.h:1, a kernel"));
}

TEST_F(OpeningTest, StopsAtAnythingThatCouldChangeAHeader) {
  writeLarge("inner.h", "#pragma once\n#ifdef OUTER\nvoid seen() {}\n#endif");
  write("guarded.h",
        "#ifndef OUTER\n#define OUTER\n#include \"inner.h\"\n#endif");
  writeLarge("list.h", "void seen() {}");
  write("unguarded.h", "#include \"list.h\"\n");
  writeLarge("back.h", "#pragma once\n#include \"cycle.h\"\nvoid seen() {}");
  write("cycle.h", "#pragma once\n#include \"back.h\"\n#define seen hidden");
  for (const char *Text :
       {"#define OUTER\n#include \"inner.h\"", "#include \"guarded.h\"",
        "#include \"unguarded.h\"", "#include \"cycle.h\"",
        "void seen() {}\n#include \"inner.h\"",
        "#pragma redefine_extname a b\n#include \"list.h\""})
    EXPECT_THAT(parseAgainAndAgain({.File = write("main.cu", Text)}),
                HasSubstr("seen"))
        << Text;
}

TEST_F(OpeningTest, LetsLaterSystemHeadersSeeItsMacros) {
  writeLarge("config.h", "#define _GNU_SOURCE");
  EXPECT_THAT(parseAgainAndAgain(
                  {.File = write("main.c",
                                 "#include \"config.h\"\n#include <string.h>\n"
                                 "void *f(void) { return &mempcpy; }"),
                   .Language = ParseRequest::C}),
              HasSubstr("mempcpy"));
}

} // namespace
