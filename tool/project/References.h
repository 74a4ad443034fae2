// Which sources of a pool use and include which, going by names alone. It finds
// the rest of a file's program without parsing anything.

#ifndef CUDA_TIDY_PROJECT_REFERENCES_H
#define CUDA_TIDY_PROJECT_REFERENCES_H

#include "project/Sources.h"

namespace cudatidy::project {

using SourceList = std::vector<const Source *>;

class References {
public:
  References(Sources &All, SourceList Pool);

  /// The sources that define what S uses, nearest first.
  const SourceList &callees(const Source &S) { return node(S).Callees; }
  /// The sources that use what S defines, or that include it.
  const SourceList &callers(const Source &S);
  const SourceList &includers(llvm::StringRef Path) { return Includers[Path]; }
  /// The other sources of a library that use a pointer which S uses, and which
  /// a header of both declares.
  SourceList sharers(const Source &S);

  /// Whether S is compiled only as part of another source.
  bool isFragment(const Source &S);
  /// Whether the pool has all that the text of S itself uses.
  bool isResolved(const Source &S) { return node(S).Resolved; }
  /// Whether a main leads to S.
  bool isReached(const Source &S);

private:
  struct Node {
    SourceList Callees;
    bool Resolved = true;
  };
  const Node &node(const Source &S);
  bool resolve(const Source &S, Name N, llvm::StringRef Top, SourceList &Into);
  void guess(const Source &S, Name N, SourceList &Into);

  Sources &All;
  SourceList Pool;
  llvm::DenseMap<Name, SourceList> Definers; ///< Each sorted by path.
  llvm::StringMap<SourceList> Includers;
  std::map<const Source *, Node> Nodes;
  std::map<const Source *, SourceList> Callers;
  std::optional<llvm::DenseSet<const Source *>> Reached;
  bool HasCallers = false;
};

} // namespace cudatidy::project

#endif
