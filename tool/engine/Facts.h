// What the branches taken so far say about symbolic integers, as a range for
// each polynomial that was tested.

#ifndef CUDA_TIDY_ENGINE_FACTS_H
#define CUDA_TIDY_ENGINE_FACTS_H

#include "engine/Numbers.h"

namespace cudatidy::engine {

class Facts {
public:
  Range range(Numbers &N, Num X, unsigned Depth = 0) const;
  /// Whether X is nonzero, if that is certain either way.
  std::optional<bool> decide(Numbers &N, Num X, unsigned Depth = 0) const;
  void assume(Numbers &N, Num X, bool Nonzero);
  void restrict(Numbers &N, Num X, Range R);
  /// Keeps what also holds in the other.
  void join(const Facts &Other);

private:
  struct Fact {
    Num Subject;
    Range Bounds;
    std::optional<int64_t> Excluded; ///< The last value that it is not.
    uint64_t ExcludedSmall = 0; ///< A bit for each such value from 0 to 63.

    bool excludes(int64_t X) const {
      return Excluded == X ||
             (X >= 0 && X < 64 && (ExcludedSmall >> X & 1) != 0);
    }
  };
  const Fact *find(Num Subject) const;
  Fact &entry(Num Subject);
  Range rangeOfSymbol(Numbers &N, Num X, unsigned Depth) const;

  std::vector<Fact> Known;
};

} // namespace cudatidy::engine

#endif
