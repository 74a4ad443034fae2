// The last pointer to an allocation is lost.

#include "checks/Check.h"

namespace cudatidy::checks {
namespace {

class LostAllocation : public Check {
public:
  void onLoss(Context &C, const DroppedPointer &Loss) override {
    const Object &Lost = C.Mem[Loss.Target], &Holder = C.Mem[Loss.Holder];
    Value Pointer = Value::pointer(Loss.Target);
    std::string Memory = memoryName(C, Pointer);
    if (Loss.Cause == DroppedPointer::Overwritten ||
        Loss.Cause == DroppedPointer::Reallocated) {
      if (!Loss.At.Where || isGuardedByFlag(C, Lost))
        return;
      Draft &D = C.report(*this, Loss.At.Where,
                          "this overwrites the last pointer to " + Memory +
                              " that has not been freed",
                          Evidence::Spelling);
      noteCalls(D, Loss.At.Stack);
      noteOrigin(C, D, Pointer);
      if (Lost.Origin.Where) {
        D.Cause = Lost.Origin.Where.location();
        D.Again = "it is overwritten here too";
      }
      return;
    }
    bool ByValue = Holder.Kind == Object::Parameter;
    Draft &D = C.report(
        *this, Lost.Origin.Where,
        ByValue ? "the " + Memory + " is stored in " + quote(Holder.Name) +
                      ", which is passed by value, so the caller never gets it"
                : "the " + Memory + " allocated here" +
                      (Lost.Name.empty() ? "" : " for " + quote(Lost.Name)) +
                      " is never freed",
        Evidence::Spelling);
    noteCalls(D, Lost.Origin.Stack);
    if (ByValue) {
      D.note(Holder.Origin.Where, "pass " + quote(Holder.Name) +
                                      " by reference, or return the pointer");
      C.Explained.insert(findTrace(Lost.Replaced.History, {Trace::Declared}));
    } else {
      noteSite(C, D, Loss.At, lastSeen(Loss, Holder));
      D.note(Holder.Destructor, "this destructor does not free it");
    }
    for (Place Other : Frees[Holder.Origin.Where.key()])
      D.note(Other, "other pointers in " +
                        quote(Holder.Name, "the same place") +
                        " are freed here");
  }

  void onRelease(Context &C, const Release &R) override {
    if (!R.Call.IsCuda || !R.Pointer.V.points())
      return;
    const Object &O = C.object(R.Pointer.V);
    auto Holders = O.Holders;
    Holders.push_back(O.Source.object());
    for (ObjectId Id : Holders)
      if (const Object &Holder = C.Mem[Id];
          Holder.Origin.Where &&
          !(Holder.isVariable() && Holder.Type.is(ir::Type::Pointer)))
        if (auto &Known = Frees[Holder.Origin.Where.key()];
            Known.size() < 2 && !llvm::is_contained(Known, R.Call.Whole))
          Known.push_back(R.Call.Whole);
  }

private:
  /// By where a table or a record is made, the calls that free its pointers.
  llvm::DenseMap<std::pair<const ir::Unit *, uint32_t>,
                 llvm::SmallVector<Place, 2>>
      Frees;

  /// A flag of which nothing is known may say that this is the first time, or
  /// may stand for the very comparison that leads here.
  static bool isGuardedByFlag(Context &C, const Object &Lost) {
    bool Blurred = llvm::any_of(C.state().Decisions,
                                [](const Decision &D) { return D.Blurred; });
    return llvm::any_of(C.state().Decisions, [&](const Decision &D) {
      return D.When > Lost.Birth && (!D.Orders || Blurred);
    });
  }

  static std::string lastSeen(const DroppedPointer &Loss,
                              const Object &Holder) {
    std::string Name = quote(Holder.Name, "what holds it");
    if (Loss.Cause == DroppedPointer::HolderFreed)
      return "the last pointer to it is lost here, when " + Name + " is freed";
    return "the last pointer to it is lost when " + Name +
           (Loss.Cause == DroppedPointer::Destroyed ? " is destroyed"
                                                    : " goes out of scope");
  }
};

} // namespace

std::unique_ptr<Check> lostAllocation() {
  return std::make_unique<LostAllocation>();
}

} // namespace cudatidy::checks
