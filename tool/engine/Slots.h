// The space of a global or a field over the whole program. A library has no
// main to follow, but if every store to `Buffer::data` is of device memory,
// then so is `data` in a buffer about which nothing else is known.

#ifndef CUDA_TIDY_ENGINE_SLOTS_H
#define CUDA_TIDY_ENGINE_SLOTS_H

#include "engine/Value.h"

namespace cudatidy::engine {

class SlotTable {
public:
  SlotId add(bool IsPointer);
  /// Only a slot of the user's can be seen whole.
  SlotId named(llvm::StringRef Name, bool IsPointer, bool IsUsers);
  /// The slot of the elements of the table that a slot points to.
  SlotId elements(SlotId Table);
  /// Whether it is one pointer, and no array or record.
  bool isPointer(SlotId Id) const { return at(Id).IsPointer; }

  /// An unknown space rules the slot out.
  void noteStore(SlotId Into, Space In, Place Example = {});
  void noteTransfer(SlotId Into, SlotId From);
  /// Works out the spaces from the stores so far.
  void settle();
  Space space(SlotId Id) const { return at(Id).Settled; }
  /// An allocation that is stored there.
  Place example(SlotId Id) const { return at(Id).Example; }
  /// Whether it, or a table that it leads to, holds more than pageable memory.
  bool leadsToCuda(SlotId Id) const;

private:
  struct Slot {
    bool IsPointer = false;
    uint8_t Stored = 0; ///< A bit for each space.
    Space Settled = Space::Unknown;
    uint8_t Nesting = 0;
    Place Example;
    SlotId Elements = SlotId::None;
    llvm::SmallVector<SlotId, 0> Feeds;
  };
  Slot &at(SlotId Id) { return Table[uint32_t(Id)]; }
  const Slot &at(SlotId Id) const { return Table[uint32_t(Id)]; }

  std::vector<Slot> Table{1};
  llvm::StringMap<SlotId> Names;
};

} // namespace cudatidy::engine

#endif
