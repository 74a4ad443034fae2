// Copies and fills, of every shape.

#include "engine/Interpreter.h"

namespace cudatidy::engine {

using ir::Scalar;
using models::Role;
using models::Side;

/// Reads a member of a record that an argument points to.
Use Interpreter::field(State &S, const Use &Record, int64_t Offset,
                       Scalar Class, int64_t Size) {
  Use Member{.V = Mem.load(S, advance(Record.V, N.constant(Offset)), Class,
                           Size, true),
             .Present = true};
  const Trace *Set = findTrace(Member.V.History, {Trace::Assigned});
  Member.Where = Set ? Set->At.Where : Record.Where;
  return Member;
}

/// Reads a cudaMemcpy3DParms. With an array on either side, its extent is in
/// elements and so is left out.
Transfer Interpreter::describe3D(State &S, LibraryCall &C) {
  enum Layout : uint8_t {
    SrcArray = 0,
    SrcPtr = 32,
    DstArray = 64,
    DstPtr = 96,
    Extent = 128,
    Kind = 152
  };
  const Use &Job = C.Arguments[0];
  Transfer T{.Call = C.Info, .Kind = field(S, Job, Kind, Scalar::Integer, 4)};
  for (auto [Array, Pitched, Pointer, Pitch] :
       {std::tuple(SrcArray, SrcPtr, &T.Src, &T.SrcPitch),
        std::tuple(DstArray, DstPtr, &T.Dst, &T.DstPitch)})
    if (field(S, Job, Array, Scalar::Pointer).V.object() == ObjectId::Null) {
      *Pointer = field(S, Job, Pitched, Scalar::Pointer);
      *Pitch = field(S, Job, Pitched + 8, Scalar::Integer);
      if (Pointer->Where == Job.Where)
        Pointer->Member = Pointer == &T.Src ? "srcPtr" : "dstPtr";
      if (Pitch->Where == Job.Where)
        Pitch->Member = Pointer == &T.Src ? "srcPtr.pitch" : "dstPtr.pitch";
    }
  T.Depth = field(S, Job, Extent + 16, Scalar::Integer).V.number();
  T.Height = field(S, Job, Extent + 8, Scalar::Integer);
  if (T.Src.Present && T.Dst.Present)
    T.Bytes = field(S, Job, Extent, Scalar::Integer);
  return T;
}

void Interpreter::move(State &S, const Transfer &T) {
  Value To = T.Dst.V, From = T.Src.V;
  if (T.Offset.Present) {
    Value &Symbol = T.DstSide == Side::Symbol ? To : From;
    Symbol = advance(Symbol, T.Offset.V.number());
  }
  Num Bytes = T.is2D() ? Num::Unknown : T.Bytes.V.number();
  if (T.Dst.Claimed || T.Src.Claimed || T.Bytes.Claimed) {
    Mem.forget(S, From, Forget::Ownership);
    return Mem.forget(S, To, T.Dst.Claimed ? Forget::Softly : Forget::Wholly,
                      Doubt::Memory);
  }
  if (!T.Src.Present) {
    bool Clears = !T.is2D() && (T.Fill.Present ? T.Fill.V.number() == Num::Zero
                                               : !T.Call.IsCuda);
    return Mem.fill(S, To, Bytes,
                    Clears ? traced(Value::pointer(ObjectId::Null),
                                    {.Kind = Trace::Declared})
                           : Value());
  }
  auto OnHost = [&](Value V) {
    return space(V) == Space::Pageable || space(V) == Space::Pinned;
  };
  bool Uploads = T.Call.IsCuda && !OnHost(To),
       Downloads = T.Call.IsCuda && !OnHost(From);
  if (To.Slot != SlotId::None &&
      (!T.Dst.Pointee.isTyped() || T.Dst.Pointee.is(ir::Type::Pointer)))
    Program.Slots.noteStore(To.Slot, Space::Unknown);
  // Kernels that were not run may have changed any number on the device.
  Mem.copy(S, To, From, Bytes, !Downloads, [&](Value V) {
    if (V.Kind <= Value::Integer || (!Uploads && !Downloads))
      return V;
    return traced(V, {.Kind = Uploads ? Trace::Copied : Trace::Fetched,
                      .Detail = T.Src.Uncast.orElse(T.Src.Where),
                      .Subject = From});
  });
}

void Interpreter::transfer(State &S, LibraryCall &C) {
  Transfer T = C.Model.Does == models::Effect::Copy3D && !C.Arguments.empty()
                   ? describe3D(S, C)
                   : Transfer{C.Info,
                              C[Role::Dst],
                              C[Role::Src],
                              totalBytes(S, C),
                              C[Role::Height],
                              C[Role::DstPitch],
                              C[Role::SrcPitch],
                              C[Role::Kind],
                              C[Role::Offset],
                              C[Role::Value],
                              C.side(Role::Dst),
                              C.side(Role::Src)};
  T.Async = C.Model.Async;
  // A kind has a bit for each side that is the device.
  if (std::optional<int64_t> Kind = constant(T.Kind.V.number());
      Kind >= 0 && Kind < 4) {
    if (T.DstSide == Side::Either)
      T.DstSide = (*Kind & 1) != 0 ? Side::Device : Side::Host;
    if (T.SrcSide == Side::Either)
      T.SrcSide = (*Kind & 2) != 0 ? Side::Device : Side::Host;
  }
  if (T.Bytes.V.number() == Num::Zero) {
    if (T.Fill.Present && T.Call.IsCuda && !Mem.OnDevice)
      notify(&Observer::onTransfer, T);
    return;
  }
  bool Internal = C.Info.Name.starts_with("container");
  if (!Internal && !Mem.OnDevice)
    notify(&Observer::onTransfer, T);
  Side Caller = Mem.OnDevice ? Side::Device : Side::Host;
  Num Bytes = T.is2D() ? Num::Unknown : T.Bytes.V.number();
  for (const Use *Operand : {&T.Src, &T.Dst}) {
    if (!Operand->open() || Internal)
      continue;
    bool Writes = Operand == &T.Dst;
    bool Fills = !T.Src.Present && !T.Kind.Present && T.DstSide == Side::Device;
    access(S, {*Operand, C.Info,
               !C.Info.IsCuda ? Caller
               : Fills        ? Side::Device
                              : Side::Either,
               Writes, Bytes});
    if (!T.Async || !Operand->V.points())
      continue;
    ObjectId Stream = streamOf(C[Role::Stream].V);
    issue(S, {Operand->V.object(), Operand->V.Number,
              N.add(Operand->V.Number, Bytes), Writes, Stream, Mem.Here,
              C.Info.Name});
  }
  // With pageable memory the call may not return until the stream is done.
  for (const Use *Operand : {&T.Src, &T.Dst})
    if (T.Async && Operand->Present && space(Operand->V) <= Space::Pageable &&
        (Operand == &T.Dst ? T.DstSide : T.SrcSide) != Side::Device)
      waitFor(S, streamOf(C[Role::Stream].V));
  move(S, T);
}

} // namespace cudatidy::engine
