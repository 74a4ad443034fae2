#include "text/SourceText.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Process.h"
#include "gmock/gmock.h"

using namespace cudatidy;
using namespace llvm;
using namespace std::string_literals;
using ::testing::HasSubstr;

static std::string failure(Expected<SourceText> Result) {
  return Result ? "" : toString(Result.takeError());
}

TEST(SourceText, EveryEncodingGivesOneTextAndSavesAsItWas) {
  for (const std::string &Bytes :
       {"a\xC3\xA9\r\n"s, "\xEF\xBB\xBF\x61\xC3\xA9\r\n"s,
        "\xFF\xFE\x61\0\xE9\0\r\0\n\0"s, "\xFE\xFF\0\x61\0\xE9\0\r\0\n"s}) {
    SourceText Source = cantFail(decodeSource(Bytes));
    EXPECT_EQ(Source.Text, "a\xC3\xA9\r\n");
    EXPECT_EQ(Source.lineEnding(), "\r\n");
    EXPECT_EQ(cantFail(encodeSource(Source)), Bytes);
  }
}

TEST(SourceText, KeepsLegacyBytesAndMixedLineEndings) {
  std::string Bytes = "// caf\xE9\nint a;\r\n";
  SourceText Source = cantFail(decodeSource(Bytes));
  EXPECT_EQ(Source.lineEnding(), "\n");
  EXPECT_EQ(cantFail(encodeSource(Source)), Bytes);
}

TEST(SourceText, NamesWhatItCannotDecode) {
  EXPECT_THAT(failure(decodeSource("\xFF\xFE\x61")), HasSubstr("UTF-16"));
  EXPECT_THAT(failure(decodeSource("\xFF\xFE\0\0\x61\0\0\0"s)),
              HasSubstr("UTF-32"));
}

TEST(SourceText, RefusesFoldersAndHugeFiles) {
  EXPECT_THAT(failure(readSource(".")), HasSubstr("not a regular file"));
  int File = 0;
  SmallString<64> Path;
  ASSERT_FALSE(sys::fs::createTemporaryFile("huge", "cu", File, Path));
  FileRemover Remover(Path);
  ASSERT_FALSE(sys::fs::resize_file_sparse(File, MaxSourceSize + 1));
  ASSERT_FALSE(sys::Process::SafelyCloseFileDescriptor(File));
  EXPECT_THAT(failure(readSource(Path)), HasSubstr("limit of 64 MB"));
}
