#include "engine/Census.h"
#include "engine/Context.h"

namespace cudatidy {

void PointerDescription::agreeWith(const PointerDescription &Other) {
  if (Space != Other.Space)
    Space.clear();
  if (Size != Other.Size)
    Size.clear();
  if (Allocation != Other.Allocation)
    Allocation.reset();
}

void Statistics::add(const Statistics &Other) {
  for (const auto &[Where, Reason] : Other.Arguments)
    if (auto [Entry, New] = Arguments.try_emplace(Where, Reason); !New)
      Entry->second = std::min(Entry->second, Reason);
  Steps += Other.Steps;
  SkippedCalls += Other.SkippedCalls;
}

namespace engine {

llvm::StringRef spaceName(Space In) {
  static constexpr llvm::StringLiteral Names[] = {
      "",       "host",   "pinned", "managed", "device or managed",
      "device", "device", ""};
  return Names[size_t(In)];
}

static llvm::StringRef reason(const Context &C, Value V) {
  if (V.object() == ObjectId::Null || V.object() == ObjectId::Uninitialised ||
      C.space(V) != Space::Unknown)
    return "";
  switch (V.points() ? C.object(V).Why : Doubt::Memory) {
  case Doubt::Input:
    return "it comes from outside the analysed code";
  case Doubt::Call:
    return "a function with no body gave it, or may have changed it";
  case Doubt::Budget:
    return "a call was passed over to save time";
  case Doubt::Paths:
    return "paths disagree about it";
  case Doubt::Memory:
    break;
  }
  return "it was read from memory whose contents are unknown";
}

void Census::count(Context &C, const Use &Argument) {
  if (!Argument.Where)
    return;
  llvm::StringRef Reason = reason(C, Argument.V);
  auto [Entry, New] = Arguments.try_emplace(Argument.Where.key(), Reason);
  if (Reason.empty())
    Entry->second = Reason;
}

void Census::onTransfer(Context &C, const Transfer &T) {
  if (T.Call.IsCuda) {
    count(C, T.Dst);
    count(C, T.Src);
  }
}

void Census::onRelease(Context &C, const Release &R) {
  if (R.Call.IsCuda)
    count(C, R.Pointer);
}

void Census::onLaunch(Context &C, const Launch &L) {
  for (const Use &Argument : L.Arguments)
    if (Argument.Pointee && !Argument.has(ir::Argument::ByValue)) {
      count(C, Argument);
      if (C.Options.DescribePointers && Argument.Where != L.Call.Whole)
        describe(C, Argument.Where, Argument.V,
                 PointerDescription::LaunchArgument);
    }
}

void Census::onPointer(Context &C, Place Where, Value V, bool Declares) {
  describe(C, Where, V,
           Declares ? PointerDescription::Declaration
                    : PointerDescription::Use);
}

/// A place that sees several spaces, or sizes, is said to have none.
void Census::describe(Context &C, Place Where, Value V,
                      PointerDescription::Kinds Kind) {
  if (!Where || spaceName(C.space(V)).empty())
    return;
  const Object &O = C.object(V);
  PointerDescription Seen{Where.location(), Kind, spaceName(C.space(V)).str()};
  if (std::optional<int64_t> Bytes = C.constant(C.size(V)))
    Seen.Size = std::to_string(*Bytes) + " bytes";
  else if (O.SizeArgument && C.size(V) == O.Size)
    Seen.Size = (O.SizeArgument.text() + " bytes").str();
  if (O.Origin.Where)
    Seen.Allocation = O.Origin.Where.location();
  Pointers.try_emplace({Seen.Where, Kind}, Seen).first->second.agreeWith(Seen);
}

void Census::finish() {
  for (auto [Where, Reason] : Arguments)
    if (auto [Entry, New] = Result.Stats.Arguments.try_emplace(
            Place{Where.first, ir::SpanId(Where.second)}.location(), Reason);
        Reason.empty())
      Entry->second.clear();
  for (auto &Entry : Pointers)
    if (!Entry.second.Space.empty())
      Result.Pointers.push_back(std::move(Entry.second));
}

} // namespace engine
} // namespace cudatidy
