#include "project/Outline.h"
#include "gmock/gmock.h"

using namespace cudatidy::project;
using testing::ElementsAre;

namespace {

NameSet names(std::initializer_list<const char *> Words) {
  NameSet Names;
  for (const char *Word : Words)
    Names.insert(nameOf(Word));
  return Names;
}

TEST(Outline, TellsDefinitionsFromDeclarations) {
  Outline O = outline(R"(
    extern "C" { void declared(int); extern float *table; }
    namespace n { int count = 0; static int hidden() { return used(); } }
    struct Grid { int rows; float *cells; void fill(); };
    Grid::Grid() : rows{1} { fill(); }
    int main() {})");
  EXPECT_EQ(O.Declared, names({"declared", "table"}));
  EXPECT_EQ(O.Defined, names({"count", "Grid"}));
  EXPECT_EQ(O.Classes, names({"Grid"}));
  EXPECT_EQ(O.Slots, names({"table", "cells"}));
  EXPECT_TRUE(O.Used.contains(nameOf("used")));
  EXPECT_TRUE(O.HasMain);
}

TEST(Outline, SeesCudaOnlyInLiveCode) {
  for (const char *Text :
       {"void f() { cudaFree(p); }", "void f() { k << <1, 1>> >(); }",
        "thrust::device_vector<int> v;", "void f() { cuMemFree(p); }"})
    EXPECT_TRUE(outline(Text).CudaCode) << Text;
  for (const char *Text :
       {"// cudaFree(p)", "auto s = R\"(__global__)\";", "int current(int);",
        "#ifdef _WIN32\nvoid f() { cudaFree(p); }\n#endif"})
    EXPECT_FALSE(outline(Text).CudaCode) << Text;
}

TEST(Outline, FindsTheMacrosThatGuardAllCudaCode) {
  EXPECT_THAT(outline(R"(
    #if defined(GPU) && FAST
    void f() { cudaFree(p); }
    #endif
    #ifndef GPU
    #else
    void g() { cudaFree(q); }
    #endif)")
                  .Guards,
              ElementsAre("GPU"));
}

} // namespace
