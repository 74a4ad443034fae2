#include "diagram/Scene.h"
#include <set>

namespace cudatidy::diagram {

constexpr size_t MaxBoxes = 12, MaxRows = 7, MaxSteps = 20;
/// How many of the pointers to an object are drawn, and of the objects that it
/// was copied to or from.
constexpr size_t MaxHolders = 3, MaxPartners = 2;

Scene::Scene(const Memory &Mem, std::vector<const Moment *> Earlier,
             const Moment &Fault)
    : Mem(Mem), Fault(Fault), Path(std::move(Earlier)) {
  // The most telling objects come first, since there is room for only a few.
  for (const Operand &O : Fault.Operands)
    if (O.Role != "argument")
      include(O.V.object());
  if (Fault.Kind == "lose")
    includeFormerSlot(Fault.Operands[1].V.object(),
                      Fault.Operands[0].V.object());
  includeHolders(Fault, MaxHolders, [&](Value V) { return isBlamed(V); });
  size_t Named = Boxes.size();
  includeHoldersOf(0, MaxHolders);
  size_t Direct = Boxes.size();
  if (isOutOfReach())
    includePartners(Named);
  includeHoldersOf(Direct, 1);
  includeTargets(Direct);
  chooseSteps();

  for (Box &B : Boxes)
    llvm::stable_sort(B.Rows, [&](const Row &X, const Row &Y) {
      auto Key = [&](const Row &R) {
        bool Last = R.Varies && B.Form.IsArray;
        return std::tuple(Last, Last ? R.Offset % B.Form.unit() : R.Offset,
                          R.Varies);
      };
      return Key(X) < Key(Y);
    });
}

/// A pointer to one of several objects is drawn as a pointer to the first.
ObjectId Scene::drawnAs(ObjectId Id) const {
  const Object &O = Mem[Id];
  if (O.Kind != Object::Derived || O.Parents.empty())
    return Id;
  ObjectId First = *llvm::min_element(O.Parents);
  bool Differs = Mem[First].In != O.In ||
                 (Mem.death(Fault.After, Id) && !Mem.death(Fault.After, First));
  return Differs ? Id : drawnAs(First);
}

std::optional<size_t> Scene::boxOf(Value Pointer) const {
  ObjectId Id = drawnAs(Pointer.object());
  auto Found = llvm::find_if(Boxes, [&](const Box &B) { return B.Id == Id; });
  return Found == Boxes.end() ? std::nullopt
                              : std::optional(Found - Boxes.begin());
}

bool Scene::isBlamed(Value V) const {
  return llvm::any_of(Fault.Operands, [&](const Operand &O) {
    return (O.Faulty || O.Role == "replaced") &&
           (sameBlank(O.V, V) || (V.Kind == Value::VirtualTable &&
                                  V.same(O.V) && V.History == O.V.History));
  });
}

/// Whether the memory is on the wrong side, or busy on the other, so that the
/// copies of it are part of the story.
bool Scene::isOutOfReach() const {
  auto Has = [&](StringRef Fact) {
    return llvm::is_contained(llvm::make_first_range(Fault.Facts), Fact);
  };
  return Fault.Kind == "indirect" || Has("pending") ||
         llvm::any_of(Fault.Operands, [&](const Operand &O) {
           bool ByDevice = O.Stated == models::Side::Device;
           return O.Faulty && (O.Role == "slot" || Fault.Kind == "access") &&
                  O.Role != "argument" &&
                  Mem[O.V.object()].In ==
                      (ByDevice ? Space::Pageable : Space::Device);
         });
}

/// What an object holds, or held before it was freed or went out of scope.
const Contents *Scene::lastContents(ObjectId Id) const {
  auto Living = [&](const Moment &M) {
    const Contents *In = M.After.Objects.find(Id);
    return In && In->State != Life::Freed ? In : nullptr;
  };
  const Contents *In = Living(Fault);
  for (size_t Index = Path.size(); !In && Index-- > 0;)
    In = Living(*Path[Index]);
  return In;
}

void Scene::include(ObjectId Id) {
  Value Pointer = Value::pointer(Id);
  if (!Pointer.points() || boxOf(Pointer) || Boxes.size() == MaxBoxes)
    return;
  Id = drawnAs(Id);
  const Object &O = Mem[Id];
  if (O.Kind == Object::Handle)
    return;
  Num Size = Mem.size(Fault.After, Id);
  if (Size == Num::Unknown && O.Pitch == Num::Unknown)
    Size = O.Size;
  chooseRows(Boxes.emplace_back(Id, Size, shapeOf(Mem, Id, Size)));
}

/// Includes the row that is at an address.
void Scene::includeSlot(Value Address) {
  include(Address.object());
  if (std::optional<size_t> Index = boxOf(Address)) {
    Row Slot = Boxes[*Index].Form.rowAt(Mem.N, Address.Number);
    Slot.IsPointer = true;
    addRow(Boxes[*Index], std::move(Slot));
  }
}

/// Includes the row of a box that last pointed to another.
void Scene::includeFormerSlot(ObjectId Holder, ObjectId Target) {
  for (const Moment *M : llvm::reverse(Path))
    if (const Contents *In = M->After.Objects.find(Holder))
      for (const Cell &C : In->Cells)
        if (C.V.object() == Target)
          return includeSlot({Value::Pointer, 0, uint32_t(Holder), C.Begin});
}

void Scene::addRow(Box &B, Row New) {
  auto Old =
      llvm::find_if(B.Rows, [&](const Row &R) { return R.Label == New.Label; });
  if (Old == B.Rows.end())
    B.Rows.push_back(std::move(New));
  else if (!Old->IsPointer && New.IsPointer)
    *Old = std::move(New);
}

void Scene::chooseRows(Box &B) {
  B.Rows = B.Form.firstRows(Mem.N.value(B.Size));
  const Contents *In = lastContents(B.Id);
  size_t Leading = 0;
  for (const Cell &C :
       In ? llvm::ArrayRef(In->Cells) : llvm::ArrayRef<Cell>()) {
    if (C.Kind == Cell::Fill || C.V.Kind <= Value::Integer)
      continue;
    Row R = B.Form.rowOf(Mem.N, C);
    R.IsPointer = true;
    bool Early = R.Varies || !B.Form.IsArray || R.Offset < B.Form.unit();
    bool Leads = isBlamed(C.V) || (C.V.points() && boxOf(C.V));
    if ((Leads && Leading++ < MaxHolders) ||
        (Early && C.V.object() != ObjectId::Null && B.Rows.size() < MaxRows))
      addRow(B, std::move(R));
  }
  // The row for any index speaks for the entries that one loop filled.
  if (In && B.Form.IsArray &&
      llvm::any_of(B.Rows, [](const Row &R) { return R.Varies; }))
    llvm::erase_if(B.Rows, [&](const Row &R) {
      return !R.Varies && R.Offset >= B.Form.unit() &&
             Mem[B.Form.valueIn(Mem.N, *In, R).object()].Many;
    });
  for (const Operand &O : Fault.Operands)
    if (!B.Rows.empty() && drawnAs(O.V.object()) == B.Id &&
        (O.Role == "slot" || O.Role == "entry" ||
         (O.Role == "target" && Fault.Kind == "access")))
      addRow(B, B.Form.rowAt(Mem.N, O.V.Number));
}

void Scene::includeHolders(const Moment &At, size_t Limit,
                           llvm::function_ref<bool(Value)> Wanted) {
  llvm::SmallVector<ObjectId> Holders;
  At.After.Objects.compare(Heap(), [&](ObjectId Id) {
    const Object &O = Mem[Id];
    const Contents *In = At.After.Objects.find(Id);
    bool Unnamed = O.isVariable()
                       ? O.Name.empty() || O.Name == "this"
                       : O.By.starts_with("container") && !O.Type.isTyped();
    if (In && O.In != Space::Private && O.Kind != Object::Temporary &&
        O.Kind != Object::Derived && !Unnamed &&
        (Wanted(In->Background) ||
         llvm::any_of(In->Cells, [&](const Cell &C) { return Wanted(C.V); })))
      Holders.push_back(Id);
  });
  // Of what one loop allocated, the first stands for the rest.
  llvm::DenseSet<std::pair<const ir::Unit *, uint32_t>> Sites;
  llvm::erase_if(Holders, [&](ObjectId Id) {
    const Place &Site = Mem[Id].Origin.Where;
    return Site && !Mem[Id].isVariable() && !Sites.insert(Site.key()).second;
  });
  // The oldest is the owner, and the newest is the one that the code is using.
  // A plain pointer between two others only passes the address on.
  auto IsPlain = [&](ObjectId Id) {
    return Mem[Id].isVariable() && Mem[Id].Type.is(ir::Type::Pointer);
  };
  auto Plain = llvm::to_vector(llvm::make_filter_range(Holders, IsPlain));
  llvm::erase_if(Holders, [&](ObjectId Id) {
    return IsPlain(Id) && Id != Plain.front() && Id != Plain.back();
  });
  if (Holders.size() > Limit)
    Holders.erase(Holders.begin() + 1, Holders.end() - (Limit - 1));
  for (ObjectId Id : Holders)
    include(Id);
}

/// Includes what points to the boxes from First on, and what points to that.
void Scene::includeHoldersOf(size_t First, size_t Limit) {
  size_t Named = Boxes.size();
  for (size_t Index = First; Index < Boxes.size(); ++Index) {
    ObjectId Id = Boxes[Index].Id;
    auto PointsThere = [&](Value V) { return drawnAs(V.object()) == Id; };
    size_t Before = Boxes.size();
    includeHolders(Fault, Index < Named ? Limit : 1, PointsThere);
    if (Boxes.size() > Before)
      continue;
    // What an unknown pointer points to is known by where that was read.
    if (Value Source = Mem[Id].Source;
        Mem[Source.object()].In != Space::Private)
      includeSlot(Source);
    for (const Moment *M : Path)
      if (Index < Named && M->Kind == "allocate" &&
          M->Operands[0].V.object() == Id)
        includeHolders(*M, 1, PointsThere);
  }
}

/// Includes what the boxes before End were copied to or from.
void Scene::includePartners(size_t End) {
  size_t Known = Boxes.size();
  for (const Moment *M : llvm::reverse(Path)) {
    if (M->Kind != "copy" || M->Operands.size() != 2)
      continue;
    for (size_t Own : {0, 1})
      if (boxOf(M->Operands[Own].V).value_or(End) < End &&
          Boxes.size() < Known + MaxPartners)
        include(M->Operands[1 - Own].V.object());
  }
}

/// Includes what the boxes before End point to, the nearest first.
void Scene::includeTargets(size_t End) {
  size_t Added = Boxes.size();
  for (size_t Index = 0; Index < Boxes.size(); ++Index) {
    Box B = Boxes[Index];
    const Contents *In = lastContents(B.Id);
    if (!In || (Index >= End && Index < Added) ||
        (Index >= Added && B.Rows.size() > 1))
      continue;
    for (const Row &R : B.Rows)
      if (ObjectId Id = B.Form.valueIn(Mem.N, *In, R).object();
          Mem[Id].In != Space::Unknown)
        include(Id);
  }
}

void Scene::chooseSteps() {
  std::set<std::pair<Location, std::vector<size_t>>> Seen;
  for (const Moment *M : Path) {
    std::vector<size_t> Touched;
    for (const Operand &O : M->Operands)
      if (std::optional<size_t> Index = boxOf(O.V))
        Touched.push_back(*Index);
    bool Concerns =
        M->Kind == "reset"      ? llvm::any_of(Boxes,
                                               [&](const Box &B) {
                                            return Mem[B.Id].isCudaAllocation();
                                               })
        : M->Kind == "launch"   ? !Touched.empty()
        : M->Kind == "allocate" ? boxOf(M->Operands[0].V).has_value()
                                : Touched.size() == M->Operands.size();
    // A loop repeats a step without adding to the story.
    if (Concerns && M->Where &&
        Seen.emplace(M->Where.location(), std::move(Touched)).second)
      Steps.push_back(M);
  }
  size_t Excess = Steps.size() - std::min(Steps.size(), MaxSteps - 1);
  llvm::erase_if(Steps, [&](const Moment *M) {
    bool Spare = Excess > 0 && M->Kind != "allocate" && M->Kind != "free";
    Excess -= Spare;
    return Spare;
  });
  Steps.push_back(&Fault);
}

} // namespace cudatidy::diagram
