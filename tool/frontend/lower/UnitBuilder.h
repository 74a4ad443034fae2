// Fills a unit's tables. Each Clang entity gets its entry the first time that
// lowered code names it, so that nothing else is ever read.

#ifndef CUDA_TIDY_FRONTEND_LOWER_UNITBUILDER_H
#define CUDA_TIDY_FRONTEND_LOWER_UNITBUILDER_H

#include "frontend/lower/Damage.h"
#include "frontend/lower/Declarations.h"
#include "frontend/lower/Lower.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include <deque>
#include <functional>

namespace cudatidy::lowering {

class FunctionBuilder;

/// The library classes whose members are expanded in place of being called.
enum class Library : uint8_t {
  None,
  Vector, ///< Its elements' address, then their count. So are the next two.
  String,
  Span,
  Array,
  Tuple,
  UniquePointer,   ///< The pointer, then the deleter.
  SharedPointer,   ///< The pointer, then the address of a control block.
  Function,        ///< The code's address, then the closure's.
  Iterator,        ///< A pointer. So are the next two.
  DevicePointer,   ///< Thrust follows it with a copy.
  DeviceReference, ///< What following a DevicePointer gives.
  Dim3,
};

/// The name with its classes and namespaces, other than inline ones.
std::string qualifiedName(const clang::NamedDecl *D);

/// The template argument at an index, or a null type.
clang::QualType typeArgument(clang::QualType Specialisation, unsigned Index);

class UnitBuilder {
public:
  UnitBuilder(clang::Sema &Sema, const ParseRecord &Record);

  clang::Sema &Sema;
  clang::ASTContext &Ctx;
  const ParseRecord &Record;
  Damage Errors{Record.Errors};
  ir::Unit U;

  ir::StringId string(llvm::StringRef Text);
  ir::Operand constant(int64_t Value);
  ir::SpanId span(clang::SourceRange Range, const clang::Expr *E = nullptr);
  ir::SpanId span(const clang::Expr *E) { return span(E->getSourceRange(), E); }
  /// With the macros that it is made of, and its semicolon.
  ir::SpanId statementSpan(const clang::Stmt *S);

  /// Whether a directive of OpenACC or OpenMP has the device run the statement,
  /// or gives its variables their addresses on the device.
  bool isOffloaded(const clang::Stmt *S) const;

  Library library(clang::QualType T);
  ir::TypeId type(clang::QualType T);
  ir::FieldId field(const clang::FieldDecl *F);
  int64_t sizeOf(clang::QualType T);
  int64_t offsetOf(const clang::FieldDecl *F);
  /// Empty for a virtual base, or a class that did not parse.
  std::optional<int64_t> offsetOf(const clang::CXXRecordDecl *Derived,
                                  const clang::CXXBaseSpecifier &Base);

  ir::Operand global(const clang::VarDecl *V);
  ir::Operand hiddenGlobal(clang::QualType T, ir::SpanId Where,
                           ir::Storage Kind);
  ir::Operand function(const clang::FunctionDecl *F);
  /// A function that the table of library functions describes.
  ir::Operand intrinsic(llvm::StringRef Name);
  ir::Operand synthesise(uint32_t Flags, unsigned Parameters,
                         std::function<void(FunctionBuilder &)> Body);
  ir::Operand virtualTable(const clang::CXXRecordDecl *Class);
  ir::StringId slot(const clang::CXXMethodDecl *Method);

  /// Lowers every function that has been named, and those that they name.
  void lowerPending();

private:
  std::string signature(const clang::FunctionDecl *F) const;
  ir::StringId symbol(const clang::FunctionDecl *F);
  const clang::FunctionDecl *definition(const clang::FunctionDecl *F);
  bool mayInstantiate(const clang::FunctionDecl *F,
                      const clang::FunctionDecl *Pattern);
  void describeRecord(const clang::RecordDecl *R, int64_t Offset,
                      ir::TypeId Owner, std::vector<ir::Field> &Fields);
  ir::SpanId addSpan(clang::CharSourceRange Range, llvm::StringRef Text,
                     bool Editable);

  clang::PrintingPolicy Policy;
  llvm::StringMap<ir::StringId> Strings;
  llvm::StringMap<ir::Operand> Intrinsics;
  std::unordered_map<int64_t, uint32_t> Constants;
  llvm::DenseMap<clang::SourceRange, ir::SpanId> Spans;
  llvm::DenseMap<clang::FileID, uint32_t> Files;
  llvm::DenseMap<const clang::Type *, ir::TypeId> Types;
  llvm::DenseMap<const clang::Decl *, Library> Libraries;
  llvm::DenseMap<const clang::Decl *, ir::Operand> Entities;
  llvm::DenseMap<std::tuple<const void *, const void *, const void *>, unsigned>
      Instantiations;
  llvm::DenseMap<const clang::Decl *, size_t> CodeOfTemplate;
  std::deque<std::function<void()>> Pending;
};

} // namespace cudatidy::lowering

#endif
