// The part of a run that explains one fault: a few objects, a few rows of each,
// and the steps that touched them.

#ifndef CUDA_TIDY_DIAGRAM_SCENE_H
#define CUDA_TIDY_DIAGRAM_SCENE_H

#include "diagram/Moment.h"
#include "diagram/Rows.h"

namespace cudatidy::diagram {

struct Box {
  ObjectId Id;
  Num Size;
  Shape Form;
  std::vector<Row> Rows;
};

class Scene {
public:
  Scene(const Memory &Mem, std::vector<const Moment *> Earlier,
        const Moment &Fault);

  const Memory &Mem;
  const Moment &Fault;
  std::vector<Box> Boxes;
  std::vector<const Moment *> Steps; ///< The fault is the last.

  /// The index of the box that a pointer points into.
  std::optional<size_t> boxOf(Value Pointer) const;
  /// Whether a value that points nowhere is the one that the fault used.
  bool isBlamed(Value V) const;

private:
  ObjectId drawnAs(ObjectId Id) const;
  bool isOutOfReach() const;

  const Contents *lastContents(ObjectId Id) const;
  void include(ObjectId Id);
  void includeSlot(Value Address);
  void includeFormerSlot(ObjectId Holder, ObjectId Target);
  void includeHolders(const Moment &At, size_t Limit,
                      llvm::function_ref<bool(Value)> Wanted);
  void includeHoldersOf(size_t First, size_t Limit);
  void includePartners(size_t End);
  void includeTargets(size_t End);
  void chooseRows(Box &B);
  void addRow(Box &B, Row New);
  void chooseSteps();

  std::vector<const Moment *> Path;
};

/// The scene as the JSON that tool/html/page/types.d.ts describes.
Diagram serialise(const Scene &S);

} // namespace cudatidy::diagram

#endif
