// Sorts a request's flags in two. A Toolchain holds those that decide what the
// system's headers mean, and is shared by many files. FileOptions hold the
// rest, which differ from folder to folder and must not multiply precompiled
// headers.

#ifndef CUDA_TIDY_FRONTEND_PARSE_OPTIONS_H
#define CUDA_TIDY_FRONTEND_PARSE_OPTIONS_H

#include "frontend/parse/Parse.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace cudatidy {

/// A copy of these libraries in the user's tree is not the user's code.
constexpr llvm::StringLiteral LibraryPrefixes[] = {"thrust/", "cub/",
                                                   "cuda/std/"};

struct MacroOption {
  std::string Definition; ///< NAME, NAME=VALUE or NAME(ARGS)=VALUE.
  bool Undefine = false;

  llvm::StringRef name() const;
};

struct FileOptions {
  /// Folders of -iquote, -I and -idirafter. All hold the user's own headers.
  std::vector<std::string> Quoted, Angled, After;
  std::vector<MacroOption> Macros;
  std::vector<std::string> Forced; ///< -include

  /// What is left to apply once a layer has been parsed with these options.
  FileOptions foldersOnly() const { return {Quoted, Angled, After}; }
  /// Equal for equal options.
  std::string identity() const;
};

struct Toolchain {
  ParseRequest::Languages Language = ParseRequest::Cuda;
  bool HasToolkit = false;
  /// Null if Clang's driver rejected the flags.
  std::shared_ptr<const clang::CompilerInvocation> Invocation;
  /// The first mistake that the driver found in the flags.
  std::string Complaint;
  /// The folders of system headers, in the order of search.
  std::vector<std::string> Folders;
  /// Those of them that belong to the machine or the toolkit.
  std::vector<std::string> Installed;
  /// A standard header that the machine lacks, if there is one.
  std::string MissingStandardHeader;
  /// Equal for toolchains that parse alike.
  std::string Identity;
};

/// Runs Clang's driver once for each set of shared flags.
class Toolchains {
public:
  /// Fills Own with the flags that the toolchain leaves out.
  std::shared_ptr<const Toolchain> get(const ParseRequest &Request,
                                       FileOptions &Own);

private:
  std::map<std::vector<std::string>, std::shared_ptr<const Toolchain>> Known;
};

} // namespace cudatidy

#endif
