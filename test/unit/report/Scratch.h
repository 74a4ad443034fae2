// A scratch folder, and findings placed by the text that they point at.

#ifndef CUDA_TIDY_TEST_UNIT_REPORT_SCRATCH_H
#define CUDA_TIDY_TEST_UNIT_REPORT_SCRATCH_H

#include "report/Paths.h"
#include "report/Sources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "gtest/gtest.h"

namespace cudatidy {

/// Where Word first stands in a text, at or after From.
inline Location placeOf(const std::string &Path, llvm::StringRef Text,
                        llvm::StringRef Word, size_t From = 0) {
  SourceFile File({Text.str()});
  size_t Begin = Text.find(Word, From), End = Begin + Word.size();
  return {Path, File.lineAt(Begin), File.columnAt(Begin), File.lineAt(End),
          File.columnAt(End)};
}

class ScratchTest : public testing::Test {
protected:
  ScratchTest() {
    llvm::SmallString<64> Path;
    EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("cuda-tidy-test", Path));
    Folder = Path.str();
    Names = {Folder, Folder, Folder};
  }
  ~ScratchTest() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Folder));
  }

  /// Returns the absolute path.
  std::string put(llvm::StringRef Name, llvm::StringRef Bytes) {
    std::string Path = Folder + "/" + Name.str();
    std::error_code Code =
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path));
    llvm::raw_fd_ostream(Path, Code) << Bytes;
    EXPECT_FALSE(Code);
    Texts.forget(Path);
    return Path;
  }

  static std::string bytesOf(llvm::StringRef Path) {
    auto Buffer = llvm::MemoryBuffer::getFile(Path);
    return Buffer ? (*Buffer)->getBuffer().str() : "(unreadable)";
  }

  Location at(const std::string &Path, llvm::StringRef Word) {
    return placeOf(Path, Texts[Path].Text, Word);
  }

  /// A finding of Check on each "BAD" in a file.
  std::vector<Finding> findBad(const std::string &Path,
                               const std::string &Check = "cuda-pitch") {
    std::vector<Finding> Findings;
    llvm::StringRef Text = Texts[Path].Text;
    for (size_t At = 0; (At = Text.find("BAD", At)) != Text.npos; ++At)
      Findings.push_back({placeOf(Path, Text, "BAD", At), Check, "bad"});
    return Findings;
  }

  std::string Folder;
  Paths Names;
  Sources Texts;
};

} // namespace cudatidy

#endif
