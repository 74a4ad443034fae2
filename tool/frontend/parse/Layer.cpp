#include "frontend/parse/Layer.h"
#include "frontend/parse/Compilation.h"
#include "frontend/parse/Conditions.h"
#include "frontend/parse/Embedded.h"
#include "frontend/parse/Fidelity.h"
#include "frontend/parse/Observer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

// The bytes are a checksum of the rest, then the fields in the order that
// open() reads them. Each string follows its length and ends in a null.

namespace cudatidy {
namespace {

using PairSet = std::set<std::pair<std::string, std::string>>;

class Recorder : public ConditionWatcher {
public:
  Recorder(Preprocessor &PP, PairSet &Includes, PairSet &Tests)
      : ConditionWatcher(PP), Includes(Includes), Tests(Tests) {}

  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation Where, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      Includes.emplace(headerAt(SM, Where), headerName(*File));
  }

  void tested(StringRef Macro, SourceLocation Where) override {
    Tests.emplace(Macro, headerAt(SM, Where));
  }

private:
  PairSet &Includes, &Tests;
};

class Writer {
public:
  void number(uint64_t Value) {
    llvm::support::endian::write(OS, Value, llvm::endianness::little);
  }
  void text(StringRef Text) {
    number(Text.size());
    OS << Text << '\0';
  }
  void pairs(const PairSet &Pairs) {
    number(Pairs.size());
    for (const auto &[First, Second] : Pairs) {
      text(First);
      text(Second);
    }
  }
  void numbers(ArrayRef<uint64_t> Values) {
    number(Values.size());
    for (uint64_t Value : Values)
      number(Value);
  }
  void texts(ArrayRef<StringRef> Texts) {
    number(Texts.size());
    for (StringRef Text : Texts)
      text(Text);
  }
  std::string finish() {
    llvm::support::endian::write64le(
        Bytes.data(), llvm::xxh3_64bits(StringRef(Bytes).drop_front(8)));
    return std::move(Bytes);
  }

private:
  std::string Bytes = std::string(8, 0);
  llvm::raw_string_ostream OS{Bytes};
};

class Reader {
public:
  explicit Reader(StringRef Bytes) : Data(Bytes, /*IsLittleEndian=*/true, 8) {}

  uint64_t number() { return Data.getU64(&Offset); }
  StringRef text() {
    uint64_t Size = number();
    return Data.getBytes(&Offset, Size + 1).take_front(Size);
  }
  template <typename T> std::vector<T> list(T (Reader::*Read)()) {
    std::vector<T> Items(number());
    for (T &Item : Items)
      Item = (this->*Read)();
    return Items;
  }
  Layer::Pairs pairs() {
    Layer::Pairs Pairs(number());
    for (auto &[First, Second] : Pairs) {
      First = text();
      Second = text();
    }
    return Pairs;
  }

private:
  llvm::DataExtractor Data;
  uint64_t Offset = 0;
};

} // namespace

static std::string sourcePath(StringRef Path) { return (Path + ".h").str(); }

std::string Layer::pathFor(StringRef Key) { return (EmbeddedRoot + Key).str(); }

void Layer::addTo(SourceFiles &Files) const {
  Files.add(Path, Precompiled);
  Files.add(sourcePath(Path), Source);
  if (Below)
    Below->addTo(Files);
}

static void writeInputs(SourceFiles &Files, Writer &Out) {
  ParseInputs Used;
  Files.collect(Used);
  Out.number(Used.Read.size() + Used.Absent.size());
  for (std::vector<std::string> *Paths : {&Used.Read, &Used.Absent}) {
    llvm::sort(*Paths);
    for (StringRef Path : *Paths) {
      SourceFiles::Stamp Stamp = Files.stamp(Path);
      Out.text(Path);
      for (uint64_t Value : {uint64_t(Paths == &Used.Read), Stamp.Size,
                             Stamp.Modified, Stamp.Hash})
        Out.number(Value);
    }
  }
}

std::string Layer::build(StringRef Key, const LayerSource &Source,
                         const Layer *Below, const Toolchain &Chain,
                         const Overlay &Unsaved) {
  bool IsProject = Source.Kind == LayerKind::Project;
  const Overlay Nothing;
  auto Files = llvm::makeIntrusiveRefCnt<SourceFiles>(
      IsProject ? Unsaved : Nothing, Chain.Installed);
  std::string Path = pathFor(Key);
  Files->add(sourcePath(Path), Source.Text);
  if (Below)
    Below->addTo(*Files);
  Observer Watch;
  std::optional<Fidelity> Check;
  PairSet Includes, Tests;
  Compilation Run({Chain, Source.Own, Files, sourcePath(Path), Below, Path},
                  Watch);
  if (!Run.isReady())
    return {};
  Run.preprocessor().addPPCallbacks(
      std::make_unique<Recorder>(Run.preprocessor(), Includes, Tests));
  if (IsProject) {
    Watch.watch(Run.preprocessor(), *Files, [&] { Run.abandon(); });
    Check.emplace(Below, Run.preprocessor());
  }
  const Observations &Seen = Watch.Seen;
  Compilation::Precompiled Made =
      Run.precompile([&](ArrayRef<Decl *> Declarations) {
        return !IsProject ||
               (Seen.Errors.empty() && Seen.Missing.empty() &&
                Check->macrosForHeaders().empty() &&
                !Check->collides(Declarations, /*HasErrors=*/false, {}));
      });
  if (Made.Bytes.empty() && !IsProject)
    return {};

  Writer Out;
  Out.text(Made.Bytes);
  Out.text(Source.Text);
  writeInputs(*Files, Out);
  Out.pairs(Includes);
  Out.pairs(Tests);
  Out.numbers(Made.Declarations);
  Out.numbers(
      llvm::map_to_vector(Seen.Record.ArchTests, [](SourceLocation Where) {
        return uint64_t(Where.getRawEncoding());
      }));
  Out.texts(Check ? Check->testedMacros() : std::vector<StringRef>());
  return Out.finish();
}

std::unique_ptr<Layer> Layer::open(std::unique_ptr<llvm::MemoryBuffer> Bytes) {
  Reader In(Bytes->getBuffer());
  auto Opened = std::make_unique<Layer>();
  Opened->Checksum = In.number();
  if (Opened->Checksum != llvm::xxh3_64bits(Bytes->getBuffer().substr(8)))
    return nullptr;
  Opened->Precompiled = In.text();
  Opened->Source = In.text();
  Opened->Inputs.resize(In.number());
  for (Input &File : Opened->Inputs)
    File = {In.text(), In.number() != 0, In.number(), In.number(), In.number()};
  Opened->Includes = In.pairs();
  Opened->Tests = In.pairs();
  Opened->Declarations = In.list(&Reader::number);
  Opened->ArchTests = In.list(&Reader::number);
  Opened->Macros = In.list(&Reader::text);
  Opened->Bytes = std::move(Bytes);
  return Opened;
}

} // namespace cudatidy
