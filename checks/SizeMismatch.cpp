// A count is used as bytes or bytes as a count, a size is of the wrong type, or
// a copy runs past an allocation.

#include "checks/Sizes.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::checks {
namespace {

/// From this many bytes, a round size may be meant as room for some records.
constexpr int64_t MinArena = 65536;

class SizeMismatch : public Check {
public:
  void onAllocation(Context &C, const Allocation &A) override {
    TypeRef Element = C.Mem[A.Result].Type.innermost();
    if (!A.Out.open() || !A.Bytes.open() || !Element.isTyped() ||
        checkUnit(C, A.Call, A.Bytes, {Element})) {
      // The size is wrong already, so nothing more should be said about it.
      if (A.Bytes.Claimed)
        C.Mem.edit(C.state(), A.Result).Size = Num::Unknown;
      return;
    }
    std::optional<int64_t> Bytes = C.constant(A.Bytes.V.number());
    if (Measure(A.Bytes.V).isPlainCount() && !A.Height.Present && Bytes > 0 &&
        (!Element.is(ir::Type::Record) ||
         (Element->InLibrary && Bytes < MinArena)) &&
        Element.size() > 0 && *Bytes % Element.size() != 0) {
      reportCount(C, A.Call, A.Bytes, Element);
      C.Mem.edit(C.state(), A.Result).Size = Num::Unknown;
    }
  }

  void onTransfer(Context &C, const Transfer &T) override {
    if (!T.Call.IsCuda || !T.Bytes.open() || T.Dst.Claimed || T.Src.Claimed)
      return;
    TypeRef Dst = pointeeOf(C, T.Dst.Present ? T.Dst : T.Src),
            Src = pointeeOf(C, T.Src.Present ? T.Src : T.Dst);
    if (checkUnit(C, T.Call, T.Bytes, {Dst, Src}) || T.is2D())
      return;
    for (auto [Operand, On] :
         {std::pair(&T.Dst, T.DstSide), std::pair(&T.Src, T.SrcSide)}) {
      Num Start =
          C.N.add(Operand->V.Number, On == Side::Symbol && T.Offset.Present
                                         ? T.Offset.V.number()
                                         : Num::Zero);
      if (Operand->V.points() && !C.Mem.death(C.state(), Operand->V.object()) &&
          exceeds(C, inLastIteration(C, C.N.add(Start, T.Bytes.V.number())),
                  C.size(Operand->V)))
        return reportOverrun(C, T, *Operand);
    }
    checkShortCopy(C, T, Dst.isTyped() ? Dst : Src);
  }

  void onIndex(Context &C, const Indexing &I) override {
    Measure Index(I.Index);
    const Trace *Unit = Index.onlySizeOf();
    if (!Unit || !Index.Scaled || I.ElementSize == 1 ||
        Unit->Type.size() != I.ElementSize || !I.Where ||
        Unit->Type.is(ir::Type::Float) !=
            (I.ElementClass == ir::Scalar::Float) ||
        (C.space(I.Base) <= Space::Pageable && !C.Mem.OnDevice))
      return;
    Draft &D = C.report(*this, I.Where,
                        quote(I.Where.text()) +
                            " is a number of bytes, but it is added to a "
                            "pointer that counts in elements of " +
                            Twine(I.ElementSize) + " bytes",
                        Evidence::Spelling);
    D.note(Unit->At.Where, "it is made a number of bytes here");
    noteCalls(D, C.Mem.Here.Stack);
    C.Mem.edit(C.state(), I.Base.object()).Size = Num::Unknown;
  }

