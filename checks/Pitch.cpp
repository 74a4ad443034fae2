// Two-dimensional memory is taken for something else, or described in the wrong
// units.

#include "checks/Sizes.h"

namespace cudatidy::checks {
namespace {

class Pitch : public Check {
public:
  void onTransfer(Context &C, const Transfer &T) override {
    if (!T.Call.IsCuda || T.Dst.Claimed || T.Src.Claimed ||
        checkTable(C, T, T.Src, T.Dst) || checkTable(C, T, T.Dst, T.Src))
      return;
    for (auto [Operand, Step] :
         {std::pair(&T.Dst, &T.DstPitch), std::pair(&T.Src, &T.SrcPitch)})
      if (Operand->V.points() && !T.Bytes.Claimed) {
        if (T.is2D())
          checkRows(C, T, *Operand, *Step);
        else if (!T.Call.Name.starts_with("cublas"))
          checkContiguous(C, T, *Operand);
      }
  }

  void onIndex(Context &C, const Indexing &I) override {
    const Trace *Step = Measure(I.Index).Pitch;
    if (!Step || I.ElementSize == 1 || C.object(I.Base).Pitch == Num::Unknown)
      return;
    Draft &D =
        C.report(*this, I.Where,
                 "the pitch in " + quote(I.Where.text(), "this index") +
                     " is in bytes, but the pointer counts in elements of " +
                     Twine(I.ElementSize) + " bytes",
                 Evidence::Spelling);
    noteCalls(D, C.Mem.Here.Stack);
    noteOrigin(C, D, I.Base);
  }

  /// Rows that are taken to follow each other with no gap.
  void onAccess(Context &C, const Access &A) override {
    const Object &O = C.object(A.Pointer.V);
    const Trace *Given = C.Mem.OnDevice ? arrival(A.Pointer.V) : nullptr;
    Num Offset = A.Pointer.V.Number;
    if (!Given || O.Pitch == Num::Unknown || Offset == Num::Unknown ||
        (C.N.taints(Offset) & Symbol::Pitch) != 0 || !hasGaps(C, A.Pointer.V))
      return;
    bool StepsByWidth =
        llvm::any_of(C.N.expand(Offset).Terms, [&](Numbers::Term T) {
          std::optional<Num> Row =
              C.N.divide(C.N.scale(T.Product, T.Coefficient), O.Width);
          return Row && C.N.asSymbol(*Row) &&
                 (C.N.taints(*Row) & ~Symbol::Joined) != 0 &&
                 C.range(*Row).Hi > 0;
        });
    std::optional<int64_t> Width = C.constant(O.Width);
    int64_t Furthest = C.range(Offset).Hi;
    std::optional<Num> Rows = C.N.divide(C.size(A.Pointer.V), O.Pitch);
    if (!StepsByWidth &&
        !(Width && Rows && Furthest < Range::Infinity &&
          C.N.add(C.N.constant(Furthest), A.Bytes) == C.N.scale(*Rows, *Width)))
      return;
    A.Pointer.Claimed = true;
    Draft &D = C.report(*this, Given->At.Where,
                        "kernel " + quote(C.Kernel->Kernel->Name) +
                            " steps through the rows of " +
                            quote(Given->Detail.text()) +
                            " by their width, not by their pitch");
    noteCalls(D, Given->At.Stack);
    noteOrigin(C, D, A.Pointer.V);
    noteKernelUse(C, D, A);
  }

private:
  static Num rowsOf(Context &C, const Transfer &T) {
    return T.is2D() ? C.N.mul(T.Height.V.number(), T.Depth) : Num::One;
  }

  /// Rows as wide as a multiple of every known alignment get no padding.
  static bool hasGaps(Context &C, Value Pointer) {
    const Object &O = C.object(Pointer);
    return C.size(Pointer) != O.Pitch &&
           !C.N.divide(O.Width, C.N.constant(512));
  }

  Draft &report(Context &C, const Transfer &T, const Use &Culprit,
                const Use &Operand, const Twine &Message) {
    T.Bytes.Claimed = true;
    Draft &D = C.report(*this, Culprit.Where, Message);
    if (onOtherLines(Culprit.Where, T.Call.Whole))
      D.note(T.Call.Whole, "the copy is made here");
    noteCalls(D, C.Mem.Here.Stack);
    noteOrigin(C, D, Operand.V);
    return D;
  }

