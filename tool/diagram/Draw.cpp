// A program with findings is run a second time, watched by a recorder. Clean
// programs thus pay nothing, and the recorder cannot change what is found.

#include "diagram/Draw.h"
#include "diagram/Scene.h"

namespace cudatidy::diagram {
namespace {

/// A longer run forgets its oldest steps.
constexpr size_t MaxHistory = 8192;
/// Each picture searches the heap, which must not use up a program's time.
constexpr size_t MaxPictures = 500;

/// By check and place.
using Pictures =
    std::map<std::pair<std::string, Location>, std::optional<Diagram>>;

class Recorder : public Observer {
public:
  explicit Recorder(Pictures &Wanted) : Wanted(Wanted) {}

  /// Set once every picture is drawn, when the rest of the run is of no use.
  std::atomic<bool> Finished = false;

  void onRoot() override {
    History.clear();
    Forgotten = 0;
    Stores.clear();

    Previous = {};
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
  void onHostCode(Context &C, Value Code) override {
    expect(C, [&C, Code] { return describeIndirectCall(C, Code); });
  }

  /// Events come before their effects, which are there when the statement ends.
  void onStatement(Context &C) override {
    const State &S = C.state();
    noticeStores(C);
    if (const Step *Last = step(S.Trail);
        S.Reset && (!Last || Last->What.After.Reset != S.Reset))
      append(C, {"reset", visiblePlace(S.Reset->At)});
    for (Step *Open = step(S.Trail); Open && !Open->Ended;
         Open = step(Open->Earlier)) {
      Open->What.takeMemory(C);
      Open->Ended = true;
    }
  }

private:
  /// The steps of all paths form a tree, and State::Trail is a state's leaf.
  struct Step {
    Moment What;
    uint32_t Earlier;
    bool Ended = false;
  };

  Step *step(uint32_t Trail) {
    return Trail > Forgotten ? &History[Trail - Forgotten - 1] : nullptr;
  }

  void append(Context &C, Moment What) {
    History.push_back({std::move(What), C.state().Trail});
    C.state().Trail = Forgotten + History.size();
    for (; History.size() > MaxHistory; ++Forgotten)
      History.pop_front();
  }

  /// Makes ready for a check to report the event that is being announced.
  void expect(Context &C, std::function<Moment()> Describe) {
    Announced = std::move(Describe);
    Run = &C;
    if (C.Reports.OnDraft)
      return;
    C.Reports.OnDraft = [this](Draft &D) { Drafted[&D] = draw(D.Text); };
    C.Reports.OnAccept = [this](Draft &D) {
      if (!Drafted[&D])
        return;
      Wanted[{D.Text.Check, D.Text.Where}] = std::move(Drafted[&D]);
      Finished = ++Drawn == Wanted.size();
    };
  }

  template <typename Event> void watch(Context &C, const Event &E) {
    expect(C, [&] { return describe(C, E); });
  }

  template <typename Event> void record(Context &C, const Event &E) {
    watch(C, E);
    append(C, describe(C, E));
  }

  void noticeStores(Context &C) {
    const Heap &Now = C.state().Objects;
    Now.compare(Previous, [&](ObjectId Id) {
      if (const Contents *In = Now.find(Id))
        for (const Cell &Stored : In->Cells)
          noticeStore(C, Id, Stored);
    });
    Previous = Now;
  }

  void noticeStore(Context &C, ObjectId Holder, const Cell &Stored) {
    const Trace *How = Stored.V.History;
    if (!Stored.V.points() || !How || How->Kind != Trace::Assigned ||
        !Stores.insert(How).second)
      return;
    // Storing the result is part of an allocation.
    if (const Step *Last = step(C.state().Trail);
        Last && !Last->Ended && Last->What.Kind == "allocate" &&
        Last->What.Operands[0].V.same(Stored.V))
      return;
    Value Slot = Value::pointer(Holder);
    Slot.Number = Stored.Begin;
    append(C, {"store",
               How->At.Where,
               {{"slot", Slot, label(How->At.Where.text())},
                {"target", Stored.V}}});
  }

  std::optional<Diagram> draw(const Finding &F) {
    auto Entry = Wanted.find({F.Check, F.Where});
    if (Entry == Wanted.end() || Entry->second)
      return std::nullopt;
    Moment Fault = Announced();
    const Step *Last = step(Run->state().Trail);
    // A fault in an operand of a copy is shown as part of the whole copy.
    if (Fault.Kind == "access" && Last && !Last->Ended &&
        Last->What.Kind == "copy" && Last->What.Where == Fault.Where &&
        Fault.Operands.back().Stated == models::Side::Either) {
      Value Culprit = Fault.Operands.back().V;
      Fault = Last->What;
      for (Operand &O : Fault.Operands)
        O.Faulty = O.V.same(Culprit);
    }
    Fault.blame(F.Where);
    describeLoops(*Run, Fault);
    Fault.takeMemory(*Run);
    std::vector<const Moment *> Path;
    for (; Last; Last = step(Last->Earlier))
      if (Last->Ended)
        Path.push_back(&Last->What);
    std::ranges::reverse(Path);
    return serialise(Scene(Run->Mem, std::move(Path), Fault));
  }

  Pictures &Wanted;
  size_t Drawn = 0;
  Context *Run = nullptr;
  std::function<Moment()> Announced;
  std::map<const Draft *, std::optional<Diagram>> Drafted;

  std::deque<Step> History;
  uint32_t Forgotten = 0;
  llvm::DenseSet<const Trace *> Stores; ///< Those that have been noticed.
  Heap Previous;
};

} // namespace
} // namespace cudatidy::diagram

namespace cudatidy {

AnalysisResult analyseAndDraw(const ir::Program &Program,
                              AnalysisOptions Options) {
  AnalysisResult Result = analyse(Program, Options);
  diagram::Pictures Wanted;
  for (const Finding &F : Result.Findings)
    // These two checks are not about memory.
    if (Wanted.size() < diagram::MaxPictures && F.Check != IncompleteAnalysis &&
        F.Check != "cuda-unchecked-error")
      Wanted[{F.Check, F.Where}];
  if (Wanted.empty() || (Options.Cancelled && *Options.Cancelled))
    return Result;
  Options.AnnounceStatements = true;
  diagram::Recorder Witness(Wanted);
  Options.Cancelled = &Witness.Finished;
  analyse(Program, Options, &Witness);
  for (Finding &F : Result.Findings)
    F.Picture = std::move(Wanted[{F.Check, F.Where}]);
  return Result;
}

} // namespace cudatidy
