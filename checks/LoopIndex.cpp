// A loop that allocates, copies or frees picks the wrong entry of its table.

#include "checks/Sizes.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::checks {
namespace {

class LoopIndex : public Check {
public:
  void onRoot() override { Visits.clear(); }

  void onAllocation(Context &C, const Allocation &A) override {
    const Trace *Entry = A.Out.open() ? indexing(C, A.Out.V) : nullptr;
    if (!Entry || checkEntry(C, A.Out, A.Out.V, *Entry, A.Bytes))
      return;
    const Object &Old = C.object(A.Replaced);
    bool Repeats = repeats(C, A.Out, A.Out.V, {});
    bool Overwrites =
        Old.Origin.Where == C.Mem.Here.Where &&
        !C.Mem.death(C.state(), A.Replaced.object()) &&
        !C.Mem.isHeld(C.state(), A.Replaced.object(), A.Out.V) &&
        Old.Kind == Object::Allocation &&
        !C.state().Objects.find(A.Replaced.object())->Escaped &&
        C.state().Objects.find(A.Replaced.object())->State == Life::Live;
    if (Repeats && Overwrites && C.DeviceWork == C.Loops.back().WorkBefore)
      reportFixed(C, A.Out, A.Out.V, *Entry, "allocates into");
  }

  void onRelease(Context &C, const Release &R) override {
    const Trace *Read = loading(C, R.Pointer);
    if (!Read || (!R.Call.IsCuda && C.space(R.Pointer.V) <= Space::Pageable) ||
        checkEntry(C, R.Pointer, Read->Subject, *Read->Subject.History, {}))
      return;
    const Death *Earlier = C.Mem.death(C.state(), R.Pointer.V.object());
    if (repeats(C, R.Pointer, Read->Subject, {}) && Earlier &&
        Earlier->At.Where == C.Mem.Here.Where)
      reportFixed(C, R.Pointer, Read->Subject, *Read->Subject.History, "frees");
  }

  void onTransfer(Context &C, const Transfer &T) override {
    if (!T.Call.IsCuda || C.Loops.empty())
      return;
    Visit &Own = Visits[T.Call.Whole.key()];
    ++Transfers;
    bool Alone = std::exchange(Own.Transfers, Transfers) + 1 == Transfers &&
                 C.DeviceWork == C.Loops.back().WorkBefore;
    for (const Use *Operand : {&T.Dst, &T.Src}) {
      const Use &Other = Operand == &T.Dst ? T.Src : T.Dst;
      const Trace *Read = loading(C, *Operand);
      if (Read && checkEntry(C, *Operand, Read->Subject, *Read->Subject.History,
                             T.Bytes))
        continue;
      const Trace *Twin = loading(C, Other);
      bool Downloads =
          Operand == &T.Src && Twin && C.space(Other.V) <= Space::Pinned;
      // Every entry of one table may be copied to every other.
      bool Pairs = Read && Twin && Read->Subject.Id == Twin->Subject.Id;
      if (Read && !Pairs && C.space(Operand->V) == Space::Device &&
          Other.V.points() && (Operand == &T.Dst || Downloads) &&
          repeats(C, *Operand, Read->Subject, Other.V) && Alone)
        reportFixed(C, *Operand, Read->Subject, *Read->Subject.History,
                    Operand == &T.Dst ? "copies to" : "copies from");
      else if (const Trace *Part =
                   Operand->open() ? indexing(C, Operand->V) : nullptr)
        checkPart(C, T, *Operand, *Part);
    }
  }

private:
  /// What an operand was in the iteration before.
  struct Visit {
    Time Loop = 0;
    unsigned Iteration = 0;
    Value Address, Partner;
    uint64_t Transfers = 0;
    Num Length = Num::Unknown; ///< If the index was equal to it.
  };
  llvm::DenseMap<std::pair<const ir::Unit *, uint32_t>, Visit> Visits;
  uint64_t Transfers = 1;

  static bool isFirstIteration(Context &C) {
    return C.Loops.back().Phase == ActiveLoop::Concrete &&
           C.Loops.back().Iterations == 0;
  }