  /// A kernel that goes up to as many elements as there are bytes.
  void onAccess(Context &C, const Access &A) override {
    Value Pointer = A.Pointer.V;
    const Trace *Given = C.Mem.OnDevice ? arrival(Pointer) : nullptr;
    std::optional<Num> Index =
        Given ? C.N.divide(Pointer.Number, A.Bytes) : std::nullopt;
    if (!Index || A.Bytes == Num::One ||
        C.object(Pointer).Kind != Object::Allocation || C.N.value(*Index) ||
        C.N.stride(*Index) != 1 ||
        C.range(C.N.sub(C.size(Pointer), *Index)).Lo != 1)
      return;
    A.Pointer.Claimed = true;
    Draft &D = C.report(*this, Given->At.Where,
                        "kernel " + quote(C.Kernel->Kernel->Name) +
                            " uses as many elements of " +
                            quote(Given->Detail.text()) + " as it has bytes");
    noteCalls(D, Given->At.Stack);
    noteCapacity(C, D, Pointer);
    noteKernelUse(C, D, A);
    for (const Use &Argument : C.Kernel->Arguments)
      if (const Trace *Unit = Measure(Argument.V).onlySizeOf())
        D.note(Unit->At.Where,
               quote(Argument.text()) + " is made a number of bytes here");
  }

private:
  static bool isScalar(TypeRef T) {
    return T.is(ir::Type::Integer) || T.is(ir::Type::Float) ||
           T.is(ir::Type::Pointer);
  }

  /// Checks the sizeofs in a size against the elements. True if it reported.
  bool checkUnit(Context &C, const CallInfo &Call, const Use &Bytes,
                 llvm::ArrayRef<TypeRef> Elements) {
    Measure Size(Bytes.V);
    TypeRef Element = Elements[0];
    if (!Size.Mixed && Size.SizeOfs.size() == 2 &&
        Size.SizeOfs[0]->Type.size() > 1 &&
        Size.SizeOfs[0]->Type.innermost().size() ==
            Size.SizeOfs[1]->Type.innermost().size()) {
      Draft &D = report(
          C, Bytes, Bytes.Where,
          quote(Bytes.text()) +
              " multiplies a number of bytes by the element's size again",
          Evidence::Spelling);
      for (const Trace *Unit : Size.SizeOfs)
        D.note(Unit->At.Where,
               "a factor of " + Twine(Unit->Type.size()) + " comes from here");
      return true;
    }
    const Trace *Unit = Size.onlySizeOf();
    if (!Unit || !llvm::all_of(Elements, [&](TypeRef T) {
          return T.isTyped() && T.size() == Element.size();
        }))
      return false;
    TypeRef Given = Unit->Type.innermost();
    auto [Small, Large] = std::minmax({Given.size(), Element.size()});
    bool Scalars = isScalar(Given) && isScalar(Element);
    bool Records = Given.is(ir::Type::Record) && Element.is(ir::Type::Record) &&
                   Given.size() < Element.size() &&
                   (Element.size() % std::max<int64_t>(Given.size(), 1) != 0 ||
                    !(Given->InLibrary || Element->InLibrary)) &&
                   Size.Scaled;
    const Trace *Product = findTrace(Bytes.V.History, {Trace::Scaled});
    if (Small == Large || Small == 0 ||
        (Product && hasFactor(*Product, std::to_string(Large / Small))) ||
        (!Scalars && !Records) ||
        llvm::is_contained(Size.Literals, C.N.constant(Large / Small))) {
      C.Reports.keepUnedited(Unit->At.Where);
      return false;
    }
    // Memory is reused for wider types, and copied in pieces of them.
    if (Given.size() > Element.size() &&
        (Unit->Detail || Unit->Type.is(ir::Type::Array) ||
         Given.is(ir::Type::Pointer) || Given->Kind != Element->Kind))
      return false;
    Draft &D =
        report(C, Bytes, Unit->At.Where,
               quote(Unit->At.Where.text()) + " is " + Twine(Given.size()) +
                   " bytes, but each " + quote(Element.name()) + " that " +
                   Call.Name + " is for has " + Twine(Element.size()),
               Evidence::Spelling);
    D.note(Bytes.Where, Call.Name + " uses the size here");
    if (!Unit->Detail)
      D.fix("use the size of " + quote(Element.name()), Unit->At.Where,
            "sizeof(" + Element.name() + ")", false);
    return true;
  }

