// Memory is used or freed after a free, or after a reset of the device.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

class UseAfterFree : public Check {
public:
  void onAccess(Context &C, const Access &A) override {
    const Death *End = death(C, A.Pointer.V, A.Call.IsCuda);
    if (!End)
      return;
    const Trace *Given = C.Mem.OnDevice ? arrival(A.Pointer.V) : nullptr;
    Draft &D =
        C.Mem.OnDevice
            ? report(C, A.Pointer, *End,
                     Given && Given->Kind != Trace::Copied
                         ? Given->At.Where
                         : C.Kernel->Call.Whole,
                     "kernel " + quote(C.Kernel->Kernel->Name) + " uses " +
                         quote(C.object(A.Pointer.V).Name, "memory"))
            : report(C, A.Pointer, *End, A.Pointer.Where, describeAccess(A));
    if (C.Mem.OnDevice)
      noteKernelUse(C, D, A);
    D.Again = "it is used here too";
  }

  void onRelease(Context &C, const Release &R) override {
    if (const Death *End = death(C, R.Pointer.V, R.Call.IsCuda))
      report(C, R.Pointer, *End, R.Call.Whole,
             (R.Call.Name.starts_with("container") ? "the container"
                                                   : R.Call.Name) +
                 " frees " + quote(R.Pointer.text(), "its memory"))
          .Again = "it is freed again here";
  }

private:
  /// Plain host memory is another tool's business until CUDA is given it.
  static const Death *death(Context &C, Value Pointer, bool GivenToCuda) {
    const Death *End =
        Pointer.points() ? C.Mem.death(C.state(), Pointer.object()) : nullptr;
    bool Concerns = GivenToCuda || C.space(Pointer) > Space::Pageable ||
                    (End && End->By.starts_with("cu"));
    return Concerns ? End : nullptr;
  }

  Draft &report(Context &C, const Use &Pointer, const Death &End, Place Where,
                const Twine &What) {
    Pointer.Claimed = true;
    const Object &O = C.object(Pointer.V);
    Draft &D = C.report(*this, Where,
                        What + (End.IsReset ? " after the device was reset"
                                            : " after it was freed"));
    if (!C.Loops.empty() || End.At.Stack != C.Mem.Here.Stack)
      D.FragileSince = End.When;
    noteCalls(D, C.Mem.Here.Stack);
    noteSite(C, D, End.At,
             End.IsReset ? "this frees every allocation"
             : End.At.Where == C.Mem.Here.Where &&
                     End.At.Stack == C.Mem.Here.Stack
                 ? "an earlier iteration freed it"
                 : "it is freed here");
    noteOrigin(C, D, Pointer.V);
    if (Place Cause = (End.IsReset ? O.Origin.Where : End.At.Where))
      D.Cause = Cause.location();
    return D;
  }
};

} // namespace

std::unique_ptr<Check> useAfterFree() {
  return std::make_unique<UseAfterFree>();
}

} // namespace cudatidy::checks
