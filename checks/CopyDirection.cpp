// A copy's kind, or the order of its arguments, disagrees with where the memory
// is.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

constexpr StringRef Kinds[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                               "cudaMemcpyDeviceToHost",
                               "cudaMemcpyDeviceToDevice"};

class CopyDirection : public Check {
public:
  void onTransfer(Context &C, const Transfer &T) override {
    if (!T.Call.IsCuda || (!T.Kind.Present && !T.Src.Present) ||
        T.Dst.Claimed || T.Src.Claimed)
      return;
    Side Dst = actualSide(C, T.Dst), Src = actualSide(C, T.Src);
    bool WrongDst = isWrong(T.DstSide, Dst), WrongSrc = isWrong(T.SrcSide, Src);
    if (!WrongDst && !WrongSrc)
      return C.Reports.keepUnedited(T.Kind.Where);
    auto Describe = [&](StringRef Role, const Use &Operand) {
      return ("the " + Role + " " + quote(Operand.text(), "pointer") + " is " +
              memoryName(C, Operand.V))
          .str();
    };
    std::string Facts = WrongDst && WrongSrc
                            ? Describe("destination", T.Dst) + " and " +
                                  Describe("source", T.Src)
                        : WrongDst ? Describe("destination", T.Dst)
                                   : Describe("source", T.Src);
    Draft &D =
        C.report(*this, T.Kind.Where.orElse(T.Call.Whole),
                 T.Call.Name + " is to copy from the " + sideName(T.SrcSide) +
                     " to the " + sideName(T.DstSide) + ", but " + Facts);
    if (T.Kind.Where && T.Call.Whole &&
        T.Kind.Where.location() < T.Call.Whole.location())
      D.note(T.Call.Whole, "the copy is made here");
    noteCalls(D, C.Mem.Here.Stack);
    if (WrongDst)
      noteOrigin(C, D, T.Dst.V);
    if (WrongSrc)
      noteOrigin(C, D, T.Src.V);
    if (Dst != Side::Either && Src != Side::Either)
      offerFix(C, D, T, Dst, Src);
  }

private:
  static StringRef sideName(Side S) {
    return S == Side::Host ? "host" : "device";
  }

  static bool isWrong(Side Stated, Side Actual) {
    return (Stated == Side::Host || Stated == Side::Device) &&
           Actual != Side::Either && Actual != Stated;
  }

  static Side actualSide(Context &C, const Use &Operand) {
    switch (isLeftToFlag(C, Operand.V) ? Space::Unknown : C.space(Operand.V)) {
    case Space::Pageable:
      return Side::Host;
    case Space::Pinned:
      return Operand.V.has(Value::DeviceView) ? Side::Either : Side::Host;
    case Space::Device:
    case Space::Symbol:
      return Side::Device;
    default:
      return Side::Either;
    }
  }

  static bool isBlank(Context &C, Value Pointer) {
    const Contents *In = C.state().Objects.find(Pointer.object());
    return C.object(Pointer).Kind == Object::Allocation && In && !In->Written;
  }

  /// When both sides are wrong the arguments may be the mistake, as they are if
  /// the source has never been written.
  static void offerFix(Context &C, Draft &D, const Transfer &T, Side Dst,
                       Side Src) {
    bool Reversed = Dst != Src && Dst != T.DstSide && Src != T.SrcSide;
    if (Reversed && !T.is2D() && isBlank(C, T.Src.V) &&
        T.Src.Where.editable() && T.Dst.Where.editable()) {
      D.exchange("swap the destination and the source", T.Dst.Where,
                 T.Src.Where, false);
    } else if (llvm::is_contained(Kinds, T.Kind.Where.text())) {
      StringRef Right =
          Kinds[(Dst == Side::Device ? 1 : 0) + (Src == Side::Device ? 2 : 0)];
      D.fix("use " + Right, T.Kind.Where, Right,
            Dst == Side::Device || Src == Side::Device);
    }
  }
};

} // namespace

std::unique_ptr<Check> copyDirection() {
  return std::make_unique<CopyDirection>();
}

} // namespace cudatidy::checks
