// A program with findings is run a second time, watched by a recorder. Clean
// programs thus pay nothing, and the recorder cannot change what is found.

#include "diagram/Draw.h"
#include "diagram/Scene.h"

namespace cudatidy::diagram {
namespace {

/// A longer run forgets its oldest steps.
constexpr size_t MaxHistory = 8192;

/// By check and place.
using Pictures =
    std::map<std::pair<std::string, Location>, std::optional<Diagram>>;

class Recorder : public Observer {
public:
  explicit Recorder(Pictures &Wanted) : Wanted(Wanted) {}

  void onRoot() override {
    History.clear();
    Unfinished.clear();
    Stores.clear();
    Previous = {};
    LastReset = nullptr;
  }
  void onAccess(Context &C, const Access &A) override { watch(C, A); }
  void onIndex(Context &C, const Indexing &I) override { watch(C, I); }
  void onLoss(Context &C, const DroppedPointer &D) override { watch(C, D); }
  void onTransfer(Context &C, const Transfer &T) override { record(C, T); }
  void onAllocation(Context &C, const Allocation &A) override { record(C, A); }
  void onRelease(Context &C, const Release &R) override { record(C, R); }
  void onLaunch(Context &C, const Launch &L) override { record(C, L); }
  void onSymbol(Context &C, const CallInfo &Call, const Use &Symbol) override {
    expect(C, [&] { return describeSymbol(C, Call, Symbol); });
  }
  void onHostTable(Context &C, Value Table) override {
    expect(C, [&C, Table] { return describeVirtualCall(C, Table); });
  }

  /// Events come before their effects, which are there when the statement ends.
  void onStatement(Context &C) override {
    const State &S = C.state();
    noticeStores(C);
    if (S.Reset && std::exchange(LastReset, S.Reset) != S.Reset)
      Unfinished.push_back({"reset", visiblePlace(S.Reset->At)});
    llvm::erase_if(Unfinished, [&](Moment &M) {
      if (M.contradicts(S))
        return M.When + MaxHistory < C.Mem.now();
      M.takeMemory(C);
      History.push_back(std::move(M));
      return true;
    });
    while (History.size() > MaxHistory)
      History.pop_front();
  }

private:
  /// Makes ready for a check to report the event that is being announced.
  void expect(Context &C, std::function<Moment()> Describe) {
    Announced = std::move(Describe);
    Run = &C;
    if (C.Reports.OnDraft)
      return;
    C.Reports.OnDraft = [this](Draft &D) { Drafted[&D] = draw(D.Text); };
    C.Reports.OnAccept = [this](Draft &D) {
      if (Drafted[&D])
        Wanted[{D.Text.Check, D.Text.Where}] = std::move(Drafted[&D]);
    };
  }

  template <typename Event> void watch(Context &C, const Event &E) {
    expect(C, [&] { return describe(C, E); });
  }

  template <typename Event> void record(Context &C, const Event &E) {
    watch(C, E);
    Unfinished.emplace_back(describe(C, E)).takeMemory(C);
  }

  void noticeStores(Context &C) {
    const Heap &Now = C.state().Objects;
    Now.compare(Previous, [&](ObjectId Id) {
      if (const Contents *In = Now.find(Id))
        for (const Cell &Stored : In->Cells)
          noticeStore(Id, Stored);
    });
    Previous = Now;
  }

  void noticeStore(ObjectId Holder, const Cell &Stored) {
    const Trace *How = Stored.V.History;
    if (!Stored.V.points() || !How || How->Kind != Trace::Assigned ||
        !Stores.insert(How).second ||
        llvm::any_of(Unfinished, [&](const Moment &M) {
          return M.Kind == "allocate" && M.Operands[0].V.same(Stored.V);
        }))
      return;
    Value Slot = Value::pointer(Holder);
    Slot.Number = Stored.Begin;
    Unfinished.push_back(
        {"store",
         How->At.Where,
         {{"slot", Slot, label(How->At.Where.text())}, {"target", Stored.V}}});
  }

  std::optional<Diagram> draw(const Finding &F) {
    auto Entry = Wanted.find({F.Check, F.Where});
    if (Entry == Wanted.end() || Entry->second)
      return std::nullopt;
    Moment Fault = Announced();
    // A fault in an operand of a copy is shown as part of the whole copy.
    if (Fault.Kind == "access" && !Run->Mem.OnDevice && !Unfinished.empty() &&
        Unfinished.back().Where == Fault.Where &&
        Unfinished.back().Kind == "copy" &&
        Fault.Operands.back().Stated == models::Side::Either) {
      Value Culprit = Fault.Operands.back().V;
      Fault = Unfinished.back();
      for (Operand &O : Fault.Operands)
        O.Faulty = O.V.same(Culprit);
    }
    describeLoops(*Run, Fault);
    Fault.takeMemory(*Run);
    Scene Picture(Run->Mem, History, Fault);
    return serialise(Picture);
  }

  Pictures &Wanted;
  Context *Run = nullptr;
  std::function<Moment()> Announced;
  std::map<const Draft *, std::optional<Diagram>> Drafted;

  std::deque<Moment> History;
  std::vector<Moment> Unfinished;
  llvm::DenseSet<const Trace *> Stores; ///< Those that have been noticed.
  Heap Previous;
  const Death *LastReset = nullptr;
};

} // namespace
} // namespace cudatidy::diagram

namespace cudatidy {

AnalysisResult analyseAndDraw(const ir::Program &Program,
                              AnalysisOptions Options) {
  AnalysisResult Result = analyse(Program, Options);
  diagram::Pictures Wanted;
  for (const Finding &F : Result.Findings)
    // These two are not about memory.
    if (F.Check != IncompleteAnalysis && F.Check != "cuda-unchecked-error")
      Wanted[{F.Check, F.Where}];
  if (Wanted.empty())
    return Result;
  Options.AnnounceStatements = true;
  diagram::Recorder Witness(Wanted);
  analyse(Program, Options, &Witness);
  for (Finding &F : Result.Findings)
    F.Picture = std::move(Wanted[{F.Check, F.Where}]);
  return Result;
}

} // namespace cudatidy
