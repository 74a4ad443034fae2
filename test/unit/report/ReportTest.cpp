// Positions, suppression, baselines and the output formats.

#include "Scratch.h"
#include "report/Baseline.h"
#include "report/Escape.h"
#include "report/Formats.h"
#include "report/Suppression.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <random>

using namespace llvm;

namespace cudatidy {
namespace {

using Lines = std::vector<unsigned>;

Lines linesOf(ArrayRef<Finding> Findings) {
  Lines Result;
  for (const Finding &F : Findings)
    Result.push_back(F.Where.Line);
  return Result;
}

TEST(SourceFile, SplitsLinesAsClangDoes) {
  SourceFile File({"a\r\nbb\rccc\n"});
  EXPECT_EQ(File.lineCount(), 4U);
  EXPECT_EQ(File.line(2), "bb");
  EXPECT_EQ(File.offset(3, 4), 9U);
  EXPECT_EQ(File.offset(4, 1), 10U);
  EXPECT_FALSE(File.offset(1, 3));
  EXPECT_FALSE(File.offset(5, 1));
}

TEST(SourceFile, ConvertsColumns) {
  SourceFile File({"é😀\xFFx"});
  EXPECT_EQ(File.utf16Column(1, 8), 5U);
  EXPECT_EQ(File.byteColumn(1, 5), 8U);
  EXPECT_EQ(File.byteColumn(1, 99), 9U);
}

TEST(Escape, LeavesNothingForATerminalToActOn) {
  EXPECT_EQ(printable("é\x1B[2J\u009B\u202E\xFF\n"),
            "é<U+001B>[2J<U+009B><U+202E><FF><U+000A>");
  EXPECT_EQ(printableJson("\"\x7F\U000E0001é\"\n"),
            "\"\\u007F\\uDB40\\uDC01é\"\n");
}

TEST(Paths, AreRelativeOnlyInsideTheFolder) {
  Paths Names{"/a/b", "/a"};
  EXPECT_EQ(Names.shown("/a/b/c.cu"), "c.cu");
  EXPECT_EQ(Names.shown("/a/bb/c.cu"), "/a/bb/c.cu");
  EXPECT_EQ(Names.shown("/a/b/n.ipynb#12"), "n.ipynb:cell 12");
  EXPECT_EQ(Names.shown("/a/b/::error::.cu"), "./::error::.cu");
  EXPECT_EQ(Names.inRepository("/a/b/c#3"), "b/c#3");
  EXPECT_EQ(relativeTo("/", "/a"), "a");
}

struct Nolint : ScratchTest {
  /// The lines with findings after suppression.
  Lines left(StringRef Text, bool FindUnused = false) {
    std::vector<AnalysedFile> Files{{put("a.cu", Text), {"cuda-pitch"}}};
    Findings = findBad(Files[0].Path);
    suppress(Findings, Texts, ArrayRef(Files).take_front(FindUnused));
    return linesOf(Findings);
  }
  std::vector<Finding> Findings;
};

TEST_F(Nolint, CoversItsLineOrTheNext) {
  EXPECT_EQ(left("BAD // NOLINT\nBAD\n// NOLINTNEXTLINE\r\nBAD\r\nBAD"),
            Lines({2, 5}));
  EXPECT_EQ(left("BAD // NOLINTNEXTLINE"), Lines({1}));
  EXPECT_EQ(left("BAD // NOLINTED"), Lines({1}));
}

TEST_F(Nolint, ReadsListsAsClangTidyDoes) {
  for (const char *List : {"(cuda-pitch)", "(x, cuda-* )", "(*)", "(*da*it*)",
                           " (other)", "(other", ": why"})
    EXPECT_EQ(left(std::string("BAD // NOLINT") + List), Lines()) << List;
  for (const char *List : {"()", "(cuda)", "(bugprone-*)", "(-cuda-pitch)",
                           "(cuda-pitch*h)", "(*t*t*)"})
    EXPECT_EQ(left(std::string("BAD // NOLINT") + List), Lines({1})) << List;
}

TEST_F(Nolint, CoversNestedBlocks) {
  EXPECT_EQ(left("BAD NOLINTBEGIN(cuda-pitch) NOLINTBEGIN(x)\nBAD\n"
                 "NOLINTEND(x) BAD\nNOLINTEND( cuda-pitch ) BAD"),
            Lines({1, 4}));
}

TEST_F(Nolint, ReportsUnmatchedBlocksThatCouldBeOurs) {
  EXPECT_EQ(left("NOLINTBEGIN(cuda-*)\nBAD\nNOLINTEND"), Lines({1, 2, 3}));
  EXPECT_EQ(Findings[0].Check, NolintCheck);
  EXPECT_EQ(left("NOLINTBEGIN(bugprone-*)\nBAD"), Lines({2}));
}

TEST_F(Nolint, ReportsOnlyOurUnusedSuppressions) {
  StringRef Text = "BAD // NOLINT(cuda-pitch)\n"
                   "// NOLINT(cuda-pitch)\n"
                   "// NOLINT\n"
                   "// NOLINT(bugprone-x, cuda-loop-index)\n"
                   "BAD // NOLINT(cuda-pitch, cuda-ptich)\n";
  EXPECT_EQ(left(Text), Lines());
  ASSERT_EQ(left(Text, true), Lines({2, 5}));
  EXPECT_EQ(Findings[1].Message, "there is no check 'cuda-ptich'");
  EXPECT_EQ(Findings[1].Where.Column, 27U);
}

TEST_F(Nolint, IsNotCalledUnusedWhereCodeWasMissed) {
  std::string Path = put("a.cu", "BAD\n// NOLINT(cuda-pitch)");
  Findings = findBad(Path, "cuda-incomplete-analysis");
  suppress(Findings, Texts, AnalysedFile{Path, {"cuda-pitch"}});
  EXPECT_EQ(linesOf(Findings), Lines({1}));
}

struct Baselines : ScratchTest {
  void accept(const std::string &Path) {
    Baseline B = cantFail(Baseline::readOrStart(Folder + "/b.json", Names));
    B.record(findBad(Path), AnalysedFile{Path, {"cuda-pitch"}}, Texts);
    cantFail(B.write());
  }
  Lines fresh(const std::string &Path) {
    std::vector<Finding> Findings = findBad(Path);
    cantFail(Baseline::read(Folder + "/b.json", Names)).hide(Findings, Texts);
    return linesOf(Findings);
  }
  std::string refusal(StringRef Text) {
    return toString(Baseline::readOrStart(put("b", Text), Names).takeError());
  }
};

TEST_F(Baselines, SurviveMovesLayoutAndComments) {
  accept(put("a.cu", "f(BAD, 1);\ng(BAD); \xFF\n"));
  EXPECT_EQ(fresh(put("a.cu", "\n\tg(BAD); \xFF\r\nh(BAD);\nf( BAD,1 ); // x")),
            Lines({3}));
}

TEST_F(Baselines, PickOutTheNewOneOfEqualLines) {
  accept(put("a.cu", "old();\nBAD;\n"));
  EXPECT_EQ(fresh(put("a.cu", "added();\nBAD;\nold();\nBAD;\n")), Lines({2}));
  EXPECT_EQ(fresh(put("a.cu", "old();\nBAD;\nadded();\nBAD;\n")), Lines({4}));
}

TEST_F(Baselines, FollowAMovedFileButNotACopy) {
  std::string Old = put("x/a.cu", "BAD");
  accept(Old);
  std::string New = put("y/a.cu", "BAD");
  EXPECT_EQ(fresh(New), Lines({1}));
  ASSERT_FALSE(sys::fs::remove(Old));
  EXPECT_EQ(fresh(New), Lines());
}

TEST_F(Baselines, KeepWhatARunDidNotLookAt) {
  accept(put("a.cu", "BAD"));
  accept(put("b.cu", "BAD"));
  accept(put("b.cu", "mended"));
  EXPECT_EQ(fresh(Folder + "/a.cu"), Lines());
  EXPECT_EQ(fresh(put("b.cu", "BAD")), Lines({1}));
}

TEST_F(Baselines, RefuseOtherFiles) {
  const std::pair<std::string, StringRef> Cases[] = {
      {"int main() {}", "not valid JSON"},
      {"[]", "not written by --write-baseline"},
      {R"({"cuda-tidy-baseline": 2})", "it has format 2"},
      {R"({"cuda-tidy-baseline": 1, "findings": [{"file": 1}]})", "finding 1"},
      {std::string(1000000, '['), "nested more than"}};
  for (const auto &[Text, Reason] : Cases)
    EXPECT_TRUE(StringRef(refusal(Text)).contains(Reason)) << Reason.str();
}

TEST_F(Baselines, FingerprintsDifferButDoNotMove) {
  auto Before = fingerprints(findBad(put("a.cu", "BAD;\nBAD;")), Texts, Names);
  EXPECT_NE(Before[0], Before[1]);
  EXPECT_EQ(Before, fingerprints(findBad(put("a.cu", "\n BAD;\nf();\nBAD ;")),
                                 Texts, Names));
}

struct Formats : ScratchTest {
  std::string show(void (*Write)(const Report &, raw_ostream &),
                   const Finding &F) {
    std::string Text;
    raw_string_ostream OS(Text);
    Write({F, {}, Texts, Names}, OS);
    return Text;
  }

