// Abstract values, the objects that they point to, and the traces that say
// where they came from.

#ifndef CUDA_TIDY_ENGINE_VALUE_H
#define CUDA_TIDY_ENGINE_VALUE_H

#include "engine/Numbers.h"
#include "ir/Unit.h"
#include "models/Model.h"
#include "report/Finding.h"

namespace cudatidy::engine {

/// A span together with its unit.
struct Place {
  const ir::Unit *U = nullptr;
  ir::SpanId Span = ir::SpanId::None;

  explicit operator bool() const { return Span != ir::SpanId::None; }
  bool operator==(const Place &) const = default;
  std::pair<const ir::Unit *, uint32_t> key() const {
    return {U, uint32_t(Span)};
  }
  Place orElse(Place Other) const { return *this ? *this : Other; }
  llvm::StringRef text() const { return *this ? U->text(Span) : ""; }
  bool editable() const { return *this && (*U)[Span].Editable != 0; }
  Location location() const {
    const ir::Span &S = (*U)[Span];
    return {U->Files[S.File], S.Line, S.Column, S.EndLine, S.EndColumn};
  }
};

/// A type together with its unit.
struct TypeRef {
  const ir::Unit *U = nullptr;
  ir::TypeId Id = ir::TypeId::None;

  explicit operator bool() const { return Id != ir::TypeId::None; }
  const ir::Type *operator->() const { return &(*U)[Id]; }
  bool is(ir::Type::Kinds Kind) const { return *this && (*this)->Kind == Kind; }
  /// Whether it says more than that there are bytes.
  bool isTyped() const {
    return *this && !is(ir::Type::Void) && !is(ir::Type::Byte);
  }
  llvm::StringRef name() const { return *this ? (*U)[(*this)->Name] : "void"; }
  int64_t size() const { return *this ? (*this)->Size : 0; }
  TypeRef element() const {
    return *this ? TypeRef{U, (*this)->Element} : TypeRef();
  }
  /// What is left when every array dimension is taken off.
  TypeRef innermost() const {
    return is(ir::Type::Array) ? element().innermost() : *this;
  }
};

/// A call that has been entered, and the calls around it.
struct CallStack {
  const CallStack *Outer;
  Place Call;
  llvm::StringRef Callee;
  unsigned Depth;
  bool IsLaunch, Destroys;
};

/// A place, and the calls that led there.
struct Site {
  Place Where;
  const CallStack *Stack = nullptr;
};

/// The place, or for generated code the nearest call that has one.
inline Place visiblePlace(Site At) {
  for (; !At.Where && At.Stack; At.Stack = At.Stack->Outer)
    At.Where = At.Stack->Call;
  return At.Where;
}

enum class ObjectId : uint32_t { None, Null, Uninitialised };
/// A global or a field, over all its instances in the program.
enum class SlotId : uint32_t { None };
/// Names contents that are unknown, so that two reads of them agree. Epochs
/// count up, and serve as the clock.
enum class Epoch : uint32_t { None };
struct Trace;

struct Value {
  enum Kinds : uint8_t { Unknown, Integer, Pointer, Function, VirtualTable };
  enum Flag : uint8_t {
    DeviceView = 1, ///< The address that the device has for it.
    Computed = 2,   ///< The result of arithmetic, and so perhaps a count.
  };
  Kinds Kind = Unknown;
  uint8_t Flags = 0;
  /// An ObjectId, a function's or class's number, or the Epoch of what is
  /// unknown.
  uint32_t Id = 0;
  /// The integer, or the pointer's offset in bytes.
  Num Number = Num::Zero;
  SlotId Slot = SlotId::None; ///< What the pointer is the address of.
  const Trace *History = nullptr;

