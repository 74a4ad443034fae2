#include "frontend/lower/Damage.h"
#include "frontend/lower/Declarations.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy::lowering {

bool anyWithin(ArrayRef<SourceLocation> Places, SourceRange Range,
               const SourceManager &SM) {
  if (Places.empty() || Range.isInvalid())
    return false;
  auto [File, Begin] = SM.getDecomposedExpansionLoc(Range.getBegin());
  auto [EndFile, End] =
      SM.getDecomposedLoc(SM.getExpansionRange(Range.getEnd()).getEnd());
  return llvm::any_of(Places, [&](SourceLocation Place) {
    auto [In, At] = SM.getDecomposedExpansionLoc(Place);
    return In == File && At >= Begin && (At <= End || EndFile != File);
  });
}

bool Damage::touches(const FunctionDecl *F) {
  if (Errors.empty())
    return false;
  const SourceManager &SM = F->getASTContext().getSourceManager();
  SourceRange Range = F->getSourceRange();
  // A brace too many ends a function early, and the error is in what follows.
  if (auto Next = Lexer::findNextToken(Range.getEnd(), SM, F->getLangOpts()))
    Range.setEnd(Next->getLocation());
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  return anyWithin(Errors, Range, SM) ||
         (Method && touches(Method->getParent()));
}

bool Damage::touches(const CXXRecordDecl *Class) {
  if (Errors.empty() || !Class || !Class->hasDefinition() ||
      Class->isLambda() || isSystem(Class))
    return false;
  Class = Class->getTemplateInstantiationPattern()
              ? Class->getTemplateInstantiationPattern()
              : Class->getDefinition();
  auto [Known, New] = Classes.try_emplace(Class);
  if (!New)
    return Known->second;
  const SourceManager &SM = Class->getASTContext().getSourceManager();
  auto IsInBody = [&](SourceLocation Error) {
    return llvm::any_of(Class->decls(), [&](const Decl *Member) {
      const FunctionDecl *F = Member->getAsFunction();
      return F && F->getBody() &&
             anyWithin(Error, F->getBody()->getSourceRange(), SM);
    });
  };
  return Known->second = llvm::any_of(Errors, [&](SourceLocation Error) {
           return anyWithin(Error, Class->getSourceRange(), SM) &&
                  !IsInBody(Error);
         });
}

} // namespace cudatidy::lowering
