// What a library function does with its arguments, as the engine needs it: a
// parsed row of the table.

#ifndef CUDA_TIDY_MODELS_MODEL_H
#define CUDA_TIDY_MODELS_MODEL_H

#include "models/Description.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/GlobPattern.h"
#include <deque>

namespace cudatidy::models {

enum class Role : uint8_t {
  Unlisted, ///< Nothing is known: what it points to may be changed or kept.
  Ignored,
  Out,   ///< Receives the allocation, or whatever else the call makes.
  Bytes, ///< A size, or the width of a row.
  Count, ///< Multiplies the size.
  Height,
  PitchOut,
  Free,
  Dst,
  Src,
  DstPitch,
  SrcPitch,
  Kind,   ///< A cudaMemcpyKind.
  Offset, ///< Into the symbol.
  Value,  ///< What memory is filled with, or a mode or flags.
  Stream,
  Event,
  Handle,
  Read,   ///< By the side that calls.
  Write,  ///< By the side that calls.
  Text,   ///< Read, if it points to characters.
  Device, ///< Used by the device; written too unless it is const.
  Host,   ///< Used by the host; written too unless it is const.
  Scalar, ///< On the side that the handle says.
  Range,  ///< On the side that a Thrust policy or the pointer's class says.
};

/// Where a copy's operand has to be, if no kind says so.
enum class Side : uint8_t { Either, Host, Device, Symbol };

struct Parameter {
  Role Is = Role::Unlisted;
  Side On = Side::Either;
  bool MayBeNull = false;
};

/// An allocator and the deallocators that go with it.
enum class Family : uint8_t {
  None,
  Device,
  Managed,
  Pinned,
  Malloc,
  New,
  NewArray,
  Container,
  DeviceContainer,
};

enum class Effect : uint8_t {
  None,
  WaitForDevice,
  WaitForStream,
  WaitForEvent,
  Poll, ///< Tells whether work is done, which is as good as waiting.
  RecordEvent,
  StreamWaitsForEvent,
  BeginCapture,
  EndCapture,
  CreateHandle,
  CreateHostHandle,
  CreateDeviceHandle,
  SetHandleMode,
  Reset,
  SetDevice,

  Register,
  Unregister,
  DeviceAlias,
  SymbolAddress,
  SymbolSize,
  Attributes,
  Allocate3D,
  Copy3D,
  Launch,
  LaunchGraph,

  SizeQuery, ///< Only asks for a size if its first argument is null.
  ReturnsFirst,
  Resize,
  Length,
  Exit,
};

struct Model {
  std::vector<Parameter> Positional;
  llvm::StringMap<Parameter> Named;
  Parameter Rest;
  Family Allocator = Family::None;
  Effect Does = Effect::None;
  bool Async = false;    ///< Returns before the work is done.
  bool Blocking = false; ///< Waits for the default stream.
  bool Zeroes = false;
  bool IsCuda = false;

  Parameter parameter(unsigned Position, llvm::StringRef Name) const;
};

llvm::Expected<Model> parse(llvm::StringRef Roles);

/// Names, or globs, separated by spaces, and the roles that they all have.
struct Row {
  const char *Names, *Roles;
};
llvm::ArrayRef<Row> cudaFunctions();
llvm::ArrayRef<Row> hostFunctions();

class Table {
public:
  /// Leaves out descriptions that are not valid.
  explicit Table(llvm::ArrayRef<Description> Descriptions);
  static const Table &builtIn();

  const Model *find(llvm::StringRef Name) const;

private:
  void add(llvm::StringRef Names, llvm::StringRef Roles, bool IsCuda);

  std::deque<Model> Models;
  llvm::StringMap<const Model *> Exact;
  std::vector<std::pair<llvm::GlobPattern, const Model *>> Globs;
};

/// A function's name as the table and the messages have it: without the
/// version suffix that a header's macro adds.
llvm::StringRef plainName(llvm::StringRef Name);

} // namespace cudatidy::models

#endif
