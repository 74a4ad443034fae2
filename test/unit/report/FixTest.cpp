// Choosing fixes, applying them in rounds, diffs, and writing files.

#include "Scratch.h"
#include "driver/Fixer.h"
#include "report/Formats.h"
#include "llvm/Support/Program.h"
#include <random>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cudatidy {
namespace {

struct Fixes : ScratchTest {
  /// A finding on the first Word in a file, whose fix replaces it.
  struct Rule {
    std::string Path, Word, Replacement;
    bool Safe = true;
  };

  static std::vector<Finding> findingsOf(ArrayRef<Rule> Rules,
                                         const Overlay &Unsaved) {
    std::vector<Finding> Findings;
    for (const Rule &R : Rules) {
      std::string Text = Unsaved.contains(R.Path)
                             ? Unsaved.at(R.Path)
                             : cantFail(readSource(R.Path)).Text;
      Location Where = placeOf(R.Path, Text, R.Word);
      if (StringRef(Text).contains(R.Word))
        Findings.push_back({Where,
                            "cuda-x",
                            "",
                            {},
                            Fix{"", {{Where, R.Replacement}}, R.Safe}});
    }
    return Findings;
  }

  static Error fixAll(Fixer &F, ArrayRef<Rule> Rules) {
    return F.fixAll([&](const Overlay &O) { return findingsOf(Rules, O); });
  }

  /// Returns the errors.
  std::string fixAndSave(ArrayRef<Rule> Rules, bool Judgement = false) {
    Fixer F(Texts, Judgement);
    Error E = fixAll(F, Rules);
    return toString(E ? std::move(E) : F.save());
  }