  /// The subscript, in the innermost loop, that gave an address.
  static const Trace *indexing(Context &C, Value Address) {
    const Trace *Step =
        findTrace(Address.History, {Trace::Indexed, Trace::Loaded});
    return Step && Step->Kind == Trace::Indexed && !C.Loops.empty() &&
                   Step->Birth >= C.Loops.back().Began &&
                   C.Loops.back().At.Where
               ? Step
               : nullptr;
  }

  static const Trace *loading(Context &C, const Use &Pointer) {
    const Trace *Step = Pointer.open()
                            ? findTrace(Pointer.V.History, {Trace::Loaded})
                            : nullptr;
    return Step && indexing(C, Step->Subject) ? Step : nullptr;
  }

  /// Whether the address is what it was one iteration ago, while its partner in
  /// a copy is not.
  bool repeats(Context &C, const Use &Operand, Value Address, Value Partner) {
    const ActiveLoop &L = C.Loops.back();
    Visit &Last = Visits[Operand.Where.key()];
    bool Same = Last.Loop == L.Began && Last.Iteration != L.Iterations &&
                Address.points() && Address.Number != Num::Unknown &&
                Last.Address.same(Address) &&
                (!Partner.points() || !Last.Partner.same(Partner));
    Last = {L.Began, L.Iterations, Address, Partner, Last.Transfers};
    return Same && L.Variable != ObjectId::None;
  }

  static bool mentionsCounter(Context &C, StringRef Text) {
    return !Text.contains('(') && !Text.contains('[') &&
           llvm::any_of(C.Loops, [&](const ActiveLoop &L) {
             StringRef Name = C.Mem[L.Variable].Name;
             auto InName = [](char Letter) {
               return llvm::isAlnum(Letter) || Letter == '_';
             };
             for (StringRef Rest = Text; !Name.empty() && !Rest.empty();
                  Rest = Rest.drop_while(InName).drop_until(InName))
               if (Rest.take_while(InName) == Name)
                 return true;
             return false;
           });
  }

  /// An operand that is a row of an array, or an offset into one.
  void checkPart(Context &C, const Transfer &T, const Use &Operand,
                 const Trace &Part) {
    TypeRef Element = pointeeOf(C, Operand);
    if (Element && Element.size() > 0 && Part.Size > Element.size() &&
        checkLength(C, Operand, Operand.V, Part, T.Bytes))
      return;
    if (!T.Dst.Claimed && !T.Src.Claimed &&
        Measure(Part.Operand).isPlainCount() && !isFirstIteration(C))
      checkBounds(C, Operand, Operand.V, Part);
  }

  bool checkEntry(Context &C, const Use &Operand, Value Address,
                  const Trace &Entry, const Use &Bytes) {
    return checkLength(C, Operand, Address, Entry, Bytes) ||
           checkBounds(C, Operand, Address, Entry);
  }

  /// Checks for an index that is the row's length.
  bool checkLength(Context &C, const Use &Operand, Value Address,
                   const Trace &Entry, const Use &Bytes) {
    StringRef Index = Entry.At.Where.text();
    const Trace *Unit = Measure(Bytes.V).onlySizeOf();
    if (Unit && !Index.empty() && !mentionsCounter(C, Index) &&
        C.Loops.back().Variable != ObjectId::None) {
      Num Length = C.N.divide(Bytes.V.number(), C.N.constant(Unit->Type.size()))
                       .value_or(Num::Unknown);
      const Trace *Product = findTrace(Bytes.V.History, {Trace::Scaled});
      bool Spelled =
          Product && !llvm::isDigit(Index[0]) && hasFactor(*Product, Index);
      Num Counter =
          C.Mem
              .load(C.state(), Value::pointer(C.Loops.back().Variable),
                    ir::Scalar::Integer,
                    C.Mem[C.Loops.back().Variable].Type.size())
              .number();
      bool Equal = Length == Entry.Operand.number() && Length != Num::Unknown;
      // Constants that agree once may do so by chance.
      Num Before = std::exchange(Visits[Entry.At.Where.key()].Length,
                                 Equal ? Length : Num::Unknown);
      bool Again =
          Before != Num::Unknown && Before != Length && !isFirstIteration(C);
      if (Entry.Operand.number() != Counter &&
          (Spelled || (Equal && (Again || !C.N.value(Length))))) {
        offerCounter(C,
                     report(C, Operand, Address, Entry,
                            "the table is indexed by " + quote(Index) +
                                ", which is the length of the row"),
                     Entry);
        return true;
      }
    }
    return false;
  }

