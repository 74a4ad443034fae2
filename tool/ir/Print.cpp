// The text that --dump-ir shows.

#include "ir/Unit.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

namespace cudatidy::ir {

static const char *const OpcodeNames[] = {
    "declare", "end",    "statement", "move",    "load",   "store",
    "copy",    "zero",   "forget",    "field",   "index",  "binary",
    "convert", "retype", "sizeof",    "builtin", "call",   "launch",
    "label",   "jump",   "branch",    "loop",    "return", "stop"};
static_assert(std::size(OpcodeNames) == size_t(Opcode::Stop) + 1);

static const char *const OperatorNames[] = {
    "+", "-", "*", "/",  "%",  "<<", ">>",  "&",
    "|", "^", "<", "<=", "==", "!=", "min", "max"};
static const char *const BuiltinNames[] = {"threadIdx", "blockIdx", "blockDim",
                                           "gridDim"};

static std::string show(const Unit &U, const Function &F, Operand O) {
  std::string Index = std::to_string(O.Index);
  switch (O.Kind) {
  case Operand::None:
    return "?";
  case Operand::Register:
    return "%" + Index;
  case Operand::Local:
    return ("&" + U[U.Locals[F.Locals.Begin + O.Index].Name] + "." + Index)
        .str();
  case Operand::Global:
    return ("@" + U[U.Globals[O.Index].Name] + "." + Index).str();
  case Operand::Constant:
    return std::to_string(U.Constants[O.Index]);
  case Operand::Function:
    return U[U.Functions[O.Index].Name].str();
  case Operand::Class:
    return ("vtable " + U[U[U.Classes[O.Index].Type].Name]).str();
  case Operand::Null:
    return "null";
  }
  return "";
}

static void print(const Unit &U, const Function &F, const Instruction &I,
                  llvm::raw_ostream &OS) {
  if (I.Op == Opcode::Move || I.Op == Opcode::Load ||
      (I.Op >= Opcode::Field && I.Op <= Opcode::Call))
    OS << '%' << I.Result << " = ";
  OS << (I.Op == Opcode::Binary ? OperatorNames[I.Extra]
                                : OpcodeNames[size_t(I.Op)]);
  if (I.A || I.B)
    OS << ' ' << show(U, F, I.A);
  if (I.B || I.Op == Opcode::Store || I.Op == Opcode::Copy)
    OS << ", " << show(U, F, I.B);
  if (I.Op == Opcode::Call || I.Op == Opcode::Launch) {
    OS << '(';
    const char *Separator = "";
    for (const Argument &A : slice(U.Arguments, U.Calls[I.Extra].Arguments))
      OS << std::exchange(Separator, ", ") << show(U, F, A.Value);
    OS << ')';
  } else if (I.Op == Opcode::Jump || I.Op == Opcode::Branch) {
    OS << (I.Op == Opcode::Jump           ? ""
           : I.has(Instruction::Inverted) ? " true"
                                          : " false")
       << " to " << I.Extra;
  } else if (I.Op == Opcode::Loop) {
    OS << " until " << U.Loops[I.Extra].End;
  } else if (I.Op == Opcode::Builtin) {
    OS << ' ' << BuiltinNames[I.Extra] << '.' << char('x' + I.Size);
  } else if (I.Op == Opcode::Retype) {
    OS << " to " << U[U[TypeId(I.Size)].Name] << " *";
  } else if (I.Op >= Opcode::Load && I.Op <= Opcode::Index) {
    OS << " [" << I.Size << ']';
  }
  if (I.Where != SpanId::None)
    OS << "  ; " << U[I.Where].Line << ':' << U[I.Where].Column;
}

void print(const Unit &U, llvm::raw_ostream &OS) {
  for (const Function &F : U.Functions) {
    // A body with nothing in it has only its return.
    if (F.Code.Size == 0 || (F.has(Function::Synthetic) && F.Code.Size == 1))
      continue;
    OS << (F.has(Function::Kernel) ? "kernel " : "function ")
       << (F.has(Function::Initialiser) ? "<initialiser>"
           : F.has(Function::Finaliser) ? "<finaliser>"
                                        : U[F.Name])
       << (F.has(Function::Damaged) ? " damaged" : "") << '\n';
    for (uint32_t At = 0; At < F.Code.Size; ++At) {
      OS << llvm::format("%5u  ", At);
      print(U, F, U.Code[F.Code.Begin + At], OS);
      OS << '\n';
    }
  }
}

} // namespace cudatidy::ir
