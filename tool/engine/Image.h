// A program with its references resolved, and what can be told about each of
// its functions without running it. This outlives the runs from each root.

#ifndef CUDA_TIDY_ENGINE_IMAGE_H
#define CUDA_TIDY_ENGINE_IMAGE_H

#include "engine/Analysis.h"
#include "engine/Slots.h"
#include "ir/Link.h"
#include "llvm/ADT/BitVector.h"
#include <deque>

namespace cudatidy::engine {

struct Module;

/// What the runs so far have spent on a function, or on all that one template
/// gives.
struct Spending {
  uint64_t Steps = 0;
  unsigned Entries = 0, Runs = 0, Instances = 0;
  llvm::SmallVector<uint64_t, 0> Situations;
};

struct Routine {
  enum Trait : uint16_t {
    UsesCuda = 1,
    CallsUnseen = 2, ///< Through a pointer, or a function with no body.
    WritesPointers = 4,
    WritesGlobals = 8,
    ReadsThreadIndex = 16,
    ReadsBlockIndex = 32,
    UsesSharedSymbols = 64, ///< That hold pointers, or that are managed.
    HiddenOnDevice = 128,   ///< The device may run code that was not seen.
    SetsDevice = 256,
    IsReported = 512, ///< It is not just context for the code that is.
  };
  Module *Home;
  const ir::Function *F;
  uint32_t Id;
  llvm::StringRef Name;
  const models::Model *Model = nullptr;
  uint16_t Own = 0;   ///< The traits of its own code.
  uint16_t Reach = 0; ///< With those of all that it calls.
  llvm::SmallVector<Routine *, 2> Callers;
  bool Overridden = false; ///< Whether classes differ in what fills its slot.
  SlotId Returns = SlotId::None; ///< If it may return CUDA's memory.

  // What the runs so far have done with it.
  Spending *Spent = nullptr;
  bool Entered = false, Active = false;
  llvm::BitVector Visited;

  bool hasBody() const { return F->has(ir::Function::Defined) && !Model; }
  bool reaches(unsigned Traits) const { return (Reach & Traits) != 0; }
  /// Whether it is a local whose value is never read, nor its address kept.
  bool isOnlyWritten(ir::Operand Local) const;
  /// Whether a branch has two arms, of which just one leads to CUDA.
  bool dispatchesAt(uint32_t Branch) const;
  const ir::Unit &unit() const;
  Place place(ir::SpanId Span) const { return {&unit(), Span}; }
  llvm::ArrayRef<ir::Instruction> code() const {
    return slice(unit().Code, F->Code);
  }
  llvm::ArrayRef<ir::Variable> locals() const {
    return slice(unit().Locals, F->Locals);
  }
  llvm::ArrayRef<ir::Variable> parameters() const {
    return locals().take_front(F->Parameters);
  }
};

struct GlobalVariable {
  const ir::Unit *U;
  const ir::Global *G;
  SlotId Slot;
};

/// A unit, with what each of its names stands for in the program.
struct Module {
  const ir::Unit *U;
  bool Owned, IsContext;
  uint32_t FirstClass;
  std::vector<Routine *> Functions;
  std::vector<uint32_t> Globals;
  std::vector<SlotId> Fields;
};

inline const ir::Unit &Routine::unit() const { return *Home->U; }

class Image {
public:
  Image(const ir::Program &Program, const AnalysisOptions &Options);

  std::deque<Module> Modules;
  std::deque<Routine> Routines;
  std::vector<GlobalVariable> Globals;
  SlotTable Slots;
  std::map<std::tuple<llvm::StringRef, uint32_t, uint32_t>, Spending> Spent;
  /// The steps that a function which leads to CUDA may take in all. The more of
  /// them there are, the fewer.
  uint64_t allowance(const Routine &R) const;
  /// Whether steps are short, and it leads to nothing that is reported.
  bool isAside(const Routine &R) const;
  /// Whether kernels may reach pageable memory: the user says so, or the
  /// program asks the device whether they can.
  bool PageableAccess;
  bool RegistersMemory = false; ///< With cudaHostRegister, anywhere.

  SlotId slot(Module &M, ir::FieldId Field);
  /// The class with a number, and its module.
  std::pair<Module *, const ir::Class *> virtualTable(uint32_t Number);
  /// Whether the instruction calls CUDA, launches, or stores a pointer.
  bool isLandmark(const Routine &R, const ir::Instruction &I) const;

private:
  void resolveFunctions();
  void resolveGlobals();
  void findOverridden();
  void shareOutSteps();
  uint16_t traitsOf(Routine &R, ir::Operand O, bool OnlyRead);
  void profile(Routine &R);

  models::Table UserModels;
  uint64_t Allowance = 0;
};

} // namespace cudatidy::engine

#endif
