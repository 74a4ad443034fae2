#include "engine/Slots.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <bit>

namespace cudatidy::engine {

constexpr unsigned MaxNesting = 2;

static uint8_t bit(Space In) { return 1 << unsigned(In); }

SlotId SlotTable::add(bool IsPointer) {
  Table.push_back({IsPointer});
  return SlotId(Table.size() - 1);
}

SlotId SlotTable::named(llvm::StringRef Name, bool IsPointer, bool IsUsers) {
  SlotId &Id = Names[Name];
  if (Id == SlotId::None)
    Id = add(IsPointer);
  if (!IsUsers)
    noteStore(Id, Space::Unknown);
  return Id;
}

SlotId SlotTable::elements(SlotId Of) {
  if (Of != SlotId::None && at(Of).Elements == SlotId::None &&
      at(Of).Nesting < MaxNesting) {
    SlotId Id = add(false);
    at(Id).Nesting = at(Of).Nesting + 1;
    at(Of).Elements = Id;
  }
  return at(Of).Elements;
}

void SlotTable::noteStore(SlotId Into, Space In, Place Example) {
  if (Into == SlotId::None)
    return;
  at(Into).Stored |= bit(In);
  at(Into).Example = at(Into).Example.orElse(Example);
}

void SlotTable::noteTransfer(SlotId Into, SlotId From) {
  if (Into != SlotId::None && Into != From &&
      !llvm::is_contained(at(From).Feeds, Into))
    at(From).Feeds.push_back(Into);
}

void SlotTable::settle() {
  std::vector<uint8_t> Spaces;
  for (const Slot &S : Table)
    Spaces.push_back(S.Stored);
  auto Propagate = [&] {
    auto Work = llvm::to_vector(llvm::seq<uint32_t>(1, Table.size()));
    while (!Work.empty()) {
      uint32_t From = Work.pop_back_val();
      for (SlotId Into : Table[From].Feeds) {
        uint8_t &Known = Spaces[uint32_t(Into)];
        if ((Spaces[From] & ~Known) != 0)
          Work.push_back(uint32_t(Into));
        Known |= Spaces[From];
      }
    }
  };
  Propagate();
  // What the program never stores to is filled from outside.
  llvm::replace(Spaces, uint8_t(0), bit(Space::Unknown));
  Propagate();
  for (auto [S, Bits] : llvm::zip(Table, Spaces))
    for (S.Settled = Space(std::countr_zero(Bits)); Bits != 0; Bits &= Bits - 1)
      S.Settled = commonSpace(S.Settled, Space(std::countr_zero(Bits)));
}

bool SlotTable::leadsToCuda(SlotId Id) const {
  return Id != SlotId::None &&
         (space(Id) > Space::Pageable || leadsToCuda(at(Id).Elements));
}

} // namespace cudatidy::engine