  /// A size with no sizeof in it that is exactly the number of elements.
  void checkShortCopy(Context &C, const Transfer &T, TypeRef Element) {
    Num Bytes = T.Bytes.V.number();
    std::optional<int64_t> Known = C.constant(Bytes);
    if (!Element.isTyped() || Element.size() < 2 || Bytes == Num::Unknown ||
        !Measure(T.Bytes.V).isPlainCount() || C.size(T.Dst.V) == Bytes ||
        C.size(T.Src.V) == Bytes)
      return;
    for (const Use *Operand : {&T.Dst, &T.Src}) {
      const Object &O = C.object(Operand->V);
      bool Measured = O.SizeHistory || O.isVariable() || !O.isCudaAllocation();
      // A few bytes may be meant as an element or two.
      if (Known && *Known <= 16 && *Known % Element.size() == 0)
        Measured = O.SizeHistory &&
                   !llvm::all_of(T.Bytes.text(), llvm::isDigit) &&
                   hasFactor(*O.SizeHistory, T.Bytes.text());
      if (Operand->V.points() && Operand->V.Number == Num::Zero && Measured &&
          C.size(Operand->V) == C.N.scale(Bytes, Element.size()))
        return noteCapacity(C, reportCount(C, T.Call, T.Bytes, Element),
                            Operand->V);
    }
  }

  Draft &reportCount(Context &C, const CallInfo &Call, const Use &Bytes,
                     TypeRef Element) {
    return report(C, Bytes, Bytes.Where,
                  quote(Bytes.text()) + " is a number of elements, but " +
                      Call.Name + " needs a number of bytes",
                  Evidence::Path)
        .fix("multiply by the size of " + quote(Element.name()), Bytes.Where,
             asOperand(Bytes.Where.text()) + " * sizeof(" + Element.name() +
                 ")",
             false);
  }

  void reportOverrun(Context &C, const Transfer &T, const Use &Operand) {
    const Object &O = C.object(Operand.V);
    Draft &D =
        report(C, T.Bytes, T.Bytes.Where,
               T.Call.Name + (&Operand == &T.Dst ? " writes " : " reads ") +
                   describeSize(C, T.Bytes.V.number(), T.Bytes.Where) + " at " +
                   quote(Operand.text()) + ", which runs past the end of " +
                   quote(O.Name, "its allocation"),
               Evidence::Path);
    noteCapacity(C, D, Operand.V);
    if (const Trace *Unit = Measure(T.Bytes.V).onlySizeOf();
        Unit && Unit->At.Where.location().Line != T.Call.Whole.location().Line)
      noteSite(C, D, Unit->At, "the size of the copy is computed here");
    if (O.Origin.Where) {
      D.Cause = O.Origin.Where.location();
      D.Again = (T.Call.Name + " runs past its end too").str();
    }
  }

  static void noteCapacity(Context &C, Draft &D, Value Pointer) {
    const Object &O = C.object(Pointer);
    noteSite(C, D, {O.SizeArgument.orElse(O.Origin.Where), O.Origin.Stack},
             quote(O.Name, "the allocation") + " has " +
                 describeSize(C, C.size(Pointer), O.SizeArgument));
    if (const Trace *Unit = unitOf(O);
        Unit && onOtherLines(Unit->At.Where, O.SizeArgument))
      D.note(Unit->At.Where, "its size is computed here");
  }

  Draft &report(Context &C, const Use &Bytes, Place Where, const Twine &Message,
                Evidence Rests) {
    Bytes.Claimed = true;
    Draft &D = C.report(*this, Where, Message, Rests);
    noteCalls(D, C.Mem.Here.Stack);
    return D;
  }
};

} // namespace

std::unique_ptr<Check> sizeMismatch() {
  return std::make_unique<SizeMismatch>();
}

} // namespace cudatidy::checks
