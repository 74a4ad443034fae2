#include "frontend/parse/HiddenCode.h"
#include "frontend/lower/Declarations.h"
#include "frontend/parse/RawTokens.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudatidy {
namespace {

using Tokens = ArrayRef<Observations::Token>;

/// Collects the places of the names and launches that the AST holds intact.
class Survivors final : public DynamicRecursiveASTVisitor {
public:
  llvm::DenseSet<SourceLocation> Intact;
  /// Callees that were lost, if only in one instantiation of a template.
  llvm::DenseSet<SourceLocation> Broken;
  /// The bodies of templates that could not be instantiated.
  std::vector<SourceRange> LostBodies;
  std::vector<const FunctionDecl *> DeviceFunctions;

  explicit Survivors(const Observations &Seen) {
    ShouldVisitTemplateInstantiations = true;
    for (Decl *D : Seen.Record.Declarations)
      Survivors::TraverseDecl(D);
  }

  bool TraverseDecl(Decl *D) override {
    if (!D || !D->isInvalidDecl())
      return DynamicRecursiveASTVisitor::TraverseDecl(D);
    if (auto *Function = dyn_cast<FunctionDecl>(D)) {
      if (FunctionDecl *Pattern = Function->getTemplateInstantiationPattern())
        LostBodies.push_back(Pattern->getSourceRange());
      // A host function with a bad signature is still analysed on its own.
      else if (!hasQualifier(Function, "device") && !Function->isTemplated() &&
               Function->doesThisDeclarationHaveABody())
        return TraverseStmt(Function->getBody());
      return true;
    }
    // The methods of a class with a bad field may still be sound.
    return !isa<RecordDecl, ClassTemplateDecl>(D) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseStmt(Stmt *S) override {
    auto *E = dyn_cast_or_null<Expr>(S);
    if (!E || !E->containsErrors())
      return DynamicRecursiveASTVisitor::TraverseStmt(S);
    if (isa<ArraySubscriptExpr, CUDAKernelCallExpr>(E))
      return true;
    if (auto *Call = dyn_cast<CallExpr>(E))
      breakCallee(Call->getCallee(), {Call->getArgs(), Call->getNumArgs()});
    else if (auto *Recovery = dyn_cast<RecoveryExpr>(E);
             Recovery && !Recovery->subExpressions().empty())
      breakCallee(Recovery->subExpressions().front(),
                  Recovery->subExpressions().drop_front());
    return DynamicRecursiveASTVisitor::TraverseStmt(S);
  }

  bool VisitNamedDecl(NamedDecl *D) override { return keep(D->getLocation()); }
  bool VisitFunctionDecl(FunctionDecl *D) override {
    const auto *Kernel = D->getAttr<CUDAGlobalAttr>();
    if (D->doesThisDeclarationHaveABody() && hasQualifier(D, "device"))
      DeviceFunctions.push_back(D);
    return !Kernel || keep(Kernel->getLocation());
  }
  bool VisitExpr(Expr *E) override {
    if (auto *Launch = dyn_cast<CUDAKernelCallExpr>(E))
      return keep(Launch->getConfig()->getBeginLoc());
    return keep(nameOf(E));
  }
  bool VisitTypeLoc(TypeLoc Type) override {
    return keep(Type.getBeginLoc()) && keep(Type.getEndLoc());
  }
  bool TraverseNestedNameSpecifierLoc(NestedNameSpecifierLoc Name) override {
    if (Name)
      keep(Name.getLocalBeginLoc());
    return DynamicRecursiveASTVisitor::TraverseNestedNameSpecifierLoc(Name);
  }
  bool TraverseConstructorInitializer(CXXCtorInitializer *Member) override {
    keep(Member->getMemberLocation());
    return DynamicRecursiveASTVisitor::TraverseConstructorInitializer(Member);
  }

private:
  /// Whether a callee is one that a system header declares.
  static bool isFromLibrary(const Expr *Callee) {
    const NamedDecl *Found = nullptr;
    if (const auto *Name = dyn_cast<DeclRefExpr>(Callee))
      Found = Name->getDecl();
    else if (const auto *Set = dyn_cast<OverloadExpr>(Callee);
             Set && Set->getNumDecls() > 0)
      Found = *Set->decls_begin();
    return Found && isSystem(Found);
  }

  bool keep(SourceLocation Where) {
    Intact.insert(Where);
    return true;
  }

  static SourceLocation nameOf(const Expr *E) {
    if (const auto *Name = dyn_cast<OverloadExpr>(E))
      return Name->getNameLoc();
    if (const auto *Name = dyn_cast<CXXDependentScopeMemberExpr>(E))
      return Name->getMemberLoc();
    if (const auto *Name = dyn_cast<DeclRefExpr>(E))
      return Name->getLocation();
    return isa<MemberExpr>(E) ? E->getExprLoc() : SourceLocation();
  }

  /// A call with no pointer among its arguments, such as one of an error check
  /// from a missing header, can have done nothing to memory. Clang also drops
  /// arguments, so that does not hold for CUDA's own functions.
  void breakCallee(const Expr *Callee, ArrayRef<const Expr *> Arguments) {
    Callee = Callee->IgnoreParenImpCasts();
    if (!isa<OverloadExpr>(Callee) && !Callee->getType()->isFunctionType())
      return;
    if (isFromLibrary(Callee) ||
        llvm::any_of(Arguments, [](const Expr *Argument) {
          Argument = Argument->IgnoreParenImpCasts();
          QualType Type = Argument->getType();
          return !isa<StringLiteral, PredefinedExpr>(Argument) &&
                 (Argument->containsErrors() || Type.isNull() ||
                  !(Type->isArithmeticType() || Type->isEnumeralType()));
        }))
      Broken.insert_range(std::array{nameOf(Callee), Callee->getBeginLoc()});
  }
};

} // namespace

bool isCudaName(StringRef Name) {
  for (StringRef Prefix : {"cuda", "cublas", "cudnn", "cufft", "curand",
                           "cusolver", "cusparse", "nccl", "npp", "cu"})
    if (StringRef Rest = Name; Rest.consume_front(Prefix) && !Rest.empty() &&
                               isUppercase(Rest.front()))
      return true;
  return false;
}

/// Whether a function neither touches the program's memory nor waits.
static bool isMereQuery(StringRef Name) {
  return llvm::any_of(
      std::array{"cudaCreateChannelDesc", "cudaDeviceGet",
                 "cudaEventElapsedTime", "cudaFunc", "cudaGetDevice",
                 "cudaGetError", "cudaOccupancy", "cudaSetDevice",
                 "cudaMemGetInfo", "cuDeviceGet", "cuGetError", "cuMemGetInfo"},
      [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

static bool isCudaNamespace(StringRef Name) {
  return Name == "thrust" || Name == "cub";
}

/// Whether a name is one of the runtime or the driver, and not of a library.
static bool isCoreName(StringRef Name) {
  return (Name.consume_front("cuda") || Name.consume_front("cu")) &&
         !Name.empty() && isUppercase(Name.front());
}

bool looksLikeCudaCode(StringRef Text) {
  bool Found = false;
  StringRef Last;
  forEachRawToken(Text, [&](const RawToken &Token) {
    Found |= Token.Text == "__global__" ||
             (Token.Text == "(" && isCoreName(Last)) ||
             (Token.Text == "<" && Last == "<<") ||
             (Token.Text == "::" && isCudaNamespace(Last));
    Last = Token.Text;
  });
  return Found;
}

static StringRef nameAt(Tokens All, size_t At) {
  return At < All.size() && All[At].Name ? All[At].Name->getName() : "";
}

static bool isAt(Tokens All, size_t At, tok::TokenKind Kind) {
  return At < All.size() && All[At].Kind == Kind;
}

/// Whether a name follows what must be its type.
static bool isBeingDeclared(Tokens All, size_t At) {
  return !All[At].StartsLine &&
         (isAt(All, At - 1, tok::identifier) ||
          isAt(All, At - 1, tok::kw_void) || isAt(All, At - 1, tok::kw_int) ||
          isAt(All, At - 1, tok::kw_bool));
}

/// Describes the CUDA code that starts at a token; empty if none does.
static std::string describe(Tokens All, size_t At) {
  if (isAt(All, At, tok::lesslessless))
    return "a kernel launch";
  StringRef Name = nameAt(All, At);
  if (Name == "global" && At >= 3 && isAt(All, At - 3, tok::kw___attribute))
    return "a kernel";
  if (isAt(All, At + 1, tok::l_paren) && isCudaName(Name) &&
      !isMereQuery(Name) && !isBeingDeclared(All, At))
    return ("a call of '" + Name + "'").str();
  if (isAt(All, At + 1, tok::coloncolon) && isCudaNamespace(Name))
    return ("a use of '" + Name + "::" + nameAt(All, At + 2) + "'").str();
  return {};
}

bool hasCudaCode(const Observations &Seen) {
  for (size_t At = 0; At < Seen.Tokens.size(); ++At)
    if (!describe(Seen.Tokens, At).empty())
      return true;
  return false;
}

/// The variables and fields that CUDA's allocators are asked to set.
static llvm::DenseSet<const IdentifierInfo *> allocatedNames(Tokens All) {
  llvm::DenseSet<const IdentifierInfo *> Names;
  for (size_t At = 0; At < All.size(); ++At) {
    StringRef Name = nameAt(All, At);
    if (!Name.starts_with("cudaMalloc") && Name != "cudaHostAlloc")
      continue;
    const IdentifierInfo *Last = nullptr;
    int Depth = 0;
    for (++At; At < All.size() && !isAt(All, At, tok::comma) &&
               !isAt(All, At, tok::semi);
         ++At) {
      Depth += isAt(All, At, tok::l_square) - isAt(All, At, tok::r_square);
      if (Depth == 0 && All[At].Name)
        Last = All[At].Name;
    }
    if (Last)
      Names.insert(Last);
  }
  return Names;
}

static bool contains(const SourceManager &SM, SourceRange Range,
                     SourceLocation Where) {
  CharSourceRange InFile = SM.getExpansionRange(Range);
  return SM.getFileID(InFile.getBegin()) ==
             SM.getFileID(SM.getExpansionLoc(Where)) &&
         SM.isPointWithin(SM.getExpansionLoc(Where), InFile.getBegin(),
                          InFile.getEnd());
}

llvm::DenseSet<SourceLocation> findIntactNames(const Observations &Seen) {
  return std::move(Survivors(Seen).Intact);
}

std::optional<HiddenCode> findHiddenCode(const Observations &Seen,
                                         const SourceManager &SM) {
  Survivors AST(Seen);
  auto IsLost = [&](SourceLocation Where) {
    return !AST.Intact.contains(Where) || AST.Broken.contains(Where) ||
           llvm::any_of(AST.LostBodies, [&](SourceRange Body) {
             return contains(SM, Body, Where);
           });
  };
  for (auto [At, Token] : llvm::enumerate(Seen.Tokens))
    if (std::string What = describe(Seen.Tokens, At);
        !What.empty() && IsLost(Token.Where))
      return HiddenCode{Token.Where, std::move(What)};

  auto Allocated = allocatedNames(Seen.Tokens);
  for (auto [At, Token] : llvm::enumerate(Seen.Tokens))
    if (Token.Name && Allocated.contains(Token.Name) &&
        !isAt(Seen.Tokens, At - 1, tok::coloncolon) && IsLost(Token.Where))
      return HiddenCode{Token.Where,
                        ("a use of '" + Token.Name->getName() + "'").str()};

  for (const Observations::Error &Error : Seen.Errors)
    for (const FunctionDecl *Function : AST.DeviceFunctions)
      if (contains(SM, Function->getSourceRange(), Error.Where))
        return HiddenCode{Error.Where,
                          "part of '" + Function->getNameAsString() + "'"};
  return std::nullopt;
}

} // namespace cudatidy
