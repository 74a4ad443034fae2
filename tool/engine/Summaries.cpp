// After one pass has stood for many iterations or threads, makes its writes
// and allocations stand for many too.

#include "engine/Memory.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace cudatidy::engine {

Cell Memory::spread(const Cell &Written, const Generalisation &G) {
  Cell C = Written;
  auto Varies = [&](Num X) { return N.birth(X) >= G.Birth; };
  auto AtTrip = [&](Num X, Num Trip) {
    X = G.Counter == Num::Unknown ? X : N.substitute(X, G.Counter, Trip);
    return Varies(X) ? Num::Unknown : X;
  };
  Num First = AtTrip(C.Begin, Num::Zero);
  std::optional<int64_t> Step =
      N.value(N.sub(AtTrip(C.Begin, Num::One), First));
  if (C.Kind == Cell::Exact) {
    int64_t Stride = std::clamp<int64_t>(N.stride(C.Begin), 1, INT32_MAX);
    C.Kind = Cell::Spread;
    C.Size = Stride;
    C.Phase = llvm::mod(N.constantPart(C.Begin), Stride);
  }
  Num Last = AtTrip(Written.Begin, N.sub(G.Trips, Num::One));
  bool Backward = Step && *Step < 0;
  C.Begin = Backward ? Last : Step ? First : Num::Unknown;
  C.End = Written.Kind == Cell::Exact && Step
              ? N.add(Backward ? First : Last, N.constant(std::abs(*Step)))
              : Num::Unknown;
  C.Certain &= Step && std::abs(*Step) == C.Size && C.Begin != Num::Unknown &&
               C.End != Num::Unknown;
  if (Object &O = (*this)[C.V.object()];
      C.V.points() && O.Kind >= Object::Symbolic && O.Birth >= G.Birth)
    O.Many = true;
  if (C.V.Kind == Value::Pointer && Varies(C.V.Number))
    C.V.Number = Num::Unknown;
  else if (C.V.Kind == Value::Unknown ||
           (C.V.Kind == Value::Integer && Varies(C.V.Number)))
    C.V = unknown();
  return C;
}

void Memory::summarise(State &S, const State &Start, const Generalisation &G) {
  auto Varies = [&](Num X) {
    return X != Num::Unknown && N.birth(X) >= G.Birth;
  };
  llvm::SmallVector<ObjectId> Changed;
  S.Objects.compare(Start.Objects, [&](ObjectId Id) {
    if (S.Objects.find(Id))
      Changed.push_back(Id);
  });
  // An element that was changed stands for the others of its table.
  for (ObjectId Id : Changed) {
    Object &O = (*this)[Id];
    const Value &From = O.Source;
    if (O.Kind < Object::Symbolic || O.Birth < G.Birth || !From.points() ||
        !Varies(From.Number) || G.Counter == Num::Unknown ||
        (O.Kind == Object::Symbolic && !death(S, Id)))
      continue;
    Lookup L{From.Number, ir::Scalar::Pointer, 8};
    lookUp(S, From.object(), L, 0);
    const Contents *Table = S.Objects.find(From.object());
    bool Replaced = Table && llvm::any_of(Table->Cells, [&](const Cell &C) {
                      return C.Kind == Cell::Exact && C.Begin == From.Number;
                    });
    if (Replaced || death(S, From.object()))
      continue;
    Value Element = L.Found[0].points() ? L.Found[0] : Value::pointer(Id);
    Element.Id = uint32_t(Id);
    O.Many = true;
    write(S, From.object(),
          spread({.Class = ir::Scalar::Pointer,
                  .Size = 8,
                  .Begin = From.Number,
                  .V = Element},
                 G),
          DroppedPointer::Overwritten);
  }

  for (ObjectId Id : Changed) {
    Object &O = (*this)[Id];
    bool Born = O.Birth >= G.Birth && O.Kind >= Object::Allocation;
    if (Born && O.Kind != Object::Symbolic && G.Counter != Num::Unknown) {
      O.Many = true;
      Contents &C = edit(S, Id);
      C.Size = Varies(C.Size) ? Num::Unknown : C.Size;
      for (Cell &In : C.Cells)
        if (In.V.Kind == Value::Integer && Varies(In.V.Number))
          In.V = unknown();
    }
    if (llvm::none_of(S.Objects.find(Id)->Cells,
                      [&](auto &C) { return Varies(C.Begin); }))
      continue;
    for (const Cell &Old : std::exchange(edit(S, Id).Cells, {})) {
      Contents &C = edit(S, Id);
      if (!Varies(Old.Begin)) {
        C.Cells.push_back(Old);
        continue;
      }
      Cell New = spread(Old, G);
      llvm::erase_if(C.Cells, [&](const Cell &Earlier) {
        bool SameData = New.V.Kind == Value::Unknown &&
                        Earlier.V.Kind == Value::Unknown &&
                        New.samePlace(Earlier);
        return SameData || covers(S, New, Earlier);
      });
      C.Cells.push_back(New);
    }
  }
}

} // namespace cudatidy::engine
