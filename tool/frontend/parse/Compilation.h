// One run of Clang over one file, set up to do as little as it can: no
// warnings, no bodies of functions in system headers, no instantiation that
// nobody asked for. It serves both the user's files and precompiled headers.

#ifndef CUDA_TIDY_FRONTEND_PARSE_COMPILATION_H
#define CUDA_TIDY_FRONTEND_PARSE_COMPILATION_H

#include "frontend/parse/Layer.h"
#include "frontend/parse/SourceFiles.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class ASTContext;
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
    const Layer *Below = nullptr; ///< What comes before the file.
    std::string Output; ///< For precompile(): where the result will be found.
  };

  Compilation(const Input &In, clang::DiagnosticConsumer &Errors);
  ~Compilation();

  /// Whether the main file and the precompiled header could be opened. If not,
  /// nothing else may be called.
  bool isReady() const { return Ready; }

  clang::Preprocessor &preprocessor();
  clang::ASTContext &context();

  /// Passes over the first lines of the main file, which a layer stands for.
  void skip(unsigned Bytes);

  /// Where the openings among the layers test __CUDA_ARCH__.
  std::vector<clang::SourceLocation> storedArchTests() const;

  /// Parses, then calls Use with the top-level declarations outside system
  /// headers, those of openings among them. Templates can still be instantiated
  /// at that time.
  void parse(
      llvm::function_ref<void(clang::Sema &, std::vector<clang::Decl *>)> Use);

  /// Keeps the errors in the initialisers of the variables just declared from
  /// spreading. Clang would give up on every expression that uses one.
  void containErrors();

  /// Ends the parse after the current declaration, with no result.
  void abandon() { Abandoned = true; }

  struct Precompiled {
    llvm::StringRef Bytes; ///< Empty if Clang failed or Accept refused.
    std::vector<uint64_t> Declarations;
  };
  /// Accept gets the declarations as Use does.
  Precompiled
  precompile(llvm::function_ref<bool(llvm::ArrayRef<clang::Decl *>)> Accept);

private:
  std::vector<clang::Decl *> declarations() const;
  void run(clang::TranslationUnitKind Kind);

  std::unique_ptr<clang::CompilerInstance> Instance;
  std::shared_ptr<clang::PCHBuffer> Output;
  std::vector<const Layer *> Openings; ///< From the lowest up.
  /// The initialisers that are set aside until the parse ends.
  std::vector<std::pair<clang::VarDecl *, clang::Expr *>> Erroneous;
  unsigned Containments = 0;
  bool Ready = false, Abandoned = false;
};

} // namespace cudatidy

#endif
