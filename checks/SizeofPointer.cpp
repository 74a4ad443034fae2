// The size of a pointer is used as the size of what it points to.

#include "checks/Sizes.h"

namespace cudatidy::checks {
namespace {

class SizeofPointer : public Check {
public:
  void onAllocation(Context &C, const Allocation &A) override {
    const Object &O = C.Mem[A.Result];
    if (A.Out.open() && O.Type.isTyped())
      check(C, A.Call, A.Bytes, {O.Type.innermost()}, {});
  }

  void onTransfer(Context &C, const Transfer &T) override {
    if (T.Call.IsCuda && !T.Dst.Claimed && !T.Src.Claimed)
      check(C, T.Call, T.Bytes,
            {pointeeOf(C, T.Dst), pointeeOf(C, T.Src.Present ? T.Src : T.Dst)},
            {C.size(T.Dst.V), C.size(T.Src.V)});
  }

private:
  Draft &report(Context &C, const CallInfo &Call, const Use &Bytes,
                const Trace &Unit, const std::string &Meant) {
    Bytes.Claimed = true;
    Draft &D = C.report(
        *this, Unit.At.Where,
        quote(Unit.At.Where.text(), "this") + " is the size of a " +
            (Unit.Type.is(ir::Type::Pointer) ? "pointer" : "container") +
            ", not of " +
            (Unit.Special ? "the array that " + quote(Unit.Detail.text()) +
                                " was declared as"
                          : Meant),
        Evidence::Spelling);
    if (onOtherLines(Unit.At.Where, Call.Whole))
      D.note(Bytes.Where, Call.Name + " uses the size here");
    noteCalls(D, C.Mem.Here.Stack);
    return D;
  }

  void check(Context &C, const CallInfo &Call, const Use &Bytes,
             llvm::ArrayRef<TypeRef> Pointees, llvm::ArrayRef<Num> Capacities) {
    if (!Bytes.open())
      return;
    Measure Size(Bytes.V);
    if (Size.LengthOfPointer) {
      report(C, Call, Bytes, *Size.LengthOfPointer,
             "the array that it points to");
      return;
    }
    const Trace *Unit = Size.onlySizeOf();
    if (!Unit)
      return;
    if (Unit->Detail && !Size.Scaled && Unit->Type.is(ir::Type::Container) &&
        llvm::all_of(Pointees, [&](TypeRef T) {
          return T && T.name() == Unit->Type.element().name();
        })) {
      report(C, Call, Bytes, *Unit, "its elements");
      return;
    }
    if (!Unit->Type.is(ir::Type::Pointer))
      return;
    TypeRef Target = Unit->Type.element().innermost();
    auto IsTarget = [&](TypeRef T) {
      return T && T.name() == Target.name() && !T.is(ir::Type::Void);
    };
    // The size of a `T **` is not that of a table of `T *`, though it is that
    // of one entry.
    bool OfTable =
        Unit->Detail && !Size.Scaled && llvm::all_of(Pointees, IsTarget);
    if (!OfTable && llvm::any_of(Pointees, [](TypeRef T) {
          return T.is(ir::Type::Pointer);
        }))
      return C.Reports.keepUnedited(Unit->At.Where);
    if (llvm::none_of(Pointees, IsTarget) &&
        (!Unit->Detail || llvm::any_of(Pointees, [](TypeRef T) {
          return !T.isTyped() || T->HoldsPointers;
        })))
      return;
    // Bytes may be there to hold pointers.
    if (Target.is(ir::Type::Byte) && !Unit->Detail && Size.Scaled &&
        Pointees.size() == 1)
      return;

    StringRef Measured = Unit->Detail.text();
    Draft &D = report(C, Call, Bytes, *Unit,
                      "the " + quote(Target.name()) + " that it points to");
    // Alone, it may have been meant as the size of a whole array.
    bool Certain =
        Size.Scaled ||
        llvm::is_contained(Capacities, C.N.constant(Target.size())) ||
        (Target.is(ir::Type::Record) &&
         llvm::none_of(Capacities, [&](Num Room) {
           return exceeds(C, Room, C.N.constant(Target.size()));
         }));
    if (Unit->Detail && !Unit->Special &&
        (Certain || !Target.is(ir::Type::Byte)) && !Target.is(ir::Type::Void))
      D.fix("measure what it points to", Unit->Detail,
            "*" + asOperand(Measured), Certain);
    else if (StringRef Text = Unit->At.Where.text();
             !Unit->Detail && Text.rsplit('*').second.ltrim() == ")")
      D.fix("measure what it points to", Unit->At.Where,
            Text.rsplit('*').first.rtrim() + Text.rsplit('*').second.ltrim(),
            Certain);
  }
};

} // namespace

std::unique_ptr<Check> sizeofPointer() {
  return std::make_unique<SizeofPointer>();
}

} // namespace cudatidy::checks