  /// A table of pointers to rows, copied as if it were the rows.
  bool checkTable(Context &C, const Transfer &T, const Use &Table,
                  const Use &Flat) {
    TypeRef Entry = pointeeOf(C, Table), Element = pointeeOf(C, Flat);
    const Trace *Unit = Measure(T.Bytes.V).onlySizeOf();
    if (!Entry.is(ir::Type::Pointer) && !Entry.is(ir::Type::Container))
      return false;
    TypeRef Cell = Entry.element().innermost();
    bool OfCells = Unit && Unit->Type.innermost().name() == Cell.name() &&
                   !Cell->HoldsPointers;
    bool ToCells = Element && Element.name() == Cell.name() &&
                   !Cell->HoldsPointers && !Cell.is(ir::Type::Void);
    bool Overruns =
        exceeds(C, C.N.mul(T.Bytes.V.number(), rowsOf(C, T)), C.size(Table.V));
    if (!(ToCells && (OfCells || (T.is2D() && !Unit))) &&
        !(OfCells && Overruns && Table.V.points() &&
          C.Mem.holdsPointers(C.state(), Table.V.object()) &&
          C.space(C.pointerAt(Table.V)) == C.space(Table.V)))
      return false;
    report(
        C, T, Table, Table,
        quote(Table.text()) + " is a table of " +
            (Entry.is(ir::Type::Pointer) ? "pointers to rows" : "containers") +
            ", but " + T.Call.Name + " takes it for the elements themselves");
    return true;
  }

  void checkContiguous(Context &C, const Transfer &T, const Use &Operand) {
    const Object &O = C.object(Operand.V);
    Num Bytes = T.Bytes.V.number();
    if (O.Pitch == Num::Unknown || !hasGaps(C, Operand.V) ||
        (C.N.taints(C.N.add(Bytes, Operand.V.Number)) & Symbol::Pitch) != 0)
      return;
    std::optional<Num> Rows = C.N.divide(C.size(Operand.V), O.Pitch);
    Num End = C.N.add(Operand.V.Number, Bytes);
    if (exceeds(C, inLastIteration(C, End), O.Width) ||
        (Rows && End == C.N.mul(O.Width, *Rows)))
      report(C, T, Operand, Operand,
             T.Call.Name + " takes the rows of " + quote(Operand.text()) +
                 " to be contiguous, but they are a pitch apart")
          .note(Operand.Where,
                "use " + T.Call.Name.take_front(10) + "2D, with the pitch");
  }

  void checkRows(Context &C, const Transfer &T, const Use &Operand,
                 const Use &Step) {
    const Object &O = C.object(Operand.V);
    Num Given = Step.V.number(), Width = T.Bytes.V.number();
    if (Given == Num::Unknown || T.Height.V.number() == Num::One)
      return;
    std::string Name = quote(Operand.text(), "the memory"),
                Stated = quote(Step.text(), "the value");
    const Trace *Source = Measure(Step.V).Pitch;
    TypeRef Element = pointeeOf(C, Operand);
    int64_t Unit = Element.isTyped() ? Element.size() : 1;
    bool Pitched = O.Pitch != Num::Unknown;
    if (Pitched && !C.N.divide(Given, O.Pitch) && hasGaps(C, Operand.V) &&
        (Given == O.Width || Given == Width ||
         C.N.scale(Given, Unit) == O.Pitch ||
         C.N.scale(Given, Unit) == O.Width))
      report(C, T, Step, Operand,
             Stated + " is not the pitch that " + Name + " was allocated with");
    else if (!Pitched && Source && C.size(Operand.V) != Num::Unknown &&
             (C.N.taints(C.size(Operand.V)) & Symbol::Pitch) == 0 &&
             C.size(Operand.V) == C.N.mul(Width, rowsOf(C, T)))
      report(C, T, Step, Operand,
             Stated + " is the pitch of another allocation; the rows of " +
                 Name + " are contiguous");
    else if (exceeds(C, Width, Given))
      report(C, T, Step, Operand,
             "the pitch " + Stated +
                 " is less than the width of a row; both are in bytes");
    else if (Pitched && exceeds(C, Width, O.Width) &&
             (C.N.taints(Width) & Symbol::Pitch) == 0)
      report(
          C, T, T.Bytes, Operand,
          "the rows of " + Name +
              " were allocated narrower than this; both widths are in bytes");
    else if (isCount(C, T, Operand, Unit))
      report(C, T, T.Bytes, Operand,
             "the width is a number of elements, but " + T.Call.Name +
                 " needs a number of bytes");
  }

  static bool isCount(Context &C, const Transfer &T, const Use &Operand,
                      int64_t Unit) {
    const Object &O = C.object(Operand.V);
    if (const Trace *Measured = unitOf(O); Measured && Unit == 1)
      Unit = Measured->Type.size();
    Num Row = C.N.scale(T.Bytes.V.number(), Unit);
    if (Unit < 2 || Row == Num::Unknown || !Measure(T.Bytes.V).isPlainCount() ||
        C.constant(T.Bytes.V.number()) == Unit)
      return false;
    return O.Pitch != Num::Unknown
               ? Row == O.Width && O.SizeHistory
               : C.N.mul(Row, rowsOf(C, T)) == C.size(Operand.V) &&
                     (O.SizeHistory || !O.isCudaAllocation());
  }
};

} // namespace

std::unique_ptr<Check> pitch() { return std::make_unique<Pitch>(); }

} // namespace cudatidy::checks
