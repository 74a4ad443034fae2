// Turns the options of nvcc, gcc or clang into the few that affect parsing, in
// Clang's spelling. Options come from files that nobody has vouched for, so
// only those on a list get through, and none on it can run a program, load a
// plugin or write a file.

#ifndef CUDA_TIDY_PROJECT_FLAGS_H
#define CUDA_TIDY_PROJECT_FLAGS_H

#include "frontend/parse/Parse.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cudatidy::project {

struct Flags {
  /// One string an option, except that "-include" is followed by its file.
  std::vector<std::string> Kept;
  std::optional<ParseRequest::Languages> Language; ///< From -x.
  /// Options that were left out, though they are not known to be harmless.
  std::vector<std::string> Refused;

  void append(const Flags &Other);
};

enum class Dialect : uint8_t {
  Gcc, ///< And clang.
  Nvcc ///< Where a comma separates the values of -I and -D.
};

using ReadFile =
    llvm::function_ref<std::optional<std::string>(llvm::StringRef Path)>;

/// Relative paths start from Folder. Read fetches options files.
Flags translateFlags(llvm::ArrayRef<std::string> Arguments, Dialect From,
                     llvm::StringRef Folder, ReadFile Read);

/// The variables through which the environment gives compilers include folders.
constexpr const char *IncludeVariables[] = {"CPATH", "C_INCLUDE_PATH",
                                            "CPLUS_INCLUDE_PATH"};

/// The options that those variables stand for.
Flags environmentFlags(bool IsC);

/// Splits text into words as a shell would, expanding nothing.
std::vector<std::string> splitCommand(llvm::StringRef Command);

/// The folder that an option of Flags::Kept searches for headers, or nothing.
llvm::StringRef includeFolder(llvm::StringRef Flag);

} // namespace cudatidy::project

#endif