  /// The value at a path such as "runs/0/tool", as JSON.
  static std::string pick(StringRef Json, StringRef Path) {
    json::Value Document = cantFail(json::parse(Json));
    const json::Value *V = &Document;
    for (StringRef Key : split(Path, '/')) {
      unsigned Index = 0;
      V = Key.getAsInteger(10, Index) ? V->getAsObject()->get(Key)
                                      : &(*V->getAsArray())[Index];
      if (!V)
        return "(absent)";
    }
    std::string Text;
    raw_string_ostream(Text) << *V;
    return Text;
  }
};

TEST_F(Formats, TextMarksTheSource) {
  std::string Path = put("a.cu", "new p;\n\t/*界*/ free(p);\n");
  Finding F{at(Path, "free"),
            "cuda-x",
            "wrong",
            {{at(Path, "p;\n\t/"), "made here"}, {at(Path, "free"), "advice"}},
            Fix{"use cudaFree", {{at(Path, "free"), "cudaFree"}}, true}};
  EXPECT_EQ(show(writeText, F), R"(a.cu:2:10: warning: wrong [cuda-x]
    2 |         /*界*/ free(p);
      |                ^~~~
a.cu:1:5: note: made here
    1 | new p;
      |     ^~
a.cu:2:10: note: advice
a.cu:2:10: note: --fix will do this: use cudaFree
    2 -         /*界*/ free(p);
      +         /*界*/ cudaFree(p);
)");
}

TEST_F(Formats, TextCutsLongLines) {
  std::string Filler(100000, 'x');
  std::string Text =
      show(writeText, findBad(put("a.cu", Filler + "BAD" + Filler))[0]);
  EXPECT_LT(Text.size(), 400U);
  EXPECT_TRUE(StringRef(Text).contains("xBADx"));
}

TEST_F(Formats, SarifCountsInUtf16AndEscapes) {
  std::string Path = put("a b#.cu", "  😀 BAD\r\n");
  Finding F{at(Path, "BAD"),
            "cuda-pitch",
            "'t[i](2){0}'",
            {},
            Fix{"split", {{at(Path, "BAD"), "a;\nb"}}}};
  std::string Sarif = show(writeSarif, F), Result = "runs/0/results/0/";
  EXPECT_EQ(pick(Sarif, Result + "locations/0/physicalLocation"),
            R"({"artifactLocation":{"uri":"a%20b%23.cu",)"
            R"("uriBaseId":"%SRCROOT%"},"region":{"endColumn":9,"endLine":1,)"
            R"("startColumn":6,"startLine":1}})");
  EXPECT_EQ(pick(Sarif, Result + "message/text"), R"("'t\\[i\\](2){{0}}'")");
  EXPECT_EQ(pick(Sarif, Result + "fixes/0/artifactChanges/0/replacements/0/"
                                 "insertedContent/text"),
            R"("a;\r\n  b")");
}

TEST_F(Formats, GithubEscapesItsSeparators) {
  Finding F = findBad(put("a,b::c%.cu", "BAD"))[0];
  F.Notes.push_back({F.Where, "why"});
  EXPECT_EQ(show(writeGithub, F),
            "::warning file=a%2Cb%3A%3Ac%25.cu,line=1,col=1,endColumn=4,"
            "title=cuda-pitch::a,b::c%25.cu:1: bad [cuda-pitch]"
            "%0Aa,b::c%25.cu:1: note: why\n");
}

TEST_F(Formats, NameANotebooksCell) {
  std::string Cell = Folder + "/n.ipynb#3";
  Texts.set(Cell, {"%%cuda\nBAD"});
  Finding F = findBad(Cell)[0];
  EXPECT_TRUE(StringRef(show(writeText, F))
                  .starts_with("n.ipynb:cell 3:2:1: warning: bad [cuda-pitch]\n"
                               "    2 | BAD\n"));
  EXPECT_EQ(pick(show(writeJson, F), "findings/0/file"), R"("n.ipynb")");
  EXPECT_EQ(pick(show(writeJson, F), "findings/0/cell"), "3");
  EXPECT_EQ(pick(show(writeGitlab, F), "0/description"),
            R"("cell 3, line 2: bad")");
}

TEST_F(Formats, HoldAnyNameAndText) {
  const StringRef Pieces[] = {
      "\"", "\\",     "\n",     "\r",   "\x1B[31m", "%0A",
      "::", "\u009B", "\u202E", "\xFF", "\xE2\x82", "é",
      "\t", "\x7F",   "\u2028", "😀",   {"\0", 1},  "x"};
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  auto Noise = [&] {
    std::string Text;
    for (unsigned Count = Random() % 8; Count--;)
      Text += Pieces[Random() % std::size(Pieces)];
    return Text;
  };
  for (int Round = 0; Round < 300; ++Round) {
    std::string Path = Folder + "/" + Noise() + ".cu";
    Texts.set(Path, {Noise() + "BAD" + Noise()});
    Location Where = at(Path, "BAD");
    Finding F{Where,
              "cuda-pitch",
              Noise(),
              {{Where, Noise()}},
              Fix{Noise(), {{Where, Noise()}}}};
    for (auto *Write :
         {writeText, writeJson, writeSarif, writeGithub, writeGitlab}) {
      std::string Text = show(Write, F);
      ASSERT_EQ(printable(Text, "\t\n"), Text);
    }
    ASSERT_EQ(StringRef(show(writeGithub, F)).count('\n'), 1U);
    std::string Message;
    raw_string_ostream(Message) << json::Value(validUtf8(F.Message));
    ASSERT_EQ(pick(show(writeJson, F), "findings/0/message"), Message);
    ASSERT_EQ(pick(show(writeGitlab, F), "0/description"), Message);
    ASSERT_EQ(pick(show(writeSarif, F), "runs/0/results/0/ruleIndex"), "0");
  }
}

} // namespace
} // namespace cudatidy
