// The host reads or writes device memory.

#include "checks/Check.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::checks {
namespace {

class DevicePointerOnHost : public Check {
public:
  void onRoot() override { Staged.clear(); }

  void onAllocation(Context &C, const Allocation &A) override {
    if (!A.Out.open() || !isOnDevice(C, A.Out.V))
      return;
    StringRef Slot = A.Out.text();
    bool Named = Slot.consume_front("&");
    Draft &D =
        report(C, A.Out,
               A.Call.Name + " stores its result " + (Named ? "in " : "at ") +
                   quote(Slot, "this address") +
                   ", which is in device memory that the host cannot write");
    D.note(
        A.Out.Where,
        "allocate into a host variable, then copy that pointer to the device");
    if (Named && A.Out.Uncast.editable() && A.Call.Statement &&
        A.Out.Pointee.is(ir::Type::Pointer))
      stage(C, D, A, Slot.trim());
  }

  void onAccess(Context &C, const Access &A) override {
    if (A.By != Side::Host || !isOnDevice(C, A.Pointer.V) ||
        isLeftToFlag(C, A.Pointer.V))
      return;
    if (constructs(C, A)) {
      report(C, A.Pointer,
             "the host constructs an object in device memory, which it cannot "
             "reach");
      return;
    }
    Draft &D = report(C, A.Pointer,
                      describeAccess(A) +
                          (A.Direct ? ", which is in" : ", which points to") +
                          " device memory" +
                          (A.Call.IsCuda ? " where host memory is needed"
                                         : " that the host cannot reach"));
    if (A.Call.Name.starts_with("thrust::"))
      D.note(A.Pointer.Where, "Thrust takes a raw pointer for host memory; "
                              "pass thrust::device first");
    for (const Staging &S : Staged)
      if (!A.Writes && A.Direct && A.Pointer.V.same(S.Address) &&
          A.Pointer.text() == S.Slot && A.Pointer.Where.editable() &&
          S.Stack == C.Mem.Here.Stack && S.Scope == scope(C) &&
          S.Repair.Edits[0].Where < A.Pointer.Where.location()) {
        D.Text.Repair = S.Repair;
        D.Text.Repair->Edits.push_back({A.Pointer.Where.location(), S.Name});
      }
  }

private:
  /// A host variable that a fix would introduce.
  struct Staging {
    Value Address;
    StringRef Slot;
    std::string Name;
    const CallStack *Stack;
    std::pair<Time, size_t> Scope;
    Fix Repair;
  };
  std::vector<Staging> Staged;

  static std::pair<Time, size_t> scope(Context &C) {
    return {C.Loops.empty() ? 0 : C.Loops.back().Began,
            C.state().Decisions.size()};
  }

  /// Such an access is spelled as a whole placement new, or not at all.
  static bool constructs(Context &C, const Access &A) {
    StringRef Code = A.Pointer.text();
    if (Code.empty())
      return A.Writes && C.HostRoutine &&
             C.HostRoutine->F->has(ir::Function::Constructor);
    return Code.consume_front("new") && Code.ltrim().starts_with("(");
  }

  static bool isOnDevice(Context &C, Value Pointer) {
    return C.space(Pointer) == Space::Device ||
           (C.space(Pointer) == Space::Symbol &&
            Pointer.has(Value::DeviceView) && Pointer.History);
  }

  Draft &report(Context &C, const Use &Pointer, const Twine &Message) {
    Pointer.Claimed = true;
    Draft &D = C.report(*this, Pointer.Uncast.orElse(Pointer.Where), Message);
    noteCalls(D, C.Mem.Here.Stack);
    noteOrigin(C, D, Pointer.V);
    return D;
  }

  /// `nodes[i].edges` gives `nodes_edges_ptr`.
  static std::string nameFor(StringRef Slot) {
    std::string Name;
    int Depth = 0;
    for (char Letter : Slot) {
      Depth += (Letter == '[') - (Letter == ']');
      if (Depth == 0 && (llvm::isAlnum(Letter) || Letter == '_'))
        Name += Letter;
      else if (!Name.empty() && Name.back() != '_')
        Name += '_';
    }
    return Name + (StringRef(Name).ends_with("_") ? "ptr" : "_ptr");
  }

  void stage(Context &C, Draft &D, const Allocation &A, StringRef Slot) {
    Location Before = A.Call.Statement.location(), After = Before;
    std::tie(Before.EndLine, Before.EndColumn) =
        std::pair(Before.Line, Before.Column);
    std::tie(After.Line, After.Column) =
        std::pair(After.EndLine, After.EndColumn);
    std::string Name = nameFor(Slot);
    if (llvm::any_of(Staged, [&](const Staging &S) {
          return S.Name == Name && S.Repair.Edits[0].Where != Before;
        }))
      Name += std::to_string(Before.Line);
    D.Text.Repair = Fix{
        "allocate into '" + Name + "' on the host, and copy that to the device",
        {{Before, (A.Out.Pointee.name() + Name + ";\n").str()},
         {A.Out.Uncast.location(), "&" + Name},
         {After, ("\ncudaMemcpy(" + A.Out.text() + ", &" + Name + ", sizeof(" +
                  Name + "), cudaMemcpyHostToDevice);")
                     .str()}}};
    llvm::erase_if(Staged, [&](const Staging &S) { return S.Name == Name; });
    Staged.push_back(
        {A.Out.V, Slot, Name, C.Mem.Here.Stack, scope(C), *D.Text.Repair});
  }
};

} // namespace

std::unique_ptr<Check> devicePointerOnHost() {
  return std::make_unique<DevicePointerOnHost>();
}

} // namespace cudatidy::checks
