// A translation unit as plain data: everything the engine needs from a parse.
// The tables refer to each other by index, so a unit is stored and read back by
// copying them.

#ifndef CUDA_TIDY_IR_UNIT_H
#define CUDA_TIDY_IR_UNIT_H

#include "ir/Instruction.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace cudatidy::ir {

/// A run of entries in one of the unit's tables.
struct Slice {
  uint32_t Begin = 0, Size = 0;
};

/// A stretch of source. Lines and byte columns count from 1; the end is
/// exclusive. Code from a macro's body has the place where the macro is used.
struct Span {
  uint32_t File = 0; ///< Indexes Unit::Files.
  uint32_t Line = 0, Column = 0, EndLine = 0, EndColumn = 0;
  StringId Text = StringId::None;
  /// Whether Text is exactly what stands there, so that a fix may replace it.
  uint32_t Editable = 0;
};

struct Type {
  enum Kinds : uint32_t {
    Void,
    Byte,
    Integer,
    Float,
    Pointer,
    Array,
    Record,
    Container, ///< A library class that keeps its elements elsewhere.
  };
  Kinds Kind = Void;
  StringId Name = StringId::None;
  int64_t Size = 0;
  TypeId Element = TypeId::None; ///< Of a pointer, array or container.
  Slice Fields;
  uint16_t HoldsPointers = 0, InLibrary = 0;
};

struct Field {
  StringId Name = StringId::None;
  TypeId Owner = TypeId::None, Type = TypeId::None;
  uint32_t Offset = 0;
};

/// Where a variable lives.
enum class Storage : uint32_t {
  Plain,
  Device,
  Managed,
  Shared,
  Literal,
  Temporary, ///< Has no name in the source.
  Argument,  ///< The copy of a record that is passed by value.
  Reference, ///< Holds the address of what the name stands for.
};

struct Variable {
  StringId Name = StringId::None;
  TypeId Type = TypeId::None;
  SpanId Where = SpanId::None;
  Storage Kind = Storage::Plain;
};

struct Global : Variable {
  StringId Symbol = StringId::None; ///< None if no other unit can name it.
  uint16_t Defined = 0, Constant = 0;
};

struct SizeOf {
  TypeId Type = TypeId::None;
  SpanId Operand = SpanId::None; ///< None for the size of a type.
  /// Whether the operand is a parameter that was declared as an array.
  uint32_t Decayed = 0;
};

struct Argument {
  enum Flag : uint32_t {
    ReadOnly = 1,        ///< A pointer or reference to const.
    ByValue = 2,         ///< The address of a record that is passed by value.
    Reference = 4,       ///< The address that a reference is bound to.
    DeviceWrapped = 8,   ///< A pointer whose class says it is on the device.
    HostPolicy = 16,     ///< An execution policy that runs on the host.
    DevicePolicy = 32,   ///< An execution policy that runs on the device.
    OpaqueIterator = 64, ///< Chooses a side in a way that is not modelled.
  };
  Operand Value;
  TypeId Pointee = TypeId::None; ///< Before casts; None for a number.
  SpanId Where = SpanId::None;
  SpanId Uncast = SpanId::None; ///< The argument without its casts.
  Operand Callable;             ///< The operator() of a function object.
  uint32_t Flags = 0;

  bool has(Flag F) const { return (Flags & F) != 0; }
};

/// A call's arguments start with `this`, if there is one. Those of a launch
/// start with the addresses of its two dim3s, and its stream.
struct Call {
  Slice Arguments;
  Operand ResultAddress;             ///< Where a returned record goes.
  StringId Virtual = StringId::None; ///< The slot, for a virtual call.
  SpanId Callee = SpanId::None;      ///< The function's name.
  /// For an allocation, the statement around it, if that stands in a block.
  SpanId Statement = SpanId::None;
  TypeId Returned = TypeId::None;
};
constexpr unsigned LaunchConfigurationArguments = 3;

/// A local variable that a loop assigns.
struct LoopVariable {
  uint32_t Local = 0;
  uint32_t OnlyStepped = 0; ///< Changed by nothing but `++`, `+=` and the like.
  /// A constant or a local, if it takes one such step each time. A pointer's
  /// step is in bytes.
  Operand Step;
};

