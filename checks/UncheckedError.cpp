// Nothing looks at the error of a runtime call or of a launch.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

class UncheckedError : public Check {
public:
  void onIgnoredError(Context &C, const CallInfo &Call) override {
    // Calling these for nothing is how an error is cleared.
    if (Call.Name == "cudaGetLastError" || Call.Name == "cudaPeekAtLastError")
      return;
    if (!Call.Name.empty())
      C.report(*this, Call.Whole,
               "the error that " + Call.Name + " returns is never looked at",
               Evidence::Spelling);
    else
      C.report(*this, Call.Whole, "nothing asks whether this launch failed",
               Evidence::Absence)
          .note(Call.Whole, "check cudaGetLastError() after it");
  }
};

} // namespace

std::unique_ptr<Check> uncheckedError() {
  return std::make_unique<UncheckedError>();
}

} // namespace cudatidy::checks
