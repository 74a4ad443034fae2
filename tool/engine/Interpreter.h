// Runs a program from one root. All the states at a point run each instruction
// together, so that a fault can be judged against all of them. The members are
// spread over files by the instructions that they handle.

#ifndef CUDA_TIDY_ENGINE_INTERPRETER_H
#define CUDA_TIDY_ENGINE_INTERPRETER_H

#include "engine/Context.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace cudatidy::engine {

/// A call of a function that has no body, in one state.
struct LibraryCall {
  const Routine &Callee;
  const models::Model &Model;
  CallInfo Info;
  llvm::SmallVector<Use, 8> Arguments;
  llvm::SmallVector<models::Parameter, 8> Roles;
  Value ResultAddress;
  TypeRef Returned;
  bool IgnoresPitch = false;

  /// The argument that has a role; one that is not present if none has.
  Use operator[](models::Role Role) const;
  models::Side side(models::Role Role) const;
};

class Interpreter : public Context {
public:
  Interpreter(Image &Program, const AnalysisOptions &Options, Reporter &Reports,
              llvm::ArrayRef<Observer *> Observers, Statistics &Stats);

  /// Runs main between the initialisers and finalisers of the globals, or any
  /// other function with nothing known. False if it ran out of steps.
  bool runFrom(Routine &Root);

  /// Whether the spaces of slots are used, or only gathered.
  bool TrustSlots = false;
  /// The slots whose space was wanted, each with the function that wanted it.
  llvm::SetVector<std::pair<Routine *, SlotId>> ConsultedSlots;
  /// Those of them whose pointers were given to CUDA, or used on the device.
  llvm::DenseSet<SlotId> ExposedSlots;

private:
  using Instruction = ir::Instruction;
  struct Frame {
    Routine &R;
    const ir::Unit &U;
    uint32_t FirstRegister;
    llvm::SmallVector<ObjectId, 16> Locals;
    std::map<uint32_t, States> Waiting; ///< At each label ahead.
    States Returned;
  };
  /// Gives the value of a parameter in a state.
  using Binder = llvm::function_ref<Value(State &, unsigned)>;

  template <typename Action> void forEachState(States &All, Action Act) {
    Mem.beginInstruction();
    for (StateIndex = 0; StateIndex < All.size(); ++StateIndex) {
      Mem.beginState();
      Act(*(Current = &All[StateIndex]));
    }
    Reports.judge(All);
  }
  template <typename... Parameters, typename... Arguments>
  void notify(void (Observer::*Hook)(Context &, Parameters...),
              const Arguments &...Args) {
    for (Observer *O : Observers)
      (O->*Hook)(*this, Args...);
  }

  // Interpreter.cpp
  States run(Frame &F, States All, uint32_t Begin, uint32_t End);
  void branch(Frame &F, uint32_t At, States &All);
  void merge(States &All);
  /// Whether to keep one state, unroll no loop and enter only what is cheap.
  bool isHurried() const { return Stats.Steps > HurryFrom; }
  ObjectId local(Frame &F, uint32_t Index);
  Value global(uint32_t Index);
  Value value(Frame &F, State &S, ir::Operand O);

  // Instructions.cpp
  void step(Frame &F, State &S, const Instruction &I);
  void declare(Frame &F, State &S, const Instruction &I);
  Value load(Frame &F, State &S, const Instruction &I);
  void store(Frame &F, State &S, const Instruction &I);
  void noteStore(State &S, SlotId Into, Value V, unsigned Depth = 0);
  void storePointer(State &S, Value Address, Value V,
                    DroppedPointer::Causes Cause);
  Value index(Frame &F, State &S, const Instruction &I);
  Value retype(Frame &F, State &S, const Instruction &I);
  /// False if a check objected.
  bool touch(State &S, Value Address, bool Writes, int64_t Bytes,
             const Instruction &I);
  void access(State &S, const Access &A);
  void expose(ObjectId Id, unsigned Depth = 0);
  Value traced(Value V, Trace Step);

  // Arithmetic.cpp
  Num truth(Value V);
  Value binary(State &S, const Instruction &I, Value A, Value B);
  Value pointerArithmetic(State &S, ir::BinaryOp Op, Value A, Value B);
  Value comparePointers(State &S, ir::BinaryOp Op, Value A, Value B);
  const Trace *sizeHistory(const Instruction &I, Value A, Value B);
  Value convert(State &S, const Instruction &I, Value V);
  Value advance(Value Pointer, Num Bytes);

