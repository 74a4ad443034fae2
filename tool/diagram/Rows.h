// From the engine's byte offsets to the fields and elements that the user
// wrote. Nothing here changes the run, as a read through Memory would.

#ifndef CUDA_TIDY_DIAGRAM_ROWS_H
#define CUDA_TIDY_DIAGRAM_ROWS_H

#include "engine/Memory.h"

namespace cudatidy::diagram {

using namespace engine;

/// A field or an element of an object, or the same field of many elements.
struct Row {
  std::string Label; ///< Such as "[2].next"; empty for the whole object.
  int64_t Offset = 0;
  TypeRef Type;
  bool IsPointer = false;
  bool Varies = false; ///< Whether it stands for any index, and says "[i]".
};

/// How an object's bytes are to be named.
struct Shape {
  TypeRef Element;
  bool IsArray = false;

  /// Memory of no type is taken for a table of pointers.
  int64_t unit() const { return Element.size() > 0 ? Element.size() : 8; }
  Row rowAt(int64_t Offset, bool Varies = false) const;
  Row rowAt(const Numbers &N, Num Offset) const;
  Row rowOf(const Numbers &N, const Cell &C) const;
  /// The rows that are worth showing whatever is in them.
  std::vector<Row> firstRows(std::optional<int64_t> Bytes) const;
  Value valueIn(const Numbers &N, const Contents &In, const Row &R) const;
};

/// An object that came from outside has the type of the pointer that led to it.
Shape shapeOf(const Memory &Mem, ObjectId Id, Num Size);

/// What was last written at an offset.
Value valueAt(const Numbers &N, const Contents &In, int64_t Offset);

} // namespace cudatidy::diagram

#endif