  static Value integer(Num N, const Trace *History = nullptr) {
    return N == Num::Unknown ? Value() : Value{Integer, 0, 0, N, {}, History};
  }
  static Value pointer(ObjectId To, const Trace *History = nullptr) {
    return {Pointer, 0, uint32_t(To), Num::Zero, {}, History};
  }
  ObjectId object() const {
    return Kind == Pointer ? ObjectId(Id) : ObjectId::None;
  }
  /// Whether it points to an object, and is not null or uninitialised.
  bool points() const { return object() > ObjectId::Uninitialised; }
  Num number() const { return Kind == Integer ? Number : Num::Unknown; }
  bool has(Flag F) const { return (Flags & F) != 0; }
  bool same(const Value &V) const {
    return Kind == V.Kind && Id == V.Id && Number == V.Number;
  }
};

/// One step in a value's history, newest first.
struct Trace {
  enum Kinds : uint8_t {
    Declared, ///< Null or uninitialised from here on.
    Assigned, ///< Stored in memory here.
    Passed,   ///< An argument of a launch.
    Carried,  ///< Inside a record that is an argument of a launch.
    Captured, ///< Inside a closure that is an argument of a launch.
    Copied,   ///< Inside memory that was copied to the device.
    Reached,  ///< Inside memory that a kernel could read in place.
    Fetched,  ///< Inside memory that was copied from the device.
    Erased,   ///< Cast from a pointer to Type to one to bytes.
    Indexed,  ///< Subject[Operand], in elements of Size bytes, of a field of
              ///< Type.
    Loaded,   ///< Read from the address Subject.
    SizeOf,   ///< sizeof(Type), applied to the expression Detail if any.
    Scaled,   ///< The size Subject times the count Operand.
    Summed,   ///< Subject plus or minus Operand, one of them a size.
    Pitch,    ///< The pitch of the allocation Subject, in bytes.
    Rounded,  ///< Converted from floating point.
  };
  Kinds Kind;
  /// For SizeOf, the operand is an array parameter. For Scaled, the count is a
  /// literal. For Summed, it is `sizeof(p) / sizeof(*p)` of a pointer.
  bool Special = false;
  Site At;
  const Trace *Earlier = nullptr;
  TypeRef Type;
  Place Detail;
  Value Subject, Operand;
  int64_t Size = 0;
  Time Birth = 0;
};

/// The newest step of a history that is of one of the kinds.
inline const Trace *findTrace(const Trace *History,
                              std::initializer_list<Trace::Kinds> Kinds) {
  // Histories grow without bound in long programs, and only their end matters.
  for (unsigned Steps = 0; History && Steps < 32;
       History = History->Earlier, ++Steps)
    if (llvm::is_contained(Kinds, History->Kind))
      return History;
  return nullptr;
}

enum class Space : uint8_t {
  Unknown,
  Pageable,
  Pinned,
  Managed,
  DeviceOrManaged, ///< Its allocator is chosen at run time.
  Device,
  Symbol,  ///< A __device__ or __constant__ variable.
  Private, ///< A thread's own, or its block's.
};

/// The space of a pointer that may be in either.
inline Space commonSpace(Space A, Space B) {
  auto NeedsCudaFree = [](Space In) {
    return In >= Space::Managed && In <= Space::Device;
  };
  return A == B                                 ? A
         : NeedsCudaFree(A) && NeedsCudaFree(B) ? Space::DeviceOrManaged
                                                : Space::Unknown;
}

/// Why the space of a pointer is not known.
enum class Doubt : uint8_t { Input, Call, Budget, Paths, Memory };

/// What never changes about an object.
struct Object {
  enum Kinds : uint8_t {
    Local,
    Temporary,
    Parameter,
    Global,
    Literal,
    Allocation,
    Handle,   ///< A stream, an event or a library's handle.
    Symbolic, ///< Whatever an unknown pointer points to.
    Derived,  ///< One of its parents, and it is not known which.
  };
  Kinds Kind = Symbolic;
  Space In = Space::Unknown;
  models::Family Allocator = models::Family::None;
  Doubt Why = Doubt::Input;
  bool Many = false; ///< Stands for all that a loop allocated at one site.
  bool Constant = false;
  bool InGraph = false;  ///< Each launch of a graph allocates it anew.
  bool Inferred = false; ///< Its space is that of all stores to Source.
  Time Birth = 0;
  uint32_t Swept = 0;        ///< The last of Memory's sweeps that came to it.
  Epoch Blank = Epoch::None; ///< Of the contents that nobody has written.
  Site Origin;
  llvm::StringRef Name; ///< The variable's, or that of what first held it.
  llvm::StringRef By;   ///< The function that allocated it.
  TypeRef Type;         ///< The variable's, or the elements' of an allocation.
  Num Size = Num::Unknown;
  const Trace *SizeHistory = nullptr;
  Place SizeArgument;
  Place Destructor; ///< The user's own, once it has run.
  Num Pitch = Num::Unknown, Width = Num::Unknown;
  Num NonNull = Num::One;
  Num Device = Num::Unknown; ///< That was current when it was allocated.
  Value Initial;             ///< What a global holds before it is written.
  Value Replaced;            ///< What the allocation was stored over.
  Value Source; ///< The address from which the pointer to it was read.
  llvm::SmallVector<ObjectId, 2> Parents;
  /// The objects that have ever held a pointer to it.
  llvm::SmallVector<ObjectId, 2> Holders;

  bool isVariable() const { return Kind <= Literal; }
  bool isCudaAllocation() const {
    return Allocator == models::Family::Device ||
           Allocator == models::Family::Managed ||
           Allocator == models::Family::Pinned;
  }
};

} // namespace cudatidy::engine

#endif
