// Something reaches the device with a host pointer inside, and device code
// follows that pointer.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

class ShallowCopy : public Check {
public:
  void onAccess(Context &C, const Access &A) override {
    const Trace *Given = unreachableArrival(C, A);
    if (!Given || Given->Kind == Trace::Passed ||
        Given->Kind == Trace::Captured)
      return;
    A.Pointer.Claimed = true;
    Draft &D = report(C, *Given, "a pointer to host memory");
    if (const Trace *Stored = findTrace(Given->Earlier, {Trace::Assigned}))
      D.note(Stored->At.Where,
             quote(Stored->At.Where.text()) + " gets the host address here");
    noteOrigin(C, D, A.Pointer.V);
    noteKernelUse(C, D, A);
    noteCalls(D, C.Mem.Here.Stack);
  }

  void onHostCode(Context &C, Value Table) override {
    if (Table.Kind != Value::VirtualTable)
      return;
    const Trace *Given = arrival(Table);
    const Trace InPlace{.Kind = Trace::Reached, .At = {C.Kernel->Call.Whole}};
    Draft &D = report(C, Given ? *Given : InPlace,
                      "the address of the host's virtual functions");
    if (const Trace *Built = findTrace(Table.History, {Trace::Assigned}))
      noteSite(
          C, D, Built->At,
          "the object is constructed on the host; construct it in a kernel");
    D.note(C.Mem.Here.Where, "the device makes a virtual call here");
    noteCalls(D, C.Mem.Here.Stack);
  }

private:
  Draft &report(Context &C, const Trace &Given, StringRef What) {
    StringRef Holder = Given.Detail.text();
    Holder.consume_front("&");
    Draft &D = C.report(
        *this, Given.At.Where,
        Given.Kind == Trace::Reached
            ? "the kernel is given memory that holds " + What.str() +
                  ", which it follows"
            : quote(Holder, "the object") + " is copied to the device with " +
                  What.str() + " inside, which the device follows");
    if (Given.Kind != Trace::Reached)
      noteCalls(D, Given.At.Stack);
    return D;
  }
};

} // namespace

std::unique_ptr<Check> shallowCopy() { return std::make_unique<ShallowCopy>(); }

} // namespace cudatidy::checks
