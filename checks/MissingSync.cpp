// The host uses pinned or managed memory that the device may still be using.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

class MissingSync : public Check {
public:
  void onAccess(Context &C, const Access &A) override {
    // Volatile memory is how people poll on purpose.
    if (A.By != Side::Host || A.Volatile)
      return;
    for (const PendingWork &Work : llvm::reverse(C.state().Pending))
      if (Work.Target == A.Pointer.V.object() && (Work.Writes || A.Writes) &&
          overlaps(C, Work, A))
        return report(C, A, Work);
  }

private:
  static bool overlaps(Context &C, const PendingWork &Work, const Access &A) {
    Num Begin = A.Pointer.V.Number;
    // A loop that starts inside the range overlaps it.
    for (const ActiveLoop &L : C.Loops)
      if (L.Phase == ActiveLoop::General && L.Began > Work.When)
        Begin = C.N.substitute(Begin, L.Rest.Counter, Num::Zero);
    Range After = C.range(C.N.sub(Begin, Work.Begin));
    if (After.Lo == 0 && After.Hi == 0)
      return true;
    if (After.Lo < 0)
      return C.range(C.N.sub(C.N.add(Begin, A.Bytes), Work.Begin)).Lo > 0 &&
             After.Hi <= 0;
    if (Work.End == Num::Unknown)
      return Work.Begin == Num::Zero && C.N.value(Begin) &&
             !C.N.value(C.size(A.Pointer.V));
    return C.range(C.N.sub(Work.End, Begin)).Lo > 0 ||
           (Work.Begin == Num::Zero && Work.End == C.size(A.Pointer.V));
  }

  void report(Context &C, const Access &A, const PendingWork &Work) {
    Draft &D = C.report(*this, A.Pointer.Where,
                        describeAccess(A) + " while the device may still be " +
                            (Work.Writes ? "writing" : "reading") + " it",
                        Evidence::Absence);
    noteCalls(D, C.Mem.Here.Stack);
    noteSite(C, D, Work.Issued,
             "this returns before it is done, and nothing waits for it");
    noteOrigin(C, D, A.Pointer.V);
    if (Work.Issued.Where) {
      D.Cause = Work.Issued.Where.location();
      D.Again = "the host uses it here too";
    }
  }
};

} // namespace

std::unique_ptr<Check> missingSync() { return std::make_unique<MissingSync>(); }

} // namespace cudatidy::checks
