// A kernel follows a pointer to pageable host memory, or a function that works
// on the device is given one.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

class HostPointerOnDevice : public Check {
public:
  void onAccess(Context &C, const Access &A) override {
    if (const Trace *Given = unreachableArrival(C, A))
      return reportInKernel(C, A, *Given);
    if (C.Mem.OnDevice || A.By != Side::Device ||
        C.space(A.Pointer.V) != Space::Pageable ||
        isLeftToFlag(C, A.Pointer.V) ||
        (C.Program.PageableAccess && !A.Call.Name.contains("emset")))
      return;
    A.Pointer.Claimed = true;
    Draft &D =
        C.report(*this, A.Pointer.Where,
                 quote(A.Pointer.text()) + " points to host memory, but " +
                     A.Call.Name + " uses it on the device");
    noteCalls(D, C.Mem.Here.Stack);
    noteOrigin(C, D, A.Pointer.V);
  }

  void onHostCode(Context &C, Value Code) override {
    const Trace *Given = arrival(Code);
    if (!Given || Code.Kind != Value::Function)
      return;
    Draft &D =
        C.report(*this, Given->At.Where,
                 "the address of " + quote(C.Program.Routines[Code.Id].Name) +
                     " was taken on the host, so kernel " +
                     quote(C.Kernel->Kernel->Name) + " cannot call it");
    noteCalls(D, Given->At.Stack);
    D.note(C.Mem.Here.Where, "the device calls it here; take the address in "
                             "device code, or pass a function object");
  }

private:
  void reportInKernel(Context &C, const Access &A, const Trace &Given) {
    A.Pointer.Claimed = true;
    std::string Kernel = quote(C.Kernel->Kernel->Name);
    Draft &D = C.report(*this, Given.At.Where,
                        Given.Kind == Trace::Captured
                            ? "the function object holds a pointer to host "
                              "memory, which the device cannot reach"
                            : quote(Given.Detail.text()) +
                                  " points to host memory, which kernel " +
                                  Kernel + " cannot reach");
    noteCalls(D, Given.At.Stack);
    noteOrigin(C, D, A.Pointer.V);
    noteKernelUse(C, D, A);
  }
};

} // namespace

std::unique_ptr<Check> hostPointerOnDevice() {
  return std::make_unique<HostPointerOnDevice>();
}

} // namespace cudatidy::checks
