#include "project/Toolkit.h"
#include "project/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudatidy::project {

bool isToolkitInclude(Files &Disk, StringRef Folder) {
  return Disk.isFile(child(Folder, "cuda_runtime.h")) &&
         Disk.isFile(child(Folder, "driver_types.h"));
}

/// The folder whose include/ has the headers. Conda keeps it under targets/.
static std::string toolkitIn(Files &Disk, StringRef Folder) {
  for (StringRef Inner : {".", "targets/x86_64-linux", "targets/sbsa-linux"})
    if (std::string Root = resolve(Folder, Inner);
        isToolkitInclude(Disk, child(Root, "include")))
      return Root;
  return "";
}

std::string toolkitOf(Files &Disk, StringRef Nvcc) {
  SmallString<256> Real;
  if (!Nvcc.starts_with("/") || sys::fs::real_path(Nvcc, Real))
    return "";
  return toolkitIn(Disk, parent(parent(Real)));
}

Expected<std::string> findToolkit(Files &Disk, StringRef Option) {
  if (Option == "builtin")
    return "";
  if (!Option.empty()) {
    std::string Root = toolkitIn(Disk, resolve(currentFolder(), Option));
    if (Root.empty())
      return createStringError("'" + Option +
                               "' is not a CUDA Toolkit: it has no "
                               "include/cuda_runtime.h; give --cuda-path the "
                               "toolkit's top folder, or 'builtin'");
    return Root;
  }
  std::vector<std::string> Found;
  for (StringRef Variable : {"CUDA_PATH", "CUDA_HOME"})
    if (std::optional<std::string> Folder = sys::Process::GetEnv(Variable))
      Found.push_back(toolkitIn(Disk, resolve(currentFolder(), *Folder)));
  if (ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc"))
    Found.push_back(toolkitOf(Disk, *Nvcc));
  for (StringRef Folder : {"/usr/local/cuda", "/opt/cuda", "/usr"})
    Found.push_back(toolkitIn(Disk, Folder));
  erase(Found, "");
  SmallString<256> Real;
  if (Found.empty() || sys::fs::real_path(Found.front(), Real))
    return "";
  return std::string(Real);
}

bool isStandardHeader(StringRef Name) {
  static const StringSet<> Stems = {"assert",
                                    "complex",
                                    "ctype",
                                    "errno",
                                    "features",
                                    "fenv",
                                    "float",
                                    "inttypes",
                                    "limits",
                                    "locale",
                                    "malloc",
                                    "math",
                                    "memory",
                                    "signal",
                                    "stdarg",
                                    "stdbool",
                                    "stddef",
                                    "stdint",
                                    "stdio",
                                    "stdlib",
                                    "string",
                                    "time",
                                    "unistd",
                                    "wchar",
                                    "omp",
                                    "immintrin",
                                    "x86intrin",
                                    "builtin_types",
                                    "cooperative_groups",
                                    "cuComplex",
                                    "cublas",
                                    "cublas_v2",
                                    "cuda",
                                    "cuda_bf16",
                                    "cuda_fp16",
                                    "cuda_runtime",
                                    "cuda_runtime_api",
                                    "cufft",
                                    "curand",
                                    "curand_kernel",
                                    "cusparse",
                                    "device_functions",
                                    "device_launch_parameters",
                                    "driver_types",
                                    "host_defines",
                                    "math_constants",
                                    "math_functions",
                                    "vector_functions",
                                    "vector_types"};
  return Name.starts_with("thrust/") || Name.starts_with("cub/") ||
         (Name.consume_back(".h") && Stems.contains(Name));
}

bool isSystemHeader(Files &Disk, StringRef Toolkit, StringRef Name) {
  // Those of the C++ library have no extension.
  if (isStandardHeader(Name) || Name.find_first_of("./") == StringRef::npos)
    return true;
  auto Has = [&](const Twine &Folder) {
    return Disk.holds(Folder.str(), Name);
  };
  return Has("/usr/include") || Has("/usr/include/x86_64-linux-gnu") ||
         Has("/usr/include/aarch64-linux-gnu") || Has("/usr/local/include") ||
         (!Toolkit.empty() &&
          (Has(Toolkit + "/include") || Has(Toolkit + "/include/cccl")));
}

bool isSystemPath(StringRef Toolkit, StringRef Path) {
  for (StringRef Folder : {"/usr/include", "/usr/lib", "/usr/local/include"})
    if (isWithin(Path, Folder))
      return true;
  if (!isWithin(Path, Toolkit))
    return false;
  StringRef Inner = below(Toolkit, Path);
  return isWithin(Inner, "include") || isWithin(Inner, "targets");
}

} // namespace cudatidy::project
