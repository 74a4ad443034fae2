#include "checks/Checks.h"
#include "llvm/Support/raw_ostream.h"

// Placeholders that let the other parts link until the engine lands.
namespace cudatidy {
llvm::ArrayRef<CheckInfo> allChecks() {
  static const CheckInfo All[] = {{"cuda-copy-direction", true},
                                  {"cuda-copy-in-loop", true},
                                  {"cuda-device-pointer-on-host", true},
                                  {"cuda-host-pointer-on-device", true},
                                  {"cuda-incomplete-analysis", true},
                                  {"cuda-indirection", true},
                                  {"cuda-launch-shape", true},
                                  {"cuda-loop-index", true},
                                  {"cuda-lost-allocation", true},
                                  {"cuda-memset-value", true},
                                  {"cuda-mismatched-free", true},
                                  {"cuda-missing-sync", true},
                                  {"cuda-pitch", true},
                                  {"cuda-shallow-copy", true},
                                  {"cuda-size-mismatch", true},
                                  {"cuda-sizeof-pointer", true},
                                  {"cuda-symbol-misuse", true},
                                  {"cuda-unallocated-pointer", true},
                                  {"cuda-unchecked-error", false},
                                  {"cuda-use-after-free", true}};
  return All;
}
AnalysisResult analyse(const ir::Program &, const AnalysisOptions &) {
  return {};
}
void Statistics::add(const Statistics &) {}
llvm::Error models::validate(const Description &) {
  return llvm::Error::success();
}
std::vector<ir::Program> ir::link(llvm::ArrayRef<const Unit *> Units) {
  std::vector<Program> Programs;
  for (const Unit *U : Units)
    Programs.push_back({{U}, {true}});
  return Programs;
}
void ir::print(const Unit &, llvm::raw_ostream &) {}
} // namespace cudatidy
