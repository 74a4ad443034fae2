// A loop moves one device allocation in many small copies.

#include "checks/Sizes.h"

namespace cudatidy::checks {
namespace {

/// From this many copies, of at most this size, their overhead outweighs them.
constexpr int64_t ManyCopies = 100, SmallCopy = 16384;

class CopyInLoop : public Check {
public:
  void onRoot() override { LastAllocation = 0; }

  /// A loop that allocates each row has to copy each row's address too.
  void onAllocation(Context &C, const Allocation &A) override {
    if (A.Call.IsCuda)
      LastAllocation = C.Mem.now();
  }

  void onTransfer(Context &C, const Transfer &T) override {
    if (!T.Call.IsCuda || !T.Src.open() || !T.Dst.open() || !T.Bytes.open() ||
        T.is2D() || C.Loops.empty() ||
        C.Loops.back().Phase != ActiveLoop::General || C.state().Capturing)
      return;
    bool Uploads = C.space(T.Dst.V) == Space::Device;
    const Use &Device = Uploads ? T.Dst : T.Src,
              &Host = Uploads ? T.Src : T.Dst;
    const ActiveLoop &Inner = C.Loops.back();
    const Object &O = C.object(Device.V);
    if (C.space(Device.V) != Space::Device || O.Birth >= Inner.Began ||
        C.DeviceWork != Inner.WorkBefore || Device.V.Number == Num::Unknown ||
        C.N.birth(Device.V.Number) < Inner.Rest.Birth || !isSmall(C, T, Host) ||
        LastAllocation >= Inner.Began)
      return;
    std::optional<int64_t> Copies = countCopies(C, O);
    if (Copies ? *Copies < ManyCopies
               : T.Async || Inner.Rest.Trips == Num::Unknown)
      return;
    Draft &D = C.report(
        *this, T.Call.Whole,
        (Copies ? std::to_string(*Copies) : "many") + " small copies " +
            (Uploads ? "fill " : "read ") + quote(O.Name, "one allocation") +
            " piece by piece, and each has the overhead of a whole transfer");
    D.note(Inner.At.Where, "pack the pieces on the host and copy once, or use "
                           "cudaMemcpy2D, in place of this loop");
    noteCalls(D, C.Mem.Here.Stack);
    noteOrigin(C, D, Device.V);
  }

private:
  Time LastAllocation = 0;

  /// A size that is not known counts as small, except through a staging buffer.
  static bool isSmall(Context &C, const Transfer &T, const Use &Host) {
    Range Bytes = C.range(T.Bytes.V.number());
    if (Bytes.Hi <= SmallCopy || Bytes.Lo > SmallCopy)
      return Bytes.Hi <= SmallCopy;
    Time Since = C.Loops.back().Rest.Birth;
    Numbers::Polynomial Size = C.N.expand(T.Bytes.V.number());
    bool IsRow = Size.Terms.size() == 1 &&
                 C.N.factors(Size.Terms[0].Product).size() == 1 &&
                 C.N.asSymbol(Size.Terms[0].Product)->Kind == Symbol::Opaque;
    return IsRow && Measure(T.Bytes.V).onlySizeOf() && C.FromMain &&
           (C.object(Host.V).Birth >= Since ||
            C.N.birth(Host.V.Number) >= Since);
  }

  /// Over the loops that do nothing on the device but copy.
  static std::optional<int64_t> countCopies(Context &C, const Object &Target) {
    int64_t Total = 1;
    for (const ActiveLoop &L : llvm::reverse(C.Loops)) {
      if (L.WorkBefore != C.DeviceWork || Target.Birth >= L.Began ||
          (L.Phase == ActiveLoop::Concrete && L.Iterations == 0))
        break;
      std::optional<int64_t> Trips = L.Expected;
      if (Range Rest = C.range(L.Rest.Trips); !Trips && Rest.Hi < ManyCopies)
        Trips = Rest.Hi + L.Iterations;
      if (!Trips)
        return Total >= ManyCopies ? std::optional(Total) : std::nullopt;
      Total = std::min<int64_t>(Total * std::min<int64_t>(*Trips, INT32_MAX),
                                INT32_MAX);
    }
    return Total;
  }
};

} // namespace

std::unique_ptr<Check> copyInLoop() { return std::make_unique<CopyInLoop>(); }

} // namespace cudatidy::checks
