// One `&` too many or too few.

#include "checks/Sizes.h"

namespace cudatidy::checks {
namespace {

class Indirection : public Check {
public:
  void onAllocation(Context &C, const Allocation &A) override {
    if (!A.Out.open() || !A.Call.IsCuda || A.Out.has(ir::Argument::Reference))
      return;
    TypeRef Slot = A.Out.Pointee.innermost();
    const Object &Holder = C.object(A.Out.V);
    bool IsUnset = A.Out.V.Kind == Value::Pointer && !A.Out.V.points();
    // People keep addresses in 64-bit integers, and in the first field of a
    // record.
    bool CannotHold = cannotHoldAddress(Slot) ||
                      (Slot.is(ir::Type::Record) && !Slot->HoldsPointers &&
                       !A.Out.text().starts_with("&"));
    if (IsUnset || CannotHold) {
      bool Lacks = !A.Out.text().starts_with("&");
      Draft &D =
          report(C, A.Out,
                 A.Call.Name + " needs the address of a pointer, but " +
                     quote(A.Out.text()) +
                     (Lacks ? " is the pointer itself"
                            : " is the address of a " + quote(Slot.name())),
                 CannotHold ? Evidence::Spelling : Evidence::Absence);
      if (Lacks)
        D.fix("add '&'", A.Out.Uncast, "&" + asOperand(A.Out.text()), true);
      C.Explained.insert(findTrace(A.Out.V.History, {Trace::Declared}));
    } else if (Holder.Kind == Object::Parameter &&
               Slot.element().is(ir::Type::Pointer) &&
               isPointerSlot(C, A.Replaced)) {
      removeAddress(
          report(C, A.Out,
                 quote(Holder.Name) +
                     " is already the address of the caller's pointer, so " +
                     A.Call.Name + " changes only the parameter",
                 Evidence::Path),
          A.Out);
      C.distrust(A.Replaced);
    }
  }

  void onRelease(Context &C, const Release &R) override {
    if (!R.Call.IsCuda || !isAddressOfPointer(C, R.Pointer))
      return;
    removeAddress(report(C, R.Pointer,
                         R.Call.Name + " needs the pointer, but " +
                             quote(R.Pointer.text()) + " is its address",
                         Evidence::Path),
                  R.Pointer);
  }

  void onTransfer(Context &C, const Transfer &T) override {
    for (auto [Operand, Wanted] :
         {std::pair(&T.Dst, T.DstSide), std::pair(&T.Src, T.SrcSide)}) {
      const Use &Other = Operand == &T.Dst ? T.Src : T.Dst;
      if (!T.Call.IsCuda || Wanted == Side::Symbol ||
          checkContainer(C, T.Call, *Operand, Other) ||
          !isAddressOfPointer(C, *Operand))
        continue;
      Value Held = C.pointerAt(Operand->V);
      const Trace *Unit = Measure(T.Bytes.V).onlySizeOf();
      TypeRef Partner = pointeeOf(C, Other);
      bool OfPointers = (Unit && Unit->Type->HoldsPointers) ||
                        (Partner && Partner->HoldsPointers);
      bool Single = isPointerSlot(C, Operand->V);
      bool NotAPointer =
          C.constant(T.Bytes.V.number()) != 8 || (Unit && Partner.isTyped());
      if ((Wanted == Side::Device && C.space(Held) >= Space::Managed &&
           (Single || !OfPointers)) ||
          (NotAPointer && !OfPointers && (Single || Unit) && T.Src.Present) ||
          (Single && C.size(Operand->V) == C.N.constant(8) &&
           C.range(T.Bytes.V.number()).Lo > 8))
        reportOperand(C, T.Call, *Operand);
    }
  }

