// One run of Clang over one file, set up to do as little as it can: no
// warnings, no bodies of functions in system headers, no instantiation that
// nobody asked for. It serves both the user's files and precompiled headers.

#ifndef CUDA_TIDY_FRONTEND_PARSE_COMPILATION_H
#define CUDA_TIDY_FRONTEND_PARSE_COMPILATION_H

#include "frontend/parse/Options.h"
#include "frontend/parse/SourceFiles.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class CompilerInstance;
class Decl;
class DiagnosticConsumer;
class Preprocessor;
class Sema;
} // namespace clang

namespace cudatidy {

class Compilation {
public:
  struct Input {
    const Toolchain &Chain;
    const FileOptions &Own;
    llvm::IntrusiveRefCntPtr<SourceFiles> Files;
    std::string MainFile;
    std::string Precompiled; ///< What comes before the file, if anything.
    bool IsPrefix = false;   ///< Whether precompile() will be called.
  };

  Compilation(const Input &In, clang::DiagnosticConsumer &Errors);
  ~Compilation();

  /// Whether the main file and the precompiled header could be opened. If not,
  /// nothing else may be called.
  bool isReady() const { return Ready; }

  clang::Preprocessor &preprocessor();

  /// Parses, then calls Use with the top-level declarations outside system
  /// headers. Templates can still be instantiated at that time.
  void parse(
      llvm::function_ref<void(clang::Sema &, std::vector<clang::Decl *>)> Use);

  /// Parses, and returns the precompiled header, which is to be found at Path.
  std::string precompile(llvm::StringRef Path);

private:
  std::unique_ptr<clang::CompilerInstance> Instance;
  std::string Precompiled;
  bool Ready = false;
};

} // namespace cudatidy

#endif