struct Loop {
  uint32_t End = 0; ///< The instruction after the last that repeats.
  Slice Variables;
};

struct Function {
  enum Flag : uint32_t {
    Defined = 1,
    Kernel = 2,
    DeviceOnly = 4,
    System = 8, ///< Declared in a system header.
    Main = 16,
    Damaged = 32,      ///< A parse error may have changed what it does.
    HostPassOnly = 64, ///< The device runs other code, under __CUDA_ARCH__.
    Lambda = 128,
    Constructor = 256,
    Destructor = 512,
    Method = 1024,      ///< The first parameter is `this`.
    Shared = 2048,      ///< Inline or a template: other units may have it too.
    Initialiser = 4096, ///< Runs before main.
    Finaliser = 8192,   ///< Runs after main.
    ReturnsRecord = 16384, ///< The last parameter is the result's address.
    Synthetic = 32768,     ///< Part of the model of a library class.
    ReturnsPointer = 65536,
    ForDevice = 131072, ///< Marked for the device, and perhaps the host too.
    Malformed = 262144, ///< Damaged, and no missing header is to blame.
  };
  StringId Name = StringId::None;   ///< Qualified, without template arguments.
  StringId Symbol = StringId::None; ///< None if no other unit can name it.
  SpanId Where = SpanId::None;
  uint32_t Flags = 0;
  Slice Code;
  Slice Locals; ///< Parameters first; a declaration has only those.
  uint32_t Parameters = 0;
  uint32_t Registers = 0;

  bool has(Flag F) const { return (Flags & F) != 0; }
};

struct VirtualSlot {
  StringId Name = StringId::None;
  uint32_t Function = 0;
};

/// A class with virtual functions.
struct Class {
  TypeId Type = TypeId::None;
  Slice Slots;
};

/// Why part of a file was not analysed, and what the user can do about it.
struct Gap {
  uint32_t File = 0; ///< Indexes Unit::Files.
  uint32_t Line = 1, Column = 1;
  std::string Cause, Cure;
};

struct Unit {
  /// Absolute paths, the main file first. No other table holds a path.
  std::vector<std::string> Files;
  std::optional<Gap> Incomplete;

  std::string Characters;
  std::vector<Slice> Strings{1};
  std::vector<Span> Spans{1};
  std::vector<Type> Types{1};
  std::vector<Field> Fields{1};
  std::vector<int64_t> Constants;
  std::vector<Global> Globals;
  std::vector<Function> Functions;
  std::vector<Class> Classes;
  std::vector<VirtualSlot> Slots;
  std::vector<Variable> Locals;
  std::vector<Instruction> Code;
  std::vector<Call> Calls;
  std::vector<Argument> Arguments;
  std::vector<Loop> Loops;
  std::vector<LoopVariable> LoopVariables;
  std::vector<SizeOf> SizeOfs;

  llvm::StringRef operator[](StringId Id) const {
    const Slice &S = Strings[uint32_t(Id)];
    return {Characters.data() + S.Begin, S.Size};
  }
  const Span &operator[](SpanId Id) const { return Spans[uint32_t(Id)]; }
  const Type &operator[](TypeId Id) const { return Types[uint32_t(Id)]; }
  const Field &operator[](FieldId Id) const { return Fields[uint32_t(Id)]; }
  llvm::StringRef text(SpanId Id) const { return (*this)[(*this)[Id].Text]; }

  /// The index of a path in Files, which gains it if need be.
  uint32_t addFile(llvm::StringRef Path);
};

template <typename T>
llvm::ArrayRef<T> slice(const std::vector<T> &Table, Slice S) {
  return {Table.data() + S.Begin, S.Size};
}

/// The bytes are meant for the same build of the tool. Reading checks their
/// length alone, so whoever stores them must guard them with a checksum.
std::string serialize(const Unit &U);
std::optional<Unit> deserialize(llvm::StringRef Bytes);

/// Writes the form that --dump-ir shows.
void print(const Unit &U, llvm::raw_ostream &OS);

} // namespace cudatidy::ir

#endif
