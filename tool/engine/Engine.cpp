// Chooses the roots: main, then every function with CUDA code that no run has
// reached. Those that read a global or a field without knowing what is in it
// are run again, once its space is known from all the stores to it.

#include "engine/Engine.h"
#include "engine/Census.h"
#include "engine/Interpreter.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy::engine {

using ir::Function;

/// Of a longer run, only the functions that read the slots are repeated.
constexpr uint64_t MaxRepeatedSteps = 50'000;
constexpr unsigned MaxRunsOfTemplate = 2;

namespace {

class Scheduler {
public:
  Scheduler(const ir::Program &Linked, const AnalysisOptions &Options,
            llvm::ArrayRef<Observer *> Checks)
      : Program(Linked, Options), Options(Options), Observers(Checks),
        Count(Result) {
    Observers.insert(Observers.begin(), &Count);
  }

  AnalysisResult run() {
    // Callers come first, so that their callees are seen with real arguments.
    for (int Rank = 0; Rank < 3; ++Rank)
      for (Routine &R : Program.Routines)
        if (Rank == (R.F->has(Function::Main) ? 0
                     : R.Callers.empty()      ? 1
                                              : 2) &&
            isRoot(R) &&
            R.reaches(Routine::UsesCuda |
                      (Rank == 0 ? Routine::CallsUnseen : 0)) &&
            needsRun(R, false))
          runFrom(R, false);
    Program.Slots.settle();
    for (Routine &R : Program.Routines)
      if (!Roots.contains(&R) && !R.F->has(Function::ForDevice) &&
          R.hasBody() && (!R.Entered || hasUnvisited(R, true)))
        complete(R);
    Program.Slots.settle();
    llvm::SetVector<Routine *> Again;
    // That memory is pageable matters only if it met CUDA.
    for (auto [Read, Exposed] : Consulted)
      if (Program.Slots.space(Read.second) >
          (Exposed ? Space::Unknown : Space::Pageable))
        Again.insert(Read.first);
    // What the first runs spent must not keep these out of the same callees.
    for (auto &Entry : Program.Spent)
      Entry.second = {.Instances = Entry.second.Instances};
    // A method for the host may be overridden wherever its field is on the
    // device.
    for (Routine *R : Again)
      if (R->reaches(Routine::IsReported) && isAffordable(*R) &&
          (!R->Overridden || R->reaches(Routine::UsesCuda)))
        runFrom(*R, true);

    Count.finish();
    llvm::append_range(Result.Findings, Reports.take());
    return std::move(Result);
  }

private:
  static bool isRoot(const Routine &R) {
    return R.hasBody() && R.Home->Owned && !R.F->has(Function::Kernel) &&
           !R.F->has(Function::DeviceOnly) && !R.F->has(Function::Synthetic);
  }

  bool hasUnvisited(const Routine &R, bool Stores) const {
    return llvm::any_of(llvm::enumerate(R.code()), [&](const auto &Entry) {
      bool IsCall = Entry.value().Op == ir::Opcode::Call ||
                    Entry.value().Op == ir::Opcode::Launch;
      return IsCall != Stores && !R.Visited[Entry.index()] &&
             Program.isLandmark(R, Entry.value());
    });
  }

  /// A few instances of a template stand for the rest, if they are costly.
  bool isAffordable(const Routine &R) const {
    return R.Spent->Runs < MaxRunsOfTemplate ||
           R.Spent->Steps < Program.allowance(R);
  }

  bool needsRun(const Routine &R, bool Stores) const {
    return (!R.Entered || hasUnvisited(R, Stores)) && isAffordable(R);
  }

  /// Runs a function that could misuse a slot, or contradict what is believed
  /// of one. If it is not this program's to run, the belief is given up.
  void complete(Routine &R) {
    bool Writes = (R.Own & Routine::WritesPointers) != 0;
    auto IsKnown = [&](SlotId Id) {
      return Program.Slots.leadsToCuda(Id) ||
             (Writes && Program.Slots.space(Id) != Space::Unknown &&
              Doubted.contains(Id));
    };
    for (const ir::Instruction &I : R.code()) {
      SlotId Named = I.A.Kind == ir::Operand::Global
                         ? Program.Globals[R.Home->Globals[I.A.Index]].Slot
                     : I.Op == ir::Opcode::Field
                         ? Program.slot(*R.Home, ir::FieldId(I.Extra))
                         : SlotId::None;
      if (!IsKnown(Named))
        continue;
      if (R.Home->Owned && needsRun(R, true))
        return runFrom(R, false);
      if (Writes && !R.Home->Owned)
        Program.Slots.noteStore(Named, Space::Unknown);
    }
  }

  void runFrom(Routine &Root, bool TrustSlots) {
    Interpreter Run(Program, Options, Reports, Observers, Result.Stats);
    Run.TrustSlots = TrustSlots;
    uint64_t Before = Result.Stats.Steps;
    ++Root.Spent->Runs;
    for (Observer *O : Observers)
      O->onRoot();
    if (!Run.runFrom(Root) && Root.place(Root.F->Where))
      Result.Findings.push_back({Root.place(Root.F->Where).location(),
                                 IncompleteAnalysis.str(),
                                 ("'" + Root.Name +
                                  "' has too many paths to be analysed to its "
                                  "end; split it into smaller functions")
                                     .str()});
    if (TrustSlots)
      return;
    Roots.insert(&Root);
    bool Cheap = Result.Stats.Steps - Before < MaxRepeatedSteps;
    for (auto [Asker, Slot] : Run.ConsultedSlots) {
      Doubted.insert(Slot);
      if (!Cheap && (!Asker->Home->Owned || Asker->F->has(Function::ForDevice)))
        continue;
      Consulted[{Cheap ? &Root : Asker, Slot}] |=
          Run.ExposedSlots.contains(Slot);
    }
  }

  Image Program;
  const AnalysisOptions &Options;
  llvm::SmallVector<Observer *> Observers;
  AnalysisResult Result;
  Census Count;
  Reporter Reports;
  llvm::DenseSet<Routine *> Roots;
  /// What to run again, if the space of the slot turns out to be known, and
  /// whether the slot's pointer met CUDA.
  llvm::MapVector<std::pair<Routine *, SlotId>, bool> Consulted;
  llvm::DenseSet<SlotId> Doubted;
};

} // namespace

AnalysisResult run(const ir::Program &Program, const AnalysisOptions &Options,
                   llvm::ArrayRef<Observer *> Observers) {
  return Scheduler(Program, Options, Observers).run();
}

} // namespace cudatidy::engine