  static int run(ArrayRef<StringRef> Command) {
    ErrorOr<std::string> Program = sys::findProgramByName(Command[0]);
    return Program ? sys::ExecuteAndWait(*Program, Command) : -1;
  }
};

TEST_F(Fixes, GoWholeOrNotAtAll) {
  std::string Path = put("a.cu", "one two three");
  Changes Plan;
  Edit One{at(Path, "one"), "1"}, Two{at(Path, "two"), "2"};
  EXPECT_TRUE(addFix(Plan, {"", {Two}}, Texts));
  EXPECT_FALSE(addFix(Plan, {"", {One, {at(Path, "o th"), ""}}}, Texts));
  EXPECT_FALSE(addFix(Plan, {"", {One, {{Path, 1, 5, 1, 5}, "("}}}, Texts));
  EXPECT_FALSE(addFix(Plan, {"", {One, {{Path, 9, 1, 9, 2}, ""}}}, Texts));
  EXPECT_FALSE(addFix(Plan, {"", {{at(Path, "one"), "one"}}}, Texts));
  EXPECT_EQ(applyReplacements(Texts[Path].Text, Plan[Path]), "one 2 three");
  // An edit that is planned already is shared, and a fix's own are joined.
  EXPECT_TRUE(addFix(Plan, {"", {Two, One, {{Path, 1, 1, 1, 1}, "-"}}}, Texts));
  EXPECT_EQ(applyReplacements(Texts[Path].Text, Plan[Path]), "-1 2 three");
}

TEST_F(Fixes, ThatOverlapOrFollowFromOthersTakeRounds) {
  std::string Path = put("a.cu", "f(a, b);");
  EXPECT_EQ(fixAndSave({{Path, "a, b", "b, a"},
                        {Path, "b", "c"},
                        {Path, "c", "d"},
                        {Path, "f", "g", false}}),
            "");
  EXPECT_EQ(bytesOf(Path), "f(d, a);");
  EXPECT_EQ(fixAndSave({{Path, "f", "g", false}}, true), "");
  EXPECT_EQ(bytesOf(Path), "g(d, a);");
}

TEST_F(Fixes, ThatNeverEndChangeNothing) {
  std::string Path = put("a.cu", "a");
  EXPECT_TRUE(StringRef(fixAndSave({{Path, "a", "aa"}})).contains("never"));
  EXPECT_EQ(bytesOf(Path), "a");
}

TEST_F(Fixes, KeepEncodingAndLineEnds) {
  for (auto Encoding : {SourceText::Plain, SourceText::Utf8Bom,
                        SourceText::Utf16LE, SourceText::Utf16BE}) {
    std::string Path =
        put("a.cu", cantFail(encodeSource({"é\r\n\t x;\r\n", Encoding})));
    EXPECT_EQ(fixAndSave({{Path, "x", "y;\nz"}}), "");
    EXPECT_EQ(bytesOf(Path),
              cantFail(encodeSource({"é\r\n\t y;\r\n\t z;\r\n", Encoding})));
  }
  std::string Path = put("a.cu", "\xE9 x");
  EXPECT_EQ(fixAndSave({{Path, "x", "y"}}), "");
  EXPECT_EQ(bytesOf(Path), "\xE9 y");
}

TEST_F(Fixes, KeepPermissionsAndLinks) {
  std::string Path = put("100%/a.cu", "x"), Link = Folder + "/link.cu";
  ASSERT_FALSE(fs::setPermissions(Path, fs::perms(0751)));
  ASSERT_FALSE(fs::create_link(Path, Link));
  EXPECT_EQ(fixAndSave({{Link, "x", "y"}}), "");
  EXPECT_TRUE(fs::is_symlink_file(Link));
  EXPECT_EQ(bytesOf(Path), "y");
  EXPECT_EQ(*fs::getPermissions(Path), 0751);

  ASSERT_FALSE(fs::setPermissions(Path, fs::all_read));
  EXPECT_TRUE(StringRef(fixAndSave({{Path, "y", "z"}})).contains("read-only"));
  EXPECT_EQ(bytesOf(Path), "y");
}

TEST_F(Fixes, FollowAFileThatChangedBeforeItWasRead) {
  std::string Path = put("a.cu", "x");
  Fixer F(Texts, false);
  cantFail(F.fixAll([&](const Overlay &Unsaved) {
    std::vector<Finding> Findings = findingsOf({{Path, "x", "y"}}, Unsaved);
    if (Unsaved.empty())
      put("a.cu", "new x");
    return Findings;
  }));
  cantFail(F.save());
  EXPECT_EQ(bytesOf(Path), "new y");
}

TEST_F(Fixes, SkipAFileThatChangedLaterAndThoseTiedToIt) {
  std::string A = put("a.cu", "x"), B = put("b.cu", "x"), C = put("c.cu", "x");
  Fixer F(Texts, false);
  cantFail(F.fixAll([&](const Overlay &Unsaved) {
    auto Findings = findingsOf({{A, "x", "y"}, {C, "x", "y"}}, Unsaved);
    if (!Findings.empty())
      Findings[0].Repair->Edits.push_back({{B, 1, 1, 1, 2}, "y"});
    return Findings;
  }));
  put("b.cu", "mine");
  EXPECT_EQ(toString(F.save()),
            "'" + B + "' was not fixed: it changed during the analysis");
  EXPECT_EQ(bytesOf(A) + bytesOf(B) + bytesOf(C), "xminey");
  EXPECT_EQ(F.fixed().size(), 1U);
  std::error_code Code;
  for (fs::directory_iterator It(Folder, Code), End; It != End;
       It.increment(Code))
    EXPECT_TRUE(StringRef(It->path()).ends_with(".cu")) << It->path();
}

TEST_F(Fixes, ShowAsADiffOfOnlyWhatChanged) {
  Draft D({"1\n2\n3\n4\n  five\n6\n7\n8\n9\n"});
  D.apply({{10, 10, "new\n  "}});
  EXPECT_EQ(D.diff("a.cu"), "--- a/a.cu\n+++ b/a.cu\n@@ -2,6 +2,7 @@\n"
                            " 2\n 3\n 4\n+  new\n   five\n 6\n 7\n");
}

TEST_F(Fixes, DiffsApplyWithGit) {
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  auto Noise = [&](unsigned Most) {
    const StringRef Pieces[] = {"a", "b", " ", "\n", "\n", "\r\n", "\r", "\\"};
    std::string Text;
    for (unsigned Count = Random() % Most; Count--;)
      Text += Pieces[Random() % std::size(Pieces)];
    return Text;
  };
  std::string Patch;
  std::map<std::string, std::string> Wanted;
  for (int Case = 0; Case < 300; ++Case) {
    std::string Name = std::to_string(Case) + (Case % 7   ? ".cu"
                                               : Case % 2 ? " x.cu"
                                                          : "\"\t\033é.cu");
    SourceText Source{Noise(80),
                      Case % 3 ? SourceText::Plain : SourceText::Utf8Bom};
    std::string Path = put(Name, cantFail(encodeSource(Source)));
    Draft D(Source);
    for (int Round = 0; Round < 3; ++Round) {
      std::set<Replacement> Edits;
      for (size_t At = Random() % 40; At <= D.current().Text.size();
           At += 4 + Random() % 60)
        Edits.insert({At, std::min(At + Random() % 4, D.current().Text.size()),
                      Noise(4)});
      D.apply(Edits);
    }
    if (D.changed())
      Patch += D.diff(Name);
    Wanted[Path] = cantFail(encodeSource(D.current()));
  }
  ASSERT_EQ(run({"git", "-C", Folder, "apply", "--whitespace=nowarn",
                 put("all.patch", Patch)}),
            0);
  for (const auto &[Path, Bytes] : Wanted)
    EXPECT_EQ(bytesOf(Path), Bytes) << Path;
}

TEST_F(Fixes, ExportToClangApplyReplacements) {
  std::string Path =
      put("a: 'b\".cu", "\xEF\xBB\xBF\u00E9\r\n  one two three\r\n");
  std::vector<Finding> Findings = findingsOf({{Path, "one", "\"1\";\n# 'é'"},
                                              {Path, "ne t", "overlaps"},
                                              {Path, "two", "2", false},
                                              {Path, "three", "3"},
                                              {Path, "three", "3"}},
                                             {});
  Findings[0].Notes.push_back({Findings[0].Where, "a: note"});
  std::string Yaml;
  raw_string_ostream OS(Yaml);
  writeReplacements({Findings, {}, Texts, Names}, false, OS);
  put("fixes/a.yaml", Yaml);
  ASSERT_EQ(run({"clang-apply-replacements-22", Folder + "/fixes"}), 0);
  EXPECT_EQ(bytesOf(Path),
            "\xEF\xBB\xBF\u00E9\r\n  \"1\";\r\n  # 'é' two 3\r\n");
}

} // namespace
} // namespace cudatidy
