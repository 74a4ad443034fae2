#include "checks/Check.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::checks {

/// Of a deeper stack, the innermost calls are shown.
constexpr unsigned MaxCallNotes = 6;

std::string quote(StringRef Text, StringRef Fallback) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words);
  return Words.empty() ? Fallback.str() : "'" + llvm::join(Words, " ") + "'";
}

bool onOtherLines(Place A, Place B) {
  return A && B && A.location().Line != B.location().Line;
}

std::string memoryName(Context &C, Value Pointer) {
  switch (C.space(Pointer)) {
  case Space::Pageable:
    return "host memory";
  case Space::Pinned:
    return "pinned host memory";
  case Space::Managed:
    return "managed memory";
  case Space::DeviceOrManaged:
    return "device or managed memory";
  case Space::Unknown:
    return "memory";
  default:
    return "device memory";
  }
}

static bool isWithin(const CallStack *Inner, const CallStack *Outer) {
  while (Inner && Inner->Depth > Outer->Depth)
    Inner = Inner->Outer;
  return Inner == Outer;
}

bool isLeftToFlag(Context &C, Value Pointer) {
  const CallStack *Made = C.object(Pointer).Origin.Stack;
  return Made && llvm::any_of(C.state().Decisions, [&](const Decision &D) {
           // A function that sees both the memory's making and its use is no
           // helper, and one that compares sizes does not ask where the memory
           // is.
           return D.Dispatches &&
                  (D.Unseen || !isWithin(C.Mem.Here.Stack, D.In) ||
                   !(D.Orders || isWithin(Made, D.In)));
         });
}

bool hasNoOtherUse(Context &C, Value Pointer) {
  const Routine *R = C.HostRoutine;
  return R && R->Spent->Instances == 1 &&
         (isWithin(C.object(Pointer).Origin.Stack, C.Mem.Here.Stack) ||
          llvm::all_of(R->Callers, [](const Routine *Caller) {
            return Caller->reaches(Routine::UsesCuda);
          }));
}

const Trace *arrival(Value V) {
  const Trace *Last =
      findTrace(V.History, {Trace::Passed, Trace::Carried, Trace::Captured,
                            Trace::Copied, Trace::Reached, Trace::Fetched});
  return Last && Last->Kind != Trace::Fetched ? Last : nullptr;
}

const Trace *unreachableArrival(Context &C, const Access &A) {
  if (!C.Mem.OnDevice || C.space(A.Pointer.V) != Space::Pageable ||
      C.Program.PageableAccess || isLeftToFlag(C, A.Pointer.V))
    return nullptr;
  return arrival(A.Pointer.V);
}

std::string describeAccess(const Access &A) {

  StringRef Who =
      A.Call.Name.starts_with("container") ? "the container" : A.Call.Name;
  return ((Who.empty() ? "the host" : Who) +
          (A.Writes ? " writes " : " reads ") + (A.Direct ? "" : "through ") +
          quote(A.Pointer.text(), A.Direct ? "an object" : "a pointer"))
      .str();
}

static void noteCallsUntil(Draft &D, const CallStack *Stack,
                           const CallStack *Known) {
  for (unsigned Count = 0; Stack && Count < MaxCallNotes;
       Stack = Stack->Outer) {
    while (Known && Known->Depth > Stack->Depth)
      Known = Known->Outer;
    if (Stack == Known)
      return;
    if (Stack->Callee.empty() || !Stack->Call)
      continue;
    ++Count;
    std::string Callee =
        Stack->Callee == "lambda" ? "a lambda" : quote(Stack->Callee);
    D.note(Stack->Call,
           Stack->IsLaunch ? "in kernel " + Callee + ", launched here"
           : Stack->Destroys
               ? "in " + Callee + ", which runs when this is destroyed"
               : "in " + Callee + ", called here");
  }
}

void noteCalls(Draft &D, const CallStack *Stack) {
  noteCallsUntil(D, Stack, nullptr);
}

void noteSite(Context &C, Draft &D, Site At, const Twine &Message) {
  D.note(At.Where, Message);
  noteCallsUntil(D, At.Stack, C.Mem.Here.Stack);
}

void noteOrigin(Context &C, Draft &D, Value Pointer) {
  const Object &O = C.object(Pointer);
  std::string Memory = memoryName(C, Pointer);
  if (O.Inferred)
    D.note(C.Program.Slots.example(O.Source.Slot),
           "every pointer that the program stores there is to " + Memory +
               ", as here");
  else if (O.Allocator != models::Family::None && O.Origin.Where)
    noteSite(C, D, O.Origin,
             (O.Name.empty() ? "the " + Memory + " is"
                             : quote(O.Name) + " points to " + Memory) +
                 " allocated here");
  else if (O.Type && O.Origin.Where && O.Kind != Object::Literal)
    D.note(O.Origin.Where, quote(O.Name, "this object") + " is in " + Memory);
  if (const Trace *Back = findTrace(Pointer.History, {Trace::Fetched}))
    noteSite(C, D, Back->At,
             "the pointer is copied here from the device, as it is");
}

void noteKernelUse(Context &C, Draft &D, const Access &A) {
  D.note(A.Pointer.Where.orElse(C.Mem.Here.Where),
         Twine("the device ") + (A.Writes ? "writes " : "reads ") +
             (A.Direct ? "" : "through ") + quote(A.Pointer.text(), "it") +
             " here");
}

} // namespace cudatidy::checks
