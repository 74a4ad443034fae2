// Many blocks run a kernel that cannot tell them apart.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

class LaunchShape : public Check {
public:
  void onAccess(Context &C, const Access &A) override {
    if (!C.Mem.OnDevice || !A.Writes || !A.Direct || !A.Call.Name.empty() ||
        !C.Kernel->Grid.Present)
      return;
    const Launch &L = *C.Kernel;
    if ((C.N.taints(A.Pointer.V.Number) & (Symbol::Thread | Symbol::Block)) !=
            Symbol::Thread ||
        L.Kernel->reaches(Routine::ReadsBlockIndex | Routine::HiddenOnDevice) ||
        !hasManyBlocks(C, L) || C.space(A.Pointer.V) == Space::Private)
      return;
    Draft &D = C.report(*this, L.Grid.Where.orElse(L.Call.Whole),
                        "kernel " + quote(L.Kernel->Name) +
                            " never reads blockIdx, so all of its " +
                            quote(L.Grid.text(), "many") +
                            " blocks write the same elements",
                        Evidence::Spelling);
    D.note(A.Pointer.Where, "only threadIdx chooses " +
                                quote(A.Pointer.text(), "the element") +
                                " here");
    D.note(L.Grid.Where,
           llvm::all_of(L.Threads, [](Num X) { return X == Num::One; })
               ? "the first number is how many blocks there are, and the "
                 "second how many threads each has"
               : "index by 'blockIdx.x * blockDim.x + threadIdx.x', or launch "
                 "one block");
  }

private:
  /// A number that is not known counts as many, unless it comes from outside.
  static bool hasManyBlocks(Context &C, const Launch &L) {
    return llvm::any_of(L.Blocks, [&](Num Count) {
      Range R = C.range(Count);
      const Symbol *Alone = C.N.asSymbol(Count);
      bool Foreign = Alone && Alone->Kind == Symbol::Opaque && !C.FromMain;
      return R.Lo > 1 || (Count != Num::Unknown && R.Hi > 1 && !Foreign);
    });
  }
};

} // namespace

std::unique_ptr<Check> launchShape() { return std::make_unique<LaunchShape>(); }

} // namespace cudatidy::checks
