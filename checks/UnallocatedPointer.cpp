// A copy, a free, a library or a kernel uses a pointer that was never set.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

class UnallocatedPointer : public Check {
public:
  void onAccess(Context &C, const Access &A) override {
    Value Pointer = A.Pointer.V;
    if (Pointer.Kind != Value::Pointer || Pointer.points() ||
        (!A.Call.IsCuda && !C.Mem.OnDevice) ||
        (A.MayBeNull && Pointer.object() == ObjectId::Null))
      return;
    if (!C.Mem.OnDevice) {
      report(C, A.Pointer, A.Pointer.Where,
             A.Call.Name + " is given " + quote(A.Pointer.text()) + ", which");
      return;
    }
    const Trace *Given = arrival(Pointer);
    Place Where = Given ? Given->At.Where : C.Kernel->Call.Whole;
    bool Itself = Given && Given->Kind == Trace::Passed;
    const Trace *Origin = findTrace(Pointer.History, {Trace::Declared});
    // A null that the kernel made itself is none of the host's doing.
    if (!Given && (!Origin || Origin->At.Stack))
      return;
    if (Draft *D = report(C, A.Pointer, Where,
                          "kernel " + quote(C.Kernel->Kernel->Name) + " uses " +
                              (Itself ? quote(Given->Detail.text()) + ", which"
                                      : "a pointer that")))
      noteKernelUse(C, *D, A);
  }

  void onRelease(Context &C, const Release &R) override {
    if (R.Call.IsCuda && R.Pointer.V.object() == ObjectId::Uninitialised)
      report(C, R.Pointer, R.Pointer.Where,
             R.Call.Name + " is given " + quote(R.Pointer.text()) + ", which");
  }

private:
  Draft *report(Context &C, const Use &Pointer, Place Where,
                const Twine &Subject) {
    Pointer.Claimed = true;
    const Trace *Origin = findTrace(Pointer.V.History, {Trace::Declared});
    if (!Origin || C.Explained.contains(Origin))
      return nullptr;
    bool Null = Pointer.V.object() == ObjectId::Null;
    Draft &D =
        C.report(*this, Where,
                 Subject + (Null ? " is null" : " was never given a value"),
                 Evidence::Absence);
    D.GuardsSince = Origin->Birth;
    // Where a variable is in sight, a branch that skips its use is no guard.
    D.GuardsBelow =
        Origin->At.Stack && !Origin->Special ? Origin->At.Stack->Depth : 0;
    noteCalls(D, C.Mem.Here.Stack);
    D.note(
        Origin->At.Where,
        Null ? "it is null from here on, and nothing is allocated for it"
             : "it starts here with no value, and nothing is allocated for it");
    if (Origin->At.Where && !Origin->At.Where.text().contains('(')) {
      D.Cause = Origin->At.Where.location();
      D.Again = "it is used here too";
    }
    return &D;
  }
};

} // namespace

std::unique_ptr<Check> unallocatedPointer() {
  return std::make_unique<UnallocatedPointer>();
}

} // namespace cudatidy::checks
