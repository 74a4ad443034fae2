#include "diagram/Rows.h"
#include "diagram/Moment.h"
#include "llvm/Support/MathExtras.h"

namespace cudatidy::diagram {

/// How much of a table, and of a record, is always shown.
constexpr int64_t FirstEntries = 3;
constexpr size_t FirstFields = 6;

static bool hasVisibleFields(TypeRef T) {
  return T.is(ir::Type::Record) && !T->InLibrary;
}

Row Shape::rowAt(int64_t Offset, bool Varies) const {
  Row R{.Offset = Offset};
  auto EnterArray = [&](int64_t Unit) {
    int64_t Index = llvm::divideFloorSigned(Offset, Unit);
    bool Any = Varies && !R.Varies;
    R.Label += Any ? "[i]" : "[" + std::to_string(Index) + "]";
    R.Varies |= Any;
    Offset -= Index * Unit;
  };
  if (IsArray || (Element.size() > 0 && Offset >= unit()))
    EnterArray(unit());
  TypeRef T = Element;
  while (hasVisibleFields(T) || T.is(ir::Type::Array)) {
    if (T.is(ir::Type::Array)) {
      T = T.element();
      EnterArray(std::max<int64_t>(T.size(), 1));
      continue;
    }
    llvm::ArrayRef<ir::Field> Fields = slice(T.U->Fields, T->Fields);
    const ir::Field *F = llvm::find_if(Fields, [&](const ir::Field &Next) {
      return Next.Offset <= Offset &&
             Offset < Next.Offset + (*T.U)[Next.Type].Size;
    });
    if (F == Fields.end())
      break;
    if (StringRef Name = (*T.U)[F->Name]; !Name.empty())
      R.Label += "." + label(Name);
    Offset -= F->Offset;
    T.Id = F->Type;
  }
  R.IsPointer = T.is(ir::Type::Pointer);
  R.Type = T;
  return R;
}

Row Shape::rowAt(const Numbers &N, Num Offset) const {
  return rowAt(Offset == Num::Unknown ? 0 : N.constantPart(Offset),
               !N.value(Offset));
}

Row Shape::rowOf(const Numbers &N, const Cell &C) const {
  if (C.Kind != Cell::Spread)
    return rowAt(N, C.Begin);
  return rowAt(N.value(C.Begin).value_or(C.Phase), true);
}

static void listFields(TypeRef T, int64_t Start,
                       std::vector<int64_t> &Offsets) {
  T = T.innermost();
  if (!hasVisibleFields(T))
    return Offsets.push_back(Start);
  for (const ir::Field &F : slice(T.U->Fields, T->Fields))
    if (Offsets.size() <= 2 * FirstFields)
      listFields({T.U, F.Type}, Start + F.Offset, Offsets);
}

std::vector<Row> Shape::firstRows(std::optional<int64_t> Bytes) const {
  std::vector<int64_t> Offsets;
  if (hasVisibleFields(Element))
    listFields(Element, 0, Offsets);
  else if (Element.is(ir::Type::Pointer))
    for (int64_t Index = 0; Index < (Bytes ? FirstEntries : 1); ++Index)
      if (Index == 0 || (IsArray && Index * unit() < *Bytes))
        Offsets.push_back(Index * unit());
  std::vector<Row> Rows;
  for (int64_t Offset : Offsets)
    Rows.push_back(rowAt(Offset));
  std::ranges::stable_partition(Rows, &Row::IsPointer);
  // Of a large record, only the fields that hold something are of interest.
  size_t Room =
      Rows.size() > 2 * FirstFields ? 1 : FirstFields / (IsArray ? 2 : 1);
  Rows.resize(std::min(Rows.size(), Room));
  return Rows;
}

Value Shape::valueIn(const Numbers &N, const Contents &In, const Row &R) const {
  if (!R.Varies)
    return valueAt(N, In, R.Offset);
  for (const Cell &C : llvm::reverse(In.Cells))
    if (C.Kind == Cell::Fill || rowOf(N, C).Label == R.Label)
      return C.V;
  return In.Background;
}

Shape shapeOf(const Memory &Mem, ObjectId Id, Num Size) {
  const Object &O = Mem[Id];
  if (O.isVariable())
    return {O.Type.innermost(), O.Type.is(ir::Type::Array)};
  if (O.Type || !O.Source.points())
    return {O.Type.innermost(),
            Mem.N.value(Size).value_or(INT64_MAX) > O.Type.innermost().size()};
  Shape Holder = shapeOf(Mem, O.Source.object(), Num::Unknown);
  TypeRef Element =
      Holder.rowAt(Mem.N, O.Source.Number).Type.element().innermost();
  return {Element, !hasVisibleFields(Element)};
}

Value valueAt(const Numbers &N, const Contents &In, int64_t Offset) {
  // A write that may have missed counts only if it hid no pointer.
  std::optional<Value> Perhaps;
  for (const Cell &C : llvm::reverse(In.Cells)) {
    std::optional<int64_t> Begin = N.value(C.Begin);
    bool Within = Begin.value_or(0) <= Offset &&
                  Offset < N.value(C.End).value_or(INT64_MAX);
    bool Hits = C.Kind == Cell::Exact
                    ? Begin == Offset
                    : Within && (C.Kind == Cell::Fill ||
                                 Offset % std::max(C.Size, 1U) == C.Phase);
    if (Hits && C.Certain)
      return C.V.points() ? C.V : Perhaps.value_or(C.V);
    if (Hits && !Perhaps)
      Perhaps = C.V;
  }
  return Perhaps.value_or(In.Background);
}

} // namespace cudatidy::diagram
