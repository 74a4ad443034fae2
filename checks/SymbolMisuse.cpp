// The host uses a __device__ or __constant__ variable as ordinary memory, or
// gives something else where such a variable is wanted.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

class SymbolMisuse : public Check {
public:
  void onAccess(Context &C, const Access &A) override {
    Value Pointer = A.Pointer.V;
    const Object &O = C.object(Pointer);
    // The host's copy of a constant has the right value.
    if (O.In != Space::Symbol || O.Inferred || Pointer.has(Value::DeviceView) ||
        A.By == Side::Either || (O.Constant && A.By == Side::Host))
      return;
    const Trace *Given = C.Mem.OnDevice ? arrival(Pointer) : nullptr;
    if (C.Mem.OnDevice && !Given)
      return;
    if (A.By == Side::Host && !A.Call.IsCuda)
      report(C, A.Pointer, A.Pointer.Where,
             describeAccess(A) + ", but " + quote(O.Name) +
                 " is a variable of the device",
             A.Writes ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol");
    else
      reportAddress(C, A.Pointer, Given ? Given->At.Where : A.Pointer.Where,
                    "cudaGetSymbolAddress");
  }

  void onTransfer(Context &C, const Transfer &T) override {
    for (auto [Operand, Wanted] :
         {std::pair(&T.Dst, T.DstSide), std::pair(&T.Src, T.SrcSide)}) {
      const Object &O = C.object(Operand->V);
      if (Wanted == Side::Symbol)
        onSymbol(C, T.Call, *Operand);
      else if (Operand->open() && T.Call.IsCuda && O.In == Space::Symbol &&
               !O.Inferred && !Operand->V.has(Value::DeviceView) &&
               !(O.Constant && Wanted == Side::Host))
        reportAddress(C, *Operand, Operand->Where,
                      !T.Src.Present      ? "cudaGetSymbolAddress"
                      : Operand == &T.Dst ? "cudaMemcpyToSymbol"
                                          : "cudaMemcpyFromSymbol");
    }
  }

  void onSymbol(Context &C, const CallInfo &Call, const Use &Symbol) override {
    const Object &O = C.object(Symbol.V);
    bool IsSymbol = O.In == Space::Symbol ||
                    (O.In == Space::Managed && O.Kind == Object::Global);
    if (O.In == Space::Unknown || O.In == Space::Private ||
        (IsSymbol && !(C.range(Symbol.V.Number).Lo > 0)))
      return;
    // The C++ overload takes a reference, and so the address of any temporary.
    Value Held = O.isVariable() && O.Type.is(ir::Type::Pointer)
                     ? C.pointerAt(Symbol.V)
                     : Value();
    bool IsAddress = C.space(Held) == Space::Symbol;
    std::string Text = quote(Symbol.text());
    std::string Problem = O.Kind == Object::Literal ? Text + " is a string"
                          : IsAddress               ? Text + " is an address"
                          : IsSymbol ? Text + " is only a part of one"
                                     : Text + " is not one";
    Symbol.Claimed = true;
    Draft &D = C.report(
        *this, Symbol.Where,
        Call.Name +
            " needs a __device__ or __constant__ variable itself, but " +
            Problem);
    noteCalls(D, C.Mem.Here.Stack);
    noteOrigin(C, D, IsAddress ? Held : Symbol.V);
    StringRef Name = C.object(Held).Name;
    if (IsAddress && Symbol.text() == ("&" + Name).str())
      D.fix("pass " + quote(Name), Symbol.Where, Name, true);
  }

private:
  void reportAddress(Context &C, const Use &Pointer, Place Where,
                     StringRef Cure) {
    report(C, Pointer, Where,
           "the address that the host has for " +
               quote(C.object(Pointer.V).Name) +
               " is not where that variable is on the device",
           Cure);
  }

  void report(Context &C, const Use &Pointer, Place Where, const Twine &Message,
              StringRef Cure) {
    Pointer.Claimed = true;
    Draft &D = C.report(*this, Where, Message);
    noteCalls(D, C.Mem.Here.Stack);
    noteOrigin(C, D, Pointer.V);
    D.note(Where, "use " + Cure);
  }
};

} // namespace

std::unique_ptr<Check> symbolMisuse() {
  return std::make_unique<SymbolMisuse>();
}

} // namespace cudatidy::checks
