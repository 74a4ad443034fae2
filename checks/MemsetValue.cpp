// A fill is given a value that is not one byte.

#include "checks/Sizes.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::checks {
namespace {

class MemsetValue : public Check {
public:
  void onTransfer(Context &C, const Transfer &T) override {
    if (!T.Call.IsCuda || !T.Fill.open())
      return;
    if (T.Bytes.text() == "0" && !Measure(T.Fill.V).isPlainCount())
      return reportSwapped(C, T);
    const Trace *Rounded = findTrace(T.Fill.V.History, {Trace::Rounded});
    std::optional<int64_t> Given = C.constant(T.Fill.V.number());
    bool IsFloat =
        Rounded && (Rounded->Special ||
                    (!Given && pointeeOf(C, T.Dst).is(ir::Type::Float) &&
                     !isTested(C, T.Fill)));
    // All bytes of 1 make no float that anyone wants.
    bool IsOne = Given == 1 && pointeeOf(C, T.Dst).is(ir::Type::Float);
    if (!IsFloat && !IsOne && (!Given || isByte(*Given)))
      return;
    Draft &D = C.report(
        *this, T.Fill.Where,
        T.Call.Name + " sets each byte, so the elements will not be " +
            quote(T.Fill.text(), "this value") +
            (IsFloat || IsOne ? ""
                              : "; each byte will be 0x" +
                                    llvm::utohexstr(*Given & 0xff, true, 2)));
    noteCalls(D, C.Mem.Here.Stack);
    D.note(T.Fill.Where, "fill the memory with a kernel, or with thrust::fill");
  }

private:
  void reportSwapped(Context &C, const Transfer &T) {
    Draft &D =
        C.report(*this, T.Fill.Where,
                 T.Call.Name +
                     " takes the value before the size, so this sets no bytes");
    noteCalls(D, C.Mem.Here.Stack);
    D.exchange("swap the value and the size", T.Fill.Where, T.Bytes.Where,
               true);
  }

  /// A branch on a float is not followed, but may have shown it to be 0.
  static bool isTested(Context &C, const Use &Fill) {
    return llvm::any_of(C.state().Decisions, [&](const Decision &D) {
      return D.Where.text().contains(Fill.text());
    });
  }

  /// One byte, or the same byte over and over.
  static bool isByte(int64_t Given) {
    auto Word = uint32_t(Given), Byte = Word & 0xff;
    return (Given >= -128 && Given <= 255) || Word == Byte * 0x0101 ||
           Word == Byte * 0x01010101;
  }
};

} // namespace

std::unique_ptr<Check> memsetValue() { return std::make_unique<MemsetValue>(); }

} // namespace cudatidy::checks
