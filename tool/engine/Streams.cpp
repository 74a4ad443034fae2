// Which work the host has waited for. Whatever is in doubt counts as a wait.

#include "engine/Interpreter.h"

namespace cudatidy::engine {

using models::Effect;
using models::Role;

constexpr size_t MaxPending = 32;

/// Null for the default stream, and none if it is not known which it is.
ObjectId Interpreter::streamOf(Value Handle) const {
  if (Handle.object() == ObjectId::Null || Handle.number() == Num::Zero)
    return ObjectId::Null;
  return Handle.points() && object(Handle).Kind == Object::Handle
             ? Handle.object()
             : ObjectId::None;
}

/// Whether the work is done once a stream, or an event, is.
bool Interpreter::isCoveredBy(State &S, const PendingWork &Work,
                              ObjectId Stream) {
  auto Blocks = [&](ObjectId Id) {
    return Id == ObjectId::Null ||
           Mem.load(S, Value::pointer(Id), ir::Scalar::Integer, 4).number() !=
               Num::One;
  };
  auto Precedes = [&](ObjectId Earlier) {
    return Earlier == Stream || Earlier == ObjectId::None ||
           (Stream == ObjectId::Null && Blocks(Earlier)) ||
           (Earlier == ObjectId::Null && Blocks(Stream));
  };
  return Stream == ObjectId::None || Precedes(Work.Stream) ||
         llvm::any_of(Work.Followers, Precedes);
}

void Interpreter::waitFor(State &S, ObjectId Stream) {
  llvm::erase_if(S.Pending, [&](const PendingWork &Work) {
    return isCoveredBy(S, Work, Stream);
  });
}

void Interpreter::issue(State &S, PendingWork Work) {
  Space In = Mem.space(S, Work.Target);
  if ((In != Space::Pinned && In != Space::Managed) || S.Capturing ||
      Mem.OnDevice)
    return;
  llvm::erase_if(S.Pending, [&](const PendingWork &Old) {
    return Old.Target == Work.Target && Old.Begin == Work.Begin &&
           Old.End == Work.End && Old.Writes == Work.Writes &&
           Old.Stream == Work.Stream;
  });
  Work.When = Mem.now();
  if (S.Pending.size() < MaxPending)
    S.Pending.push_back(std::move(Work));
}

void Interpreter::synchronise(State &S, LibraryCall &C) {
  const models::Model &M = C.Model;
  if (M.Does == Effect::BeginCapture || M.Does == Effect::EndCapture)
    S.Capturing = M.Does == Effect::BeginCapture;
  if (M.Blocking || M.Does == Effect::WaitForDevice ||
      M.Does == Effect::WaitForStream || M.Does == Effect::WaitForEvent)
    if (C.Info.IsCuda && !C.Info.Ignored && M.Allocator == models::Family::None)
      S.UncheckedLaunch = {};
  if (S.Pending.empty())
    return;
  ObjectId Stream =
      C[Role::Stream].Present ? streamOf(C[Role::Stream].V) : ObjectId::Null;
  ObjectId Event = streamOf(C[Role::Event].V);
  auto IsBehindEvent = [&](const PendingWork &Work) {
    return Event == ObjectId::None ||
           llvm::is_contained(Work.Followers, Event) ||
           llvm::is_contained(Work.Followers, ObjectId::None);
  };
  auto Follow = [](PendingWork &Work, ObjectId Follower) {
    if (!llvm::is_contained(Work.Followers, Follower))
      Work.Followers.push_back(Follower);
  };
  bool Undescribed = M.IsCuda && M.Positional.empty() && M.Named.empty() &&
                     M.Rest.Is == Role::Unlisted;
  if (M.Does == Effect::WaitForDevice || Undescribed ||
      (M.Blocking && C.Info.Name.starts_with("thrust")))
    S.Pending.clear();
  else if (M.Blocking || M.Does == Effect::WaitForStream)
    waitFor(S, Stream);
  else if (M.Does == Effect::WaitForEvent)
    llvm::erase_if(S.Pending, IsBehindEvent);
  for (PendingWork &Work : S.Pending)
    if (M.Does == Effect::RecordEvent && isCoveredBy(S, Work, Stream))
      Follow(Work, Event);
    else if (M.Does == Effect::StreamWaitsForEvent && IsBehindEvent(Work))
      Follow(Work, Stream);
}

} // namespace cudatidy::engine