  // Loops.cpp
  struct Widened {
    Value Address;
    Cell Base;
    Num Growth; ///< The unknown that was added.
    Num Stride; ///< What one iteration added before.
  };
  void runLoop(Frame &F, uint32_t At, States &All);
  bool isPlain(Frame &F, uint32_t Begin, uint32_t End);
  void testLoop(Frame &F, const Instruction &I, States &All);
  States iterate(Frame &F, States All, uint32_t Begin, uint32_t End);
  std::vector<std::pair<Value, Cell>> changedCells(State &S, State &Before,
                                                   Time Since);
  void widenVariables(Frame &F, State &S, std::vector<Widened> &Done);
  void widenMemory(State &S, State &Before, std::vector<Widened> &Done);
  void conclude(State &S, State &Start, llvm::ArrayRef<Widened> Done);
  void mergeLineages(States &All, size_t Level);

  // Calls.cpp
  void call(Frame &F, uint32_t At, States &All);
  Routine *target(Frame &F, State &S, const Instruction &I);
  /// Takes the states out, by the function that each would call.
  llvm::SmallMapVector<Routine *, States, 1>
  groupByTarget(Frame &F, const Instruction &I, States &All);
  llvm::SmallVector<Use, 8> arguments(Frame &F, State &S, const Instruction &I);
  CallInfo describeCall(Frame &F, const Instruction &I, const Routine *Callee);
  bool isWorthEntering(Routine &R, State &S, llvm::ArrayRef<Use> Args);
  void enter(Routine &R, States &All, Binder Bind);
  Value callUnseen(State &S, const Routine *Callee, llvm::ArrayRef<Use> Args,
                   TypeRef Returned);
  void surrender(State &S, const Use &Arg, Forget How, Doubt Why);

  // Launches.cpp
  void launch(Frame &F, const Instruction &I, States &All);
  Use readParameter(State &S, Use Address, TypeRef T);
  Launch describeByTable(State &S, const CallInfo &Call, const Routine *Kernel,
                         llvm::ArrayRef<Use> Args, Value &Stream);
  Launch describeByConfiguration(State &S, const CallInfo &Call,
                                 const Routine *Kernel,
                                 llvm::ArrayRef<Use> Args, Value &Stream);
  void launchByFunction(Frame &F, const Instruction &I, States &All,
                        const Routine &Function);
  void launchFunctors(Frame &F, const Instruction &I, States &All,
                      const Routine &Algorithm);
  void runKernel(Routine *R, States &All,
                 llvm::function_ref<Launch(State &, Value &)> Describe);
  bool isHarmless(State &S, const Routine &R, const Launch &L);
  Value passToDevice(State &S, const Use &Arg, bool IsClosure);
  Value builtin(const Instruction &I);

  // Library.cpp
  LibraryCall bindLibraryCall(Frame &F, State &S, const Instruction &I,
                              const Routine &Callee);
  Value callLibrary(State &S, LibraryCall &C);
  Use totalBytes(State &S, const LibraryCall &C);
  std::optional<Value> applyEffect(State &S, LibraryCall &C);
  void useArgument(State &S, LibraryCall &C, const Use &Arg,
                   models::Parameter Role);
  models::Side sideOf(State &S, LibraryCall &C, const Use &Arg,
                      models::Role Role);
  void storeResult(State &S, LibraryCall &C, Value V, int64_t Offset = 0,
                   int64_t Size = 8);

  // Allocations.cpp
  Value allocate(State &S, LibraryCall &C);
  void release(State &S, LibraryCall &C);
  void collectLosses(States &All, bool ProgramEnds);

  // Transfers.cpp
  void transfer(State &S, LibraryCall &C);
  Transfer describe3D(State &S, LibraryCall &C);
  void move(State &S, const Transfer &T);
  Use field(State &S, const Use &Record, int64_t Offset, ir::Scalar Class,
            int64_t Size = 8);

  // Streams.cpp
  ObjectId streamOf(Value Handle) const;
  bool isCoveredBy(State &S, const PendingWork &Work, ObjectId Stream);
  void waitFor(State &S, ObjectId Stream);
  void synchronise(State &S, LibraryCall &C);
  void issue(State &S, PendingWork Work);

  llvm::ArrayRef<Observer *> Observers;
  Statistics &Stats;
  uint64_t FirstStep = 0, StepLimit = 0, HurryFrom = UINT64_MAX;

  size_t LaunchingStates = 0;
  bool Exhausted = false;
  /// Whether the run is only of use for what it stores in slots.
  bool Aside = false;
  llvm::DenseMap<uint32_t, ObjectId> GlobalObjects;
  std::array<std::array<Num, 3>, 4> Builtins;
  std::vector<PendingWork> KernelWork;
};

} // namespace cudatidy::engine

#endif
