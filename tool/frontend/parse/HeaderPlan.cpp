#include "frontend/parse/HeaderPlan.h"
#include "frontend/parse/Embedded.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Headers that are parsed together when a file needs most of them.
struct Group {
  enum Kinds : uint8_t {
    Basics,  ///< The C library that nvcc includes, for files that are not CUDA.
    Runtime, ///< Likewise the runtime API, if the file includes it.
    Standard, ///< The most used parts of the C++ library.
    Library,  ///< Wanted by a header whose name starts with Prefix.
  };
  Kinds Kind;
  StringLiteral Headers;
  StringLiteral Prefix = "";
};

} // namespace

/// The dearer and the more common come first: a layer is built again for each
/// different set of layers before it.
constexpr Group Groups[] = {
    {Group::Basics, "stdio.h stdlib.h string.h math.h time.h limits.h ctype.h"},
    {Group::Standard,
     "iostream string vector algorithm fstream sstream iomanip "
     "chrono memory numeric array stdexcept"},
    {Group::Runtime, "cuda_runtime.h", "cuda_runtime.h"},
    {Group::Library,
     "thrust/device_vector.h thrust/host_vector.h thrust/device_ptr.h "
     "thrust/execution_policy.h thrust/copy.h thrust/count.h thrust/extrema.h "
     "thrust/fill.h thrust/for_each.h thrust/functional.h thrust/generate.h "
     "thrust/reduce.h thrust/scan.h thrust/sequence.h thrust/sort.h "
     "thrust/transform.h thrust/transform_reduce.h "
     "thrust/iterator/constant_iterator.h thrust/iterator/counting_iterator.h "
     "thrust/iterator/zip_iterator.h",
     "thrust/"},
    {Group::Library, "cub/cub.cuh", "cub/"},
    {Group::Library, "cooperative_groups.h cooperative_groups/reduce.h",
     "cooperative_groups"},
};

/// Other headers that are slow to parse, and need nothing included before them.
constexpr StringLiteral SlowHeaders[] = {"ATen/",
                                         "Eigen/",
                                         "bits/stdc++.h",
                                         "boost/",
                                         "cooperative_groups/",
                                         "cub/",
                                         "cublasLt.h",
                                         "cublas_v2.h",
                                         "cuda.h",
                                         "cuda/",
                                         "cuda_bf16.h",
                                         "cuda_fp",
                                         "cuda_pipeline.h",
                                         "cudnn.h",
                                         "curand_kernel.h",
                                         "cusolverDn.h",
                                         "cusparse",
                                         "cute/",
                                         "cutlass/",
                                         "eigen3/",
                                         "glm/",
                                         "gtest/",
                                         "mma.h",
                                         "nccl.h",
                                         "nvtx3/",
                                         "opencv2/",
                                         "pybind11/",
                                         "thrust/",
                                         "torch/"};

/// Standard headers that cost next to nothing once the groups are parsed, or
/// that mean something else each time they are included.
constexpr StringLiteral QuickHeaders[] = {
    "exception",   "initializer_list", "ios",    "iosfwd",  "istream",
    "iterator",    "limits",           "new",    "ostream", "tuple",
    "type_traits", "typeinfo",         "utility"};
constexpr StringLiteral SlowHeadersWithC[] = {"chrono", "complex",
                                              "condition_variable"};

static bool isSlowStandardHeader(StringRef Name) {
  return Name.find_first_of("./") == StringRef::npos &&
         !is_contained(QuickHeaders, Name) &&
         (!Name.starts_with("c") || is_contained(SlowHeadersWithC, Name));
}

static bool isSlow(StringRef Name) {
  return isSlowStandardHeader(Name) || any_of(SlowHeaders, [&](StringRef Slow) {
           return Name.starts_with(Slow);
         });
}

/// Whether a header brings much of the C++ library with it.
static bool needsStandardLibrary(StringRef Name) {
  return Name == "cooperative_groups.h" ||
         (isSlow(Name) && (!Name.ends_with(".h") || Name.contains('/')));
}

static bool isWanted(const Group &G, StringRef Name,
                     ParseRequest::Languages Language) {
  if (G.Kind == Group::Basics)
    return Language != ParseRequest::Cuda;
  if (G.Kind == Group::Runtime)
    return Language != ParseRequest::Cuda && Name == G.Prefix;
  if (Language == ParseRequest::C)
    return false;
  return G.Kind == Group::Standard ? needsStandardLibrary(Name)
                                   : Name.starts_with(G.Prefix);
}

static std::string includeLine(StringRef Name) {
  return ("#include <" + Name + ">\n").str();
}

std::vector<LayerSource> planLayers(ParseRequest::Languages Language,
                                    const SystemIncludes &Includes,
                                    StringRef Macros) {
  std::vector<LayerSource> Plan;
  if (Language == ParseRequest::Cuda)
    Plan.push_back(
        {.Text = includeLine((EmbeddedRoot + "dialect/nvcc.h").str()),
         .Kind = LayerKind::Implicit});
  auto Add = [&](StringRef Text, bool IsLibrary) {
    Plan.push_back({(std::exchange(Macros, "") + Text).str()});
    if (IsLibrary)
      Plan.back().Own.Angled = Includes.LibraryFolders;
  };

  auto Rest = Includes.Names;
  for (const Group &G : Groups) {
    bool Wanted = any_of(Includes.Names, [&](StringRef Name) {
      return isWanted(G, Name, Language);
    });
    if (!Wanted)
      continue;
    std::string Text;
    for (StringRef Name : split(G.Headers, ' ')) {
      Text += includeLine(Name);
      Rest.erase(Name.str());
    }
    Add(Text, /*IsLibrary=*/G.Kind == Group::Library);
  }

  std::string Text;
  for (StringRef Name : Rest)
    if (isSlow(Name) &&
        (Language != ParseRequest::C || !needsStandardLibrary(Name)))
      Text += includeLine(Name);
  if (!Text.empty())
    Add(Text, /*IsLibrary=*/true);
  return Plan;
}

std::vector<LayerSource> planOpenings(ArrayRef<Opening> Openings,
                                      const FileOptions &Own) {
  std::vector<LayerSource> Plan;
  for (const Opening &Next : Openings)
    Plan.push_back({Next.Text, LayerKind::Project,
                    Plan.empty() ? Own : Own.foldersOnly()});
  return Plan;
}

} // namespace cudatidy
