#include "ir/Unit.h"
#include "llvm/ADT/STLExtras.h"
#include <cstring>
#include <type_traits>

namespace cudatidy::ir {

uint32_t Unit::addFile(llvm::StringRef Path) {
  uint32_t Index = llvm::find(Files, Path) - Files.begin();
  if (Index == Files.size())
    Files.emplace_back(Path);
  return Index;
}

namespace {

struct Writer {
  std::string Bytes;

  void raw(const void *Data, size_t Size) {
    Bytes.append(static_cast<const char *>(Data), Size);
  }
  template <typename T> void length(const T &Table) {
    uint64_t Size = Table.size();
    raw(&Size, sizeof Size);
  }
  void presence(const std::optional<Gap> &G) { Bytes += char(G.has_value()); }
};

struct Reader {
  llvm::StringRef Rest;
  bool Failed = false;

  void raw(void *Data, size_t Size) {
    Failed |= Size > Rest.size();
    if (Failed || Size == 0)
      return;
    std::memcpy(Data, Rest.data(), Size);
    Rest = Rest.drop_front(Size);
  }
  template <typename T> void length(T &Table) {
    uint64_t Size = 0;
    raw(&Size, sizeof Size);
    Failed |= Size > Rest.size();
    Table.resize(Failed ? 0 : Size);
  }
  void presence(std::optional<Gap> &G) {
    char Present = 0;
    raw(&Present, 1);
    if (Present)
      G.emplace();
  }
};

} // namespace

/// Passes every part of a unit through a Reader or a Writer.
template <typename Stream, typename UnitType>
static void transfer(Stream &S, UnitType &U) {
  auto Tables = [&S](auto &...Table) {
    static_assert((std::is_trivially_copyable_v<
                       std::remove_reference_t<decltype(Table[0])>> &&
                   ...));
    ((S.length(Table), S.raw(Table.data(), Table.size() * sizeof(Table[0]))),
     ...);
  };
  S.length(U.Files);
  for (auto &File : U.Files)
    Tables(File);
  S.presence(U.Incomplete);
  if (auto &G = U.Incomplete) {
    for (auto *Number : {&G->File, &G->Line, &G->Column})
      S.raw(Number, sizeof *Number);
    Tables(G->Cause, G->Cure);
  }
  Tables(U.Characters, U.Strings, U.Spans, U.Types, U.Fields, U.Constants,
         U.Globals, U.Functions, U.Classes, U.Slots, U.Locals, U.Code, U.Calls,
         U.Arguments, U.Loops, U.LoopVariables, U.SizeOfs);
}

std::string serialize(const Unit &U) {
  Writer W;
  transfer(W, U);
  return std::move(W.Bytes);
}

std::optional<Unit> deserialize(llvm::StringRef Bytes) {
  Reader R{Bytes};
  Unit U;
  transfer(R, U);
  if (R.Failed || !R.Rest.empty())
    return std::nullopt;
  return U;
}

} // namespace cudatidy::ir
