#include "checks/Checks.h"
#include "checks/Check.h"
#include "engine/Engine.h"

namespace cudatidy {

llvm::ArrayRef<CheckInfo> allChecks() {
  static const std::vector<CheckInfo> All = [] {
    std::vector<CheckInfo> List = {
#define CHECK(Make, Name, OnByDefault) {Name, OnByDefault},
#include "checks/Checks.def"
        {IncompleteAnalysis, true}};
    llvm::sort(List, [](auto &A, auto &B) { return A.Name < B.Name; });
    return List;
  }();
  return All;
}

AnalysisResult analyse(const ir::Program &Program,
                       const AnalysisOptions &Options,
                       engine::Observer *Witness) {
  std::vector<std::unique_ptr<checks::Check>> Checks;
#define CHECK(Make, Spelling, OnByDefault)                                     \
  Checks.emplace_back(checks::Make())->Name = Spelling;
#include "checks/Checks.def"
  llvm::SmallVector<engine::Observer *, 24> Observers;
  if (Witness)
    Observers.push_back(Witness);
  for (const auto &Check : Checks)
    Observers.push_back(Check.get());
  return engine::run(Program, Options, Observers);
}

} // namespace cudatidy
