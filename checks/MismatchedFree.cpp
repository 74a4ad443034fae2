// Memory is given to the wrong deallocator, or by an address inside it.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

using models::Family;

class MismatchedFree : public Check {
public:
  void onRelease(Context &C, const Release &R) override {
    Value Pointer = R.Pointer.V;
    const Object &O = C.object(Pointer);
    Space In = O.In;
    if (!Pointer.points() || In == Space::Unknown ||
        R.Deallocator == Family::Container || isLeftToFlag(C, Pointer) ||
        (!R.Call.IsCuda && In == Space::Pageable))
      return C.Reports.keepUnedited(Pointer.points() ? R.Call.Whole : Place());
    bool Matches = R.Deallocator == Family::Pinned ? In == Space::Pinned
                   : R.Deallocator == Family::Malloc
                       ? In == Space::Pageable
                       : R.Deallocator <= Family::Managed &&
                             commonSpace(In, Space::Device) != Space::Unknown;
    bool Owned = O.isVariable() || O.Allocator == Family::Container ||
                 O.Allocator == Family::DeviceContainer;
    std::optional<int64_t> Offset = C.constant(Pointer.Number);
    if (Matches && !Owned && Offset.value_or(0) == 0)
      return C.Reports.keepUnedited(R.Call.Whole);

    R.Pointer.Claimed = true;
    StringRef Deallocator = R.Call.Name;
    Deallocator.consume_front("operator ");
    StringRef Right = deallocatorFor(O);
    std::string Problem =
        Owned     ? (O.isVariable() ? "a variable, not to an allocation"
                                    : "memory that a container owns")
        : Matches ? "the inside of an allocation, " + std::to_string(*Offset) +
                        " bytes from its start"
                  : memoryName(C, Pointer) +
                        (Right.empty() ? "" : " that needs " + Right.str());
    Draft &D = C.report(*this, R.Call.Whole,
                        Deallocator + " is given " +
                            quote(R.Pointer.text(), "a pointer") +
                            ", which points to " + Problem);
    noteCalls(D, C.Mem.Here.Stack);
    if (const Trace *Given = findTrace(Pointer.History, {Trace::Assigned});
        Given && !R.Pointer.Where)
      noteSite(C, D, Given->At,
               "a smart pointer takes it over here; give that a deleter");
    noteOrigin(C, D, Pointer);
    if (!Owned && !Matches && !Right.empty())
      offerFix(D, R, Right, hasNoOtherUse(C, Pointer));
  }

private:
  static StringRef deallocatorFor(const Object &O) {
    bool Driver = O.By.starts_with("cuMem");
    bool Known = O.Inferred || O.By.starts_with("cu");
    switch (O.In) {
    case Space::Device:
    case Space::Managed:
    case Space::DeviceOrManaged:
      return !Known ? "" : Driver ? "cuMemFree" : "cudaFree";
    case Space::Pinned:
      return !Known ? "" : Driver ? "cuMemFreeHost" : "cudaFreeHost";
    default:
      return O.Allocator == Family::Malloc     ? "free"
             : O.Allocator == Family::New      ? "delete"
             : O.Allocator == Family::NewArray ? "delete[]"
                                               : "";
    }
  }

  /// A call whose status is checked cannot become one that returns none.
  static void offerFix(Draft &D, const Release &R, StringRef Right, bool Safe) {
    StringRef Operand = R.Pointer.Where.text();
    bool ReturnsStatus = Right.starts_with("cu");
    if (!R.Call.Callee || R.Call.Name == "realloc" ||
        !R.Pointer.Where.editable() || Right == "cuMemFree" ||
        (Right.starts_with("delete") && R.Pointer.Pointee.is(ir::Type::Void)) ||
        (R.Call.IsCuda && !ReturnsStatus && !R.Call.Ignored))
      return;
    std::string Call = Right.starts_with("delete")
                           ? (Right + " " + R.Pointer.text()).str()
                           : (Right + "(" + Operand + ")").str();
    D.fix("use " + Right, R.Call.Whole, Call, Safe);
  }
};

} // namespace

std::unique_ptr<Check> mismatchedFree() {
  return std::make_unique<MismatchedFree>();
}

} // namespace cudatidy::checks
