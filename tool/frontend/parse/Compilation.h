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
class Expr;
class VarDecl;
class DiagnosticConsumer;
class Preprocessor;
class Sema;
struct PCHBuffer;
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
    std::string Output; ///< For precompile(): where the result will be found.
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

  /// Keeps the errors in the initialisers of the variables just declared from
  /// spreading. Clang would give up on every expression that uses one.
  void containErrors();

  /// Parses, and returns the precompiled header; nothing if Clang failed.
  llvm::StringRef precompile();

private:
  std::unique_ptr<clang::CompilerInstance> Instance;
  std::shared_ptr<clang::PCHBuffer> Output;
  /// The initialisers that are set aside until the parse ends.
  std::vector<std::pair<clang::VarDecl *, clang::Expr *>> Erroneous;
  unsigned Containments = 0;
  bool Ready = false;
};

} // namespace cudatidy

#endif
