#include "../report/Scratch.h"
#include "pipeline/Archive.h"
#include "pipeline/Installed.h"
#include <unistd.h>
#include <utime.h>

using namespace cudatidy;
using namespace cudatidy::pipeline;

namespace {

class CacheTest : public ScratchTest {
protected:
  Cache open(llvm::StringRef Build = "build 1") {
    return {Folder + "/cache", put("program", Build)};
  }

  static void setAge(const std::string &Path, time_t Days) {
    time_t Then = time(nullptr) - Days * 24 * 3600;
    utimbuf Times{Then, Then};
    ASSERT_EQ(utime(Path.c_str(), &Times), 0);
  }

  /// What a later run makes of a list of installed headers.
  bool isCurrent(InstalledHeaders::Id List) {
    project::Files Disk;
    Cache Store = open();
    return InstalledHeaders(Disk, Store).isCurrent(List);
  }
};

TEST_F(CacheTest, KeepsBuildsOfTheToolApart) {
  Cache First = open();
  First.put(First.key("input"), "output");
  Cache Same = open(), Other = open("build 2");
  EXPECT_EQ(Same.get(Same.key("input")), "output");
  EXPECT_EQ(Other.get(Other.key("input")), std::nullopt);
}

TEST_F(CacheTest, DropsOldEntriesAndThoseBeyondItsSize) {
  std::string Old = put("cache/llvmcache-old", "x"),
              Large = put("cache/llvmcache-large", ""),
              Foreign = put("cache/notes.txt", "x");
  ASSERT_EQ(truncate(Large.c_str(), off_t(2049) << 20), 0);
  setAge(Old, 31);
  setAge(Foreign, 31);
  setAge(Large, 1);
  Cache Store = open();
  Store.put("new", "x");
  Store.prune();
  EXPECT_FALSE(llvm::sys::fs::exists(Old));
  EXPECT_FALSE(llvm::sys::fs::exists(Large));
  EXPECT_TRUE(llvm::sys::fs::exists(Foreign));
  EXPECT_EQ(Store.get("new"), "x");
}

TEST_F(CacheTest, KnowsInstalledHeadersByTheirText) {
  std::string Header = put("a.h", "int a;"), Absent = Folder + "/b.h";
  project::Files Disk;
  Cache Store = open();
  InstalledHeaders::Id List =
      InstalledHeaders(Disk, Store).add({Header, Absent});
  setAge(Header, 1);
  EXPECT_TRUE(isCurrent(List));
  setAge(put("a.h", "int b;"), 2);
  EXPECT_FALSE(isCurrent(List));
  put("a.h", "int a;");
  EXPECT_TRUE(isCurrent(List));
  put("b.h", "");
  EXPECT_FALSE(isCurrent(List));
}

TEST(Archive, RefusesBytesThatAreCutShort) {
  Finding F{{"/a.cu", 1, 2, 3, 4}, "check", "message", {{{"/b.h"}, "note"}}};
  std::string Bytes = pack(F);
  EXPECT_EQ(unpack<Finding>(Bytes).value().Notes, F.Notes);
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(unpack<Finding>(llvm::StringRef(Bytes).take_front(Size)));
}

} // namespace