  void onLaunch(Context &C, const Launch &L) override {
    if (!L.Kernel || L.Call.IsCuda)
      return;
    for (auto [Given, Parameter] :
         llvm::zip(L.Arguments, L.Kernel->parameters())) {
      TypeRef Wanted = TypeRef{&L.Kernel->unit(), Parameter.Type}.element();
      if (isAddressOfPointer(C, Given) && Given.Pointee.is(ir::Type::Pointer) &&
          cannotHoldAddress(Wanted) &&
          Given.Pointee.element().name() == Wanted.name())
        reportOperand(C, {.Name = L.Kernel->Name}, Given);
    }
  }

  void onAccess(Context &C, const Access &A) override {
    if (A.By != Side::Device || C.space(A.Pointer.V) != Space::Pageable ||
        !isPointerSlot(C, A.Pointer.V) || C.Mem.OnDevice)
      return;
    if (C.space(C.pointerAt(A.Pointer.V)) >= Space::Managed)
      reportOperand(C, A.Call, A.Pointer);
  }

private:
  static bool cannotHoldAddress(TypeRef T) {
    return T.is(ir::Type::Float) || (T.is(ir::Type::Integer) && T.size() < 8);
  }

  /// Whether it is the address of a variable or field that is one pointer.
  static bool isPointerSlot(Context &C, Value Address) {
    const Object &O = C.object(Address);
    return Address.points() &&
           (C.Program.Slots.isPointer(Address.Slot) ||
            (O.isVariable() && O.Type.is(ir::Type::Pointer)));
  }

  static bool isAddressOfPointer(Context &C, const Use &Operand) {
    if (!Operand.open() || !Operand.V.points() ||
        C.space(Operand.V) > Space::Pageable)
      return false;
    bool Spelled = Operand.text().starts_with("&") &&
                   Operand.Pointee.is(ir::Type::Pointer);
    bool Element = Spelled && C.space(Operand.V) == Space::Pageable &&
                   !Operand.text().ends_with("[0]");
    // What an unknown pointer points into may be on the device.
    return Element || (isPointerSlot(C, Operand.V) &&
                       C.space(Operand.V) == Space::Pageable);
  }

  /// A vector in place of its elements. True if it reported.
  bool checkContainer(Context &C, const CallInfo &Call, const Use &Operand,
                      const Use &Other) {
    StringRef Name = Operand.text();
    if (!Operand.open() || !Operand.Pointee.is(ir::Type::Container) ||
        !Name.consume_front("&") || Name.ends_with("[0]"))
      return false;
    if (TypeRef Partner = pointeeOf(C, Other);
        !Partner || Partner.name() != Operand.Pointee.element().name())
      return false;
    report(C, Operand,
           Call.Name + " is given " + quote(Operand.text()) +
               ", the address of a container, in place of that of its elements",
           Evidence::Spelling)
        .fix("use data()", Operand.Uncast, Name.ltrim() + ".data()",
             !Operand.Pointee.name().contains("thrust::device"));
    return true;
  }

  void reportOperand(Context &C, const CallInfo &Call, const Use &Operand) {
    Value Held = C.pointerAt(Operand.V);
    Draft &D = report(C, Operand,
                      Call.Name + " is given " + quote(Operand.text()) +
                          ", the address of a pointer, in place of the memory "
                          "that it points to",
                      Evidence::Path);
    if (Held.points())
      noteOrigin(C, D, Held);
    removeAddress(D, Operand);
  }

  static void removeAddress(Draft &D, const Use &Operand) {
    if (Operand.text().starts_with("&"))
      D.fix("remove the '&'", Operand.Uncast,
            Operand.text().drop_front().ltrim(), true);
  }

  Draft &report(Context &C, const Use &Operand, const Twine &Message,
                Evidence Rests) {
    Operand.Claimed = true;
    Draft &D =
        C.report(*this, Operand.Uncast.orElse(Operand.Where), Message, Rests);
    noteCalls(D, C.Mem.Here.Stack);
    return D;
  }
};

} // namespace

std::unique_ptr<Check> indirection() { return std::make_unique<Indirection>(); }

} // namespace cudatidy::checks