  bool checkBounds(Context &C, const Use &Operand, Value Address,
                   const Trace &Entry) {
    Num Last = inLastIteration(C, Address.Number);
    // A last field of one element stands for as many as were allocated.
    bool LeavesField =
        Entry.Type.is(ir::Type::Array) && Entry.Type.size() > Entry.Size &&
        C.range(
             inLastIteration(C, C.N.scale(Entry.Operand.number(), Entry.Size)))
                .Lo >= Entry.Type.size();
    if (!Address.points() ||
        (!LeavesField && !exceeds(C, C.N.add(Last, Num::One), C.size(Address))))
      return false;
    bool Varies = !isFirstIteration(C);
    Draft &D = report(
        C, Operand, Address, Entry,
        quote(Entry.At.Where.text(), "the index") + (Varies ? " runs" : " is") +
            " past the end of " +
            quote(LeavesField ? "" : C.object(Address).Name, "the table"));
    const Trace *Unit = unitOf(C.object(Address));
    bool TooSmall = Unit && Unit->Type.size() < Entry.Size;
    if (TooSmall)
      D.note(Unit->At.Where, "the table is sized for entries of " +
                                 Twine(Unit->Type.size()) +
                                 " bytes, but each has " + Twine(Entry.Size));
    else if (Varies)
      D.note(C.Loops.back().At.Where, "this loop goes on too long");
    else if (!mentionsCounter(C, Entry.At.Where.text()) &&
             Address.Number == C.size(Address))
      offerCounter(C, D, Entry);
    // A table that is too small is one fault, however often it is used.
    if (TooSmall && Unit->At.Where) {
      D.Cause = Unit->At.Where.location();
      D.Again = "this is past its end too";
    }
    return true;
  }

  void reportFixed(Context &C, const Use &Operand, Value Address,
                   const Trace &Entry, StringRef Verb) {
    offerCounter(C,
                 report(C, Operand, Address, Entry,
                        "every iteration " + Verb + " the same entry, since " +
                            quote(Entry.At.Where.text()) +
                            " does not change in the loop"),
                 Entry);
  }

  static void offerCounter(Context &C, Draft &D, const Trace &Entry) {
    const ActiveLoop &L = C.Loops.back();
    StringRef Name = C.Mem[L.Variable].Name;
    if (Name.empty() || L.At.Stack != Entry.At.Stack)
      return;
    D.note(L.At.Where, "the loop counts with " + quote(Name));
    D.fix("index by " + quote(Name), Entry.At.Where, Name,
          llvm::count_if(C.Loops, [&](const ActiveLoop &Open) {
            return Open.At.Stack == L.At.Stack;
          }) == 1);
  }

  Draft &report(Context &C, const Use &Operand, Value Address,
                const Trace &Entry, const Twine &Message) {
    Operand.Claimed = true;
    Draft &D = C.report(*this, Entry.At.Where, Message);
    if (Entry.At.Where.location().Line !=
        C.Mem.Here.Where.orElse(Entry.At.Where).location().Line)
      D.note(Operand.Where, "the entry is used here");
    noteCalls(D, C.Mem.Here.Stack);
    if (!C.object(Address).isVariable())
      noteOrigin(C, D, Address);
    C.distrust(Address);
    return D;
  }
};

} // namespace

std::unique_ptr<Check> loopIndex() { return std::make_unique<LoopIndex>(); }

} // namespace cudatidy::checks
