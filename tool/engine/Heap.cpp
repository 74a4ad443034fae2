#include "engine/Heap.h"

namespace cudatidy::engine {

const Contents *Heap::find(ObjectId Id) const {
  const Node *At = hasRoomFor(Id) ? Root.get() : nullptr;
  for (unsigned Level = Levels; At && Level-- > 0;)
    At = static_cast<const Branch *>(At)
             ->Children[(uint32_t(Id) >> (Level * Bits)) % Fanout]
             .get();
  return At ? &static_cast<const Leaf *>(At)->Entry : nullptr;
}

template <typename T> T &Heap::own(Link &L) {
  if (!L)
    L = llvm::makeIntrusiveRefCnt<T>();
  else if (L.useCount() > 1)
    L = llvm::makeIntrusiveRefCnt<T>(static_cast<const T &>(*L));
  return static_cast<T &>(*L);
}

void Heap::grow() {
  Link Below = std::move(Root);
  own<Branch>(Root).Children[0] = std::move(Below);
  ++Levels;
}

Heap::Link &Heap::linkTo(ObjectId Id) {
  while (!hasRoomFor(Id))
    grow();
  Link *At = &Root;
  for (unsigned Level = Levels; Level-- > 0;)
    At = &own<Branch>(*At).Children[(uint32_t(Id) >> (Level * Bits)) % Fanout];
  return *At;
}

std::pair<Contents *, bool> Heap::edit(ObjectId Id) {
  Link &L = linkTo(Id);
  bool New = !L;
  return {&own<Leaf>(L).Entry, New};
}

void Heap::erase(ObjectId Id) {
  if (find(Id))
    linkTo(Id) = nullptr;
}

void Heap::compare(const Node *A, const Node *B, unsigned Level, uint32_t Id,
                   llvm::function_ref<void(ObjectId)> Visit) {
  if (Level == 0)
    return Visit(ObjectId(Id));
  auto Child = [](const Node *Of, unsigned I) {
    return Of ? static_cast<const Branch *>(Of)->Children[I].get() : nullptr;
  };
  for (unsigned I = 0; I < Fanout; ++I)
    if (Child(A, I) != Child(B, I))
      compare(Child(A, I), Child(B, I), Level - 1, Id * Fanout + I, Visit);
}

void Heap::compare(const Heap &Other,
                   llvm::function_ref<void(ObjectId)> Visit) const {
  if (Levels == Other.Levels)
    return compare(Root.get(), Other.Root.get(), Levels, 0, Visit);
  Heap Raised = Levels < Other.Levels ? *this : Other;
  Raised.grow();
  Raised.compare(Levels < Other.Levels ? Other : *this, Visit);
}

} // namespace cudatidy::engine
