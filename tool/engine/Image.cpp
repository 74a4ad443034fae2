#include "engine/Image.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

namespace cudatidy::engine {

using ir::Function;
using ir::Opcode;
using ir::Operand;

bool Routine::isOnlyWritten(Operand Local) const {
  unsigned Uses = 0;
  for (const ir::Instruction &I : code()) {
    Uses += I.B == Local ||
            (I.A == Local && I.Op != Opcode::Declare && I.Op != Opcode::Store);
    if (I.Op == Opcode::Call || I.Op == Opcode::Launch)
      for (const ir::Argument &A :
           slice(unit().Arguments, unit().Calls[I.Extra].Arguments))
        Uses += A.Value == Local;
  }
  return Local.Kind == Operand::Local && Uses == 1;
}

bool Routine::dispatchesAt(uint32_t Branch) const {
  constexpr uint32_t MaxArm = 160;
  uint32_t Else = code()[Branch].Extra;
  const ir::Instruction &Last = code()[Else - 1];
  uint32_t End = Last.Op == Opcode::Jump ? Last.Extra : code().size();
  if (!reaches(UsesCuda) ||
      (Last.Op != Opcode::Jump && Last.Op != Opcode::Return) ||
      Else - Branch > MaxArm || End - Else > MaxArm)
    return false;
  auto LeadsToCuda = [&](uint32_t From, uint32_t To) {
    return llvm::any_of(
        code().slice(From, To - From), [&](const ir::Instruction &I) {
          const Routine *Callee = I.A.Kind == Operand::Function
                                      ? Home->Functions[I.A.Index]
                                      : nullptr;
          return I.Op == Opcode::Launch ||
                 (Callee && (Callee->reaches(UsesCuda) ||
                             (Callee->Model && Callee->Model->IsCuda)));
        });
  };
  // An arm that only returns does nothing in the other's place.
  auto Works = [&](uint32_t From, uint32_t To) {
    return llvm::any_of(
        code().slice(From, To - From), [](const ir::Instruction &I) {
          return I.Op == Opcode::Call || I.Op == Opcode::Launch ||
                 I.Op == Opcode::Store;
        });
  };
  return Works(Branch, Else) && Works(Else, End) &&
         LeadsToCuda(Branch, Else) != LeadsToCuda(Else, End);
}

Image::Image(const ir::Program &Program, const AnalysisOptions &Options)
    : PageableAccess(Options.PageableAccess), UserModels(Options.Functions) {
  uint32_t Classes = 0;
  for (auto [Position, U, Owned] :
       llvm::enumerate(Program.Units, Program.Owned)) {
    Modules.push_back({U, Owned,
                       !Program.Context.empty() && Program.Context[Position],
                       Classes});
    Modules.back().Fields.resize(U->Fields.size());
    Classes += U->Classes.size();
  }
  resolveFunctions();
  resolveGlobals();
  std::vector<Routine *> Work;
  for (Routine &R : Routines) {
    profile(R);
    Work.push_back(&R);
  }
  while (!Work.empty()) {
    Routine *R = Work.back();
    Work.pop_back();
    for (Routine *Caller : R->Callers)
      if ((R->Reach & ~Caller->Reach) != 0) {
        Caller->Reach |= R->Reach;
        Work.push_back(Caller);
      }
  }
  for (Routine &R : Routines)
    if (R.reaches(Routine::UsesCuda) && R.F->has(Function::ReturnsPointer))
      R.Returns = Slots.add(false);
  findOverridden();
  shareOutSteps();
}

void Image::findOverridden() {
  llvm::StringMap<Routine *> First;
  for (Module &M : Modules)
    for (const ir::VirtualSlot &Slot : M.U->Slots) {
      Routine *Own = M.Functions[Slot.Function];
      Routine *Other = First.try_emplace((*M.U)[Slot.Name], Own).first->second;
      if (Own != Other && Own->hasBody() && Other->hasBody() &&
          !Own->F->has(Function::Destructor))
        Own->Overridden = Other->Overridden = true;
    }
}

constexpr uint64_t StepsInAll = 1'500'000, LeastSteps = 2'000,
                   MostSteps = 60'000;

bool Image::isAside(const Routine &R) const {
  return Allowance < MostSteps && !R.reaches(Routine::IsReported);
}

uint64_t Image::allowance(const Routine &R) const {
  return isAside(R) ? LeastSteps : Allowance;
}

void Image::shareOutSteps() {
  uint64_t Takers = 1;
  for (Routine &R : Routines) {
    const ir::Span &At = R.unit()[R.F->Where];
    auto [Entry, New] = Spent.try_emplace(
        At.Line == 0 ? std::tuple(llvm::StringRef(), R.hasBody() ? R.Id : 0, 0U)
                     : std::tuple(llvm::StringRef(R.unit().Files[At.File]),
                                  At.Line, At.Column));
    R.Spent = &Entry->second;
    R.Spent->Instances += R.hasBody();
    Takers += New && R.reaches(Routine::UsesCuda);
  }
  Allowance = std::clamp(StepsInAll / Takers, LeastSteps, MostSteps);
}

void Image::resolveFunctions() {
  // Every copy of an inline function is the same routine, unless it differs.
  llvm::StringMap<llvm::SmallVector<Routine *, 1>> Definitions;
  llvm::StringMap<const models::Model *> Models;
  auto Make = [&](Module &M, const Function &F) {
    Routine &R = Routines.emplace_back(&M, &F, uint32_t(Routines.size()),
                                       models::plainName((*M.U)[F.Name]));
    R.Model = UserModels.find(R.Name);
    if (!R.Model && F.has(Function::System)) {
      auto [Entry, New] = Models.try_emplace(R.Name);
      R.Model = Entry->second =
          New ? models::Table::builtIn().find(R.Name) : Entry->second;
    }
    return &R;
  };
  for (Module &M : Modules)
    for (const Function &F : M.U->Functions) {
      Routine *&R = M.Functions.emplace_back();
      if (!F.has(Function::Defined))
        continue;
      auto &Same = Definitions[(*M.U)[F.Symbol]];
      if (F.Symbol != ir::StringId::None && F.has(Function::Shared) &&
          !Same.empty() && Same[0]->F->Code.Size == F.Code.Size &&
          Same[0]->F->Flags == F.Flags)
        R = Same[0];
      else
        Same.push_back(R = Make(M, F));
      // An inline function that the context has too is no reason to look at all
      // of its callers there.
      if (M.IsContext)
        R->Own = 0;
      else if (R->Home == &M)
        R->Own = Routine::IsReported;
    }
  Definitions.erase("");
  for (Module &M : Modules)
    for (auto [F, R] : llvm::zip(M.U->Functions, M.Functions)) {
      auto Found = R ? Definitions.end() : Definitions.find((*M.U)[F.Symbol]);
      if (Found != Definitions.end())
        R = *llvm::max_element(Found->second, [&](Routine *A, Routine *B) {
          return ir::nearness(*M.U, A->unit()) < ir::nearness(*M.U, B->unit());
        });
      else if (!R)
        R = Make(M, F);
    }
}

void Image::resolveGlobals() {
  llvm::StringMap<uint32_t> BySymbol;
  for (Module &M : Modules)
    for (const ir::Global &G : M.U->Globals) {
      uint32_t Index = Globals.size();
      if (G.Symbol != ir::StringId::None)
        Index = BySymbol.try_emplace((*M.U)[G.Symbol], Index).first->second;
      M.Globals.push_back(Index);
      const ir::Type &T = (*M.U)[G.Type];
      if (Index == Globals.size())
        Globals.push_back({M.U, &G,
                           T.HoldsPointers
                               ? Slots.add(T.Kind == ir::Type::Pointer)
                               : SlotId::None});
      else if (G.Defined && !Globals[Index].G->Defined)
        Globals[Index] = {M.U, &G, Globals[Index].Slot};
    }
}

SlotId Image::slot(Module &M, ir::FieldId Id) {
  SlotId &Known = M.Fields[uint32_t(Id)];
  const ir::Unit &U = *M.U;
  const ir::Field &F = U[Id];
  if (Known == SlotId::None && U[F.Type].HoldsPointers)
    Known = Slots.named(
        (U[U[F.Owner].Name] + "::" + U[F.Name] + "+" + llvm::Twine(F.Offset))
            .str(),
        U[F.Type].Kind == ir::Type::Pointer, U[F.Owner].InLibrary == 0);
  return Known;
}

std::pair<Module *, const ir::Class *> Image::virtualTable(uint32_t Number) {
  Module &M = *std::prev(
      llvm::upper_bound(Modules, Number, [](uint32_t N, const Module &In) {
        return N < In.FirstClass;
      }));
  return {&M, &M.U->Classes[Number - M.FirstClass]};
}

uint16_t Image::traitsOf(Routine &R, Operand O, bool OnlyRead) {
  if (O.Kind == Operand::Function) {
    Routine &Callee = *R.Home->Functions[O.Index];
    if (&Callee != &R &&
        (Callee.Callers.empty() || Callee.Callers.back() != &R))
      Callee.Callers.push_back(&R);
    RegistersMemory |=
        Callee.Model && Callee.Model->Does == models::Effect::Register;
    if (Callee.Model && Callee.Model->Does == models::Effect::SetDevice)
      return Routine::UsesCuda | Routine::SetsDevice;
    if (Callee.Model && Callee.Model->IsCuda)
      return Callee.Name.starts_with("atomic") || Callee.Name.starts_with("__")
                 ? 0
                 : Routine::UsesCuda;
    if (Callee.Model &&
        Callee.Model->Allocator == models::Family::DeviceContainer)
      return Routine::UsesCuda;
    if (Callee.Model)
      return Callee.Model->Allocator != models::Family::None
                 ? Routine::WritesPointers
                 : 0;
    if (!Callee.F->has(Function::System))
      return Callee.hasBody() ? 0
                              : Routine::CallsUnseen | Routine::HiddenOnDevice;
    return Callee.Name.starts_with("cooperative_groups::")
               ? Routine::ReadsBlockIndex
               : 0;
  }
  // Whoever makes an object may be the cause of a call of any of its methods.
  if (O.Kind == Operand::Class)
    for (const ir::VirtualSlot &Slot :
         slice(R.unit().Slots, R.unit().Classes[O.Index].Slots))
      traitsOf(R, {Operand::Function, Slot.Function}, true);
  if (O.Kind != Operand::Global)
    return 0;
  const GlobalVariable &V = Globals[R.Home->Globals[O.Index]];
  uint16_t Traits = OnlyRead || V.G->Constant ? 0 : Routine::WritesGlobals;
  if (V.G->Kind == ir::Storage::Device || V.G->Kind == ir::Storage::Managed)
    Traits |= Routine::UsesCuda;
  if (V.G->Kind == ir::Storage::Managed ||
      (V.G->Kind == ir::Storage::Device && V.Slot != SlotId::None))
    Traits |= Routine::UsesSharedSymbols;
  return Traits;
}

void Image::profile(Routine &R) {
  if (!R.hasBody())
    return;
  const ir::Unit &U = R.unit();
  if (R.F->has(Function::HostPassOnly) || R.F->has(Function::Damaged))
    R.Own |= Routine::HiddenOnDevice;
  if (R.F->has(Function::Damaged))
    R.Own |= Routine::CallsUnseen;
  for (const ir::Instruction &I : R.code()) {
    R.Own |= traitsOf(R, I.A, I.Op == Opcode::Load) |
             traitsOf(R, I.B, I.Op == Opcode::Copy);
    if (I.Op == Opcode::Call || I.Op == Opcode::Launch) {
      const ir::Call &Call = U.Calls[I.Extra];
      for (const ir::Argument &A : slice(U.Arguments, Call.Arguments))
        R.Own |= traitsOf(R, A.Value, A.has(ir::Argument::ReadOnly)) |
                 traitsOf(R, A.Callable, true);
      if (I.A.Kind == Operand::Function &&
          R.Home->Functions[I.A.Index]->Name.ends_with("DeviceGetAttribute"))
        PageableAccess |= U.text(I.Where).contains_insensitive("pageable");
      if (I.A.Kind != Operand::Function || Call.Virtual != ir::StringId::None)
        R.Own |= Routine::CallsUnseen | Routine::HiddenOnDevice;
      R.Own |= I.Op == Opcode::Launch ? Routine::UsesCuda : 0;
      // Blocks can tell each other apart by the tickets that they draw.
      if (I.A.Kind == Operand::Function && (&I)[1].Op != Opcode::Statement &&
          R.Home->Functions[I.A.Index]->Name.starts_with("atomic"))
        R.Own |= Routine::ReadsBlockIndex;
    } else if (I.Op == Opcode::Field) {
      PageableAccess |=
          U[U[ir::FieldId(I.Extra)].Name] == "pageableMemoryAccess";
    } else if (I.Op == Opcode::Builtin) {
      auto Variable = ir::BuiltinVariable(I.Extra);
      R.Own |=
          Variable == ir::BuiltinVariable::ThreadIdx ? Routine::ReadsThreadIndex
          : Variable == ir::BuiltinVariable::BlockIdx ? Routine::ReadsBlockIndex
                                                      : 0;
    } else if (isLandmark(R, I)) {
      R.Own |= Routine::WritesPointers;
    }
  }
  R.Reach = R.Own;
  R.Visited.resize(R.code().size());
}

bool Image::isLandmark(const Routine &R, const ir::Instruction &I) const {
  if (I.Op == Opcode::Store || I.Op == Opcode::Copy)
    return I.Class == ir::Scalar::Pointer && I.A.Kind != Operand::Local;
  if (I.Op != Opcode::Call || I.A.Kind != Operand::Function)
    return I.Op == Opcode::Launch;
  const models::Model *M = R.Home->Functions[I.A.Index]->Model;
  return M && M->IsCuda && llvm::any_of(M->Positional, [](models::Parameter P) {
           return P.Is == models::Role::Dst || P.Is == models::Role::Src ||
                  P.Is == models::Role::Bytes || P.Is == models::Role::Free ||
                  P.Is == models::Role::Handle;
         });
}

} // namespace cudatidy::engine
