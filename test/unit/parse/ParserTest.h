// A scratch folder for tests that parse files.

#ifndef CUDA_TIDY_TEST_UNIT_PARSE_PARSERTEST_H
#define CUDA_TIDY_TEST_UNIT_PARSE_PARSERTEST_H

#include "frontend/parse/Parse.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "gmock/gmock.h"

namespace cudatidy {

class ParserTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("cuda-tidy-parse", Root));
  }
  void TearDown() override {
    ASSERT_FALSE(llvm::sys::fs::remove_directories(Root));
  }

  std::string path(llvm::StringRef Name) { return (Root + "/" + Name).str(); }

  std::string write(llvm::StringRef Name, llvm::StringRef Text) {
    EXPECT_FALSE(llvm::sys::fs::create_directories(
        llvm::sys::path::parent_path(path(Name))));
    std::error_code Failed;
    llvm::raw_fd_ostream(path(Name), Failed) << Text;
    EXPECT_FALSE(Failed);
    return path(Name);
  }

  std::vector<std::string> cached() {
    std::vector<std::string> Paths;
    std::error_code Failed;
    for (llvm::sys::fs::directory_iterator It(path("cache"), Failed), End;
         It != End; It.increment(Failed))
      Paths.push_back(It->path());
    return Paths;
  }

  static std::string cause(const ParseResult &Result) {
    return Result.Unit.Incomplete ? Result.Unit.Incomplete->Cause : "";
  }

  llvm::SmallString<128> Root;
};

} // namespace cudatidy

#endif
