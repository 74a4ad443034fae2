// The instruction set. A function's code is one list in which every jump goes
// forward; a Loop instruction marks a stretch of the list that repeats. All
// variables live in memory, and registers hold only the intermediate values of
// one statement. Records are passed and returned by address.

#ifndef CUDA_TIDY_IR_INSTRUCTION_H
#define CUDA_TIDY_IR_INSTRUCTION_H

#include <cstdint>

namespace cudatidy::ir {

// Indices into a unit's tables. The first entry of each table means "none".
enum class StringId : uint32_t { None };
enum class SpanId : uint32_t { None };
enum class TypeId : uint32_t { None };
enum class FieldId : uint32_t { None };

/// An input of an instruction.
struct Operand {
  enum Kinds : uint32_t {
    None,     ///< Absent, or a value about which nothing is known.
    Register, ///< The value in a register.
    Local,    ///< The address of a local variable.
    Global,   ///< The address of a global variable or a string literal.
    Constant, ///< An entry of Unit::Constants.
    Function, ///< The address of a function.
    Class,    ///< The virtual table of an entry of Unit::Classes.
    Null,     ///< The null pointer.
  };
  Kinds Kind : 4 = None;
  uint32_t Index : 28 = 0;

  explicit operator bool() const { return Kind != None; }
  bool operator==(const Operand &) const = default;
};

enum class Opcode : uint8_t {
  Declare,   ///< Local A begins to live, uninitialised.
  End,       ///< Local A ceases to live.
  Statement, ///< A full statement ended, leaving Size registers in use.
  Move,      ///< Result = A.
  Load,      ///< Result = the Size bytes at A.
  Store,     ///< The Size bytes at A = B.
  Copy,      ///< The Size bytes at A = those at B.
  Zero,      ///< The Size bytes at A = 0.
  Forget,    ///< Unseen code may have changed or kept what A reaches.
  Field,     ///< Result = A + Size; Extra is the FieldId.
  Index,     ///< Result = A + B * Size; Extra is the SpanId of B.
  Binary,    ///< Result = A op B in Size bits; Extra is the BinaryOp.
  Convert,   ///< Result = A, of the given class, as an integer of Size bits.
  Retype,    ///< Result = A, a pointer to type Extra cast to type Size.
  SizeOf,    ///< Result = A, a size; Extra indexes Unit::SizeOfs.
  Builtin,   ///< Result = coordinate Size of the BuiltinVariable Extra.
  Call,      ///< Result = A(...); Extra indexes Unit::Calls.
  Launch,    ///< Kernel A runs on the device; Extra indexes Unit::Calls.
  Label,     ///< Paths meet, with Size registers in use.
  Jump,      ///< Go on at instruction Extra.
  Branch,    ///< Go on at instruction Extra if A is false.
  Loop,      ///< What follows repeats; Extra indexes Unit::Loops.
  Return,    ///< Leave the function with A.
  Stop,      ///< The path ends: a throw, or a call that never returns.
};

/// What kind of scalar an instruction reads or produces. A floating-point
/// constant is the bits of a double, and is only tested for equality.
enum class Scalar : uint8_t { Integer, Pointer, Float };

enum class BinaryOp : uint8_t {
  Add,
  Sub,
  Mul,
  Div,
  Rem,
  Shl,
  Shr,
  And,
  Or,
  Xor,
  Less,
  LessEqual,
  Equal,
  NotEqual,
  Min,
  Max,
};

enum class BuiltinVariable : uint8_t { ThreadIdx, BlockIdx, BlockDim, GridDim };

struct Instruction {
  enum Flag : uint16_t {
    Unsigned = 1,    ///< Binary, Convert: the type is unsigned.
    Volatile = 2,    ///< Load, Store.
    Inverted = 4,    ///< Branch: jump if A is true.
    LoopTest = 8,    ///< Branch: the condition of the innermost loop.
    Early = 16,      ///< Return: not the function's last statement.
    Destructed = 32, ///< End: a destructor of the user's has just run.
    /// Bookkeeping of a modelled class, not the user's code. If such a branch
    /// cannot be decided it jumps, and what B reaches is forgotten.
    Internal = 64,
    /// Load: the address of a standard container's elements, of Extra bytes
    /// each if their count follows it.
    Elements = 128,
  };
  Opcode Op = Opcode::Statement;
  Scalar Class = Scalar::Integer;
  uint16_t Flags = 0;
  uint32_t Result = 0; ///< A register.
  Operand A, B;
  uint32_t Extra = 0;
  /// For an access, the span's text is the expression that was accessed.
  SpanId Where = SpanId::None;
  int64_t Size = 0;

  bool has(Flag F) const { return (Flags & F) != 0; }
};

} // namespace cudatidy::ir

#endif
