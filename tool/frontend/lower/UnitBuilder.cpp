// The tables of text, variables and functions.

#include "frontend/lower/FunctionBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy::lowering {

/// Longer source text is cut, since it is only there to be quoted.
constexpr size_t MaxQuotedText = 120;

/// How many instantiations of one template are lowered in one unit, once they
/// come to this many instructions. Tuned kernels have hundreds, which differ in
/// tile sizes and not in their pointers.
constexpr size_t SmallTemplate = 1000;
constexpr unsigned MaxDeviceInstantiations = 8, MaxHostInstantiations = 48,
                   MaxAlikeInstantiations = 5;

std::string qualifiedName(const NamedDecl *D) {
  std::string Name = D->getNameAsString();
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D)) {
    if (Method->getParent()->isLambda())
      return "lambda";
    if (isa<CXXConstructorDecl>(D))
      Name = Method->getParent()->getName();
  }
  for (const DeclContext *C = D->getDeclContext(); C; C = C->getParent())
    if (const auto *Scope = dyn_cast<NamedDecl>(C))
      if (Scope->getIdentifier() && !C->isInlineNamespace() &&
          !C->isFunctionOrMethod())
        Name.insert(0, (Scope->getName() + "::").str());
  return Name;
}

UnitBuilder::UnitBuilder(clang::Sema &Sema, const ParseRecord &Record)
    : Sema(Sema), Ctx(Sema.getASTContext()), Record(Record),
      Policy(Ctx.getPrintingPolicy()) {
  Policy.SuppressTagKeyword = true;
  Policy.AnonymousTagLocations = false;
  const SourceManager &SM = Ctx.getSourceManager();
  U.addFile(SM.getFileEntryRefForID(SM.getMainFileID())->getName());
}

ir::StringId UnitBuilder::string(StringRef Text) {
  if (Text.empty())
    return ir::StringId::None;
  auto [Entry, New] = Strings.try_emplace(Text, ir::StringId(U.Strings.size()));
  if (New) {
    U.Strings.push_back({uint32_t(U.Characters.size()), uint32_t(Text.size())});
    U.Characters += Text;
  }
  return Entry->second;
}

ir::Operand UnitBuilder::constant(int64_t Value) {
  auto [Entry, New] = Constants.try_emplace(Value, U.Constants.size());
  if (New)
    U.Constants.push_back(Value);
  return {ir::Operand::Constant, Entry->second};
}

ir::SpanId UnitBuilder::addSpan(CharSourceRange Range, StringRef Text,
                                bool Editable) {
  const SourceManager &SM = Ctx.getSourceManager();
  auto [File, Begin] = SM.getDecomposedLoc(Range.getBegin());
  auto [EndFile, End] = SM.getDecomposedLoc(Range.getEnd());
  OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  if (!Entry || SM.isInSystemHeader(Range.getBegin()))
    return ir::SpanId::None;
  if (EndFile != File || End < Begin)
    End = Begin;
  auto [Known, New] = Files.try_emplace(File);
  if (New)
    Known->second = U.addFile(Entry->getName());
  U.Spans.push_back({Known->second, SM.getLineNumber(File, Begin),
                     SM.getColumnNumber(File, Begin),
                     SM.getLineNumber(File, End), SM.getColumnNumber(File, End),
                     Text.size() > MaxQuotedText
                         ? string((Text.take_until([](char C) {
                                    return C == '(' || C == '\n' || C == '\r';
                                  }) +
                                   "...")
                                      .str())
                         : string(Text),
                     Editable && Text.size() <= MaxQuotedText});
  return ir::SpanId(U.Spans.size() - 1);
}

ir::SpanId UnitBuilder::span(SourceRange Range, const Expr *E) {
  if (Range.isInvalid())
    return ir::SpanId::None;
  auto [Entry, New] = Spans.try_emplace(Range);
  if (!New)
    return Entry->second;
  const SourceManager &SM = Ctx.getSourceManager();
  const LangOptions &Language = Ctx.getLangOpts();
  CharSourceRange Written = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), SM, Language);
  if (Written.isValid())
    return Entry->second = addSpan(
               Written, Lexer::getSourceText(Written, SM, Language), true);

  std::string Text;
  llvm::raw_string_ostream OS(Text);
  if (E)
    E->printPretty(OS, nullptr, Policy);
  SourceLocation Begin = SM.getFileLoc(Range.getBegin());
  return Entry->second =
             addSpan(Lexer::getAsCharRange(SourceRange(Begin), SM, Language),
                     Text, false);
}

ir::SpanId UnitBuilder::statementSpan(const Stmt *S) {
  const SourceManager &SM = Ctx.getSourceManager();
  const LangOptions &Language = Ctx.getLangOpts();
  CharSourceRange Tokens = SM.getExpansionRange(S->getSourceRange());
  std::optional<Token> Next =
      Lexer::findNextToken(Tokens.getEnd(), SM, Language);
  if (Next && Next->is(tok::semi))
    Tokens.setEnd(Next->getLocation());
  return addSpan(Lexer::getAsCharRange(Tokens, SM, Language), "", true);
}

bool UnitBuilder::isOffloaded(const Stmt *S) const {
  const SourceManager &SM = Ctx.getSourceManager();
  auto [File, Offset] = SM.getDecomposedExpansionLoc(S->getBeginLoc());
  StringRef Before = SM.getBufferData(File).take_front(Offset).take_back(1024);
  Before = Before.substr(Before.find_last_of(";{}") + 1);
  for (StringRef Directive : llvm::drop_begin(llvm::split(Before, '#'))) {
    SmallVector<StringRef> Words;
    llvm::SplitString(Directive, Words, " \t\r\n(");
    Words.resize(4);
    if (Words[0] == "pragma" &&
        (Words[1] == "acc"
             ? llvm::is_contained(
                   {"parallel", "kernels", "serial", "host_data"}, Words[2])
             : Words[1] == "omp" && Words[2] == "target" &&
                   (!llvm::is_contained({"data", "enter", "exit", "update"},
                                        Words[3]) ||
                    Directive.contains("use_device"))))
      return true;
  }
  return false;
}

static ir::Storage storageOf(const VarDecl *V) {
  if (hasQualifier(V, "managed"))
    return ir::Storage::Managed;
  const auto *Parent = dyn_cast<FunctionDecl>(V->getLexicalDeclContext());
  if (hasQualifier(V, "shared") || (Parent && runsOnDevice(Parent)))
    return ir::Storage::Shared;
  return hasQualifier(V, "device") || hasQualifier(V, "constant")
             ? ir::Storage::Device
             : ir::Storage::Plain;
}

ir::Operand UnitBuilder::global(const VarDecl *V) {
  auto [Entry, New] = Entities.try_emplace(
      V->getCanonicalDecl(),
      ir::Operand{ir::Operand::Global, uint32_t(U.Globals.size())});
  ir::Operand Address = Entry->second;
  if (!New)
    return Address;
  const VarDecl *Definition = V->getDefinition();
  for (const VarDecl *Other : V->redecls())
    if (!Definition && Other->isThisDeclarationADefinition())
      Definition = Other;
  V = Definition ? Definition : V->getMostRecentDecl();
  ir::Global G;
  G.Name = string(V->getName());
  G.Type = type(V->getType());
  G.Where = span(V->getLocation());
  G.Kind = storageOf(V);
  // A template's variable has no initialiser until it is instantiated.
  G.Defined = Definition && !isSystem(V) &&
              (V->isStaticLocal() || !V->getTemplateInstantiationPattern());
  G.Constant = V->getType().isConstant(Ctx);
  if (V->isExternallyVisible() && !V->isStaticLocal()) {
    std::string Name;
    llvm::raw_string_ostream OS(Name);
    V->getNameForDiagnostic(OS, Policy, !V->isExternC());
    G.Symbol = string(Name);
  }
  U.Globals.push_back(G);
  return Address;
}

ir::Operand UnitBuilder::hiddenGlobal(QualType T, ir::SpanId Where,
                                      ir::Storage Kind) {
  ir::Global G;
  G.Type = type(T);
  G.Where = Where;
  G.Kind = Kind;
  G.Constant = Kind == ir::Storage::Literal;
  G.Defined = !G.Constant;
  U.Globals.push_back(G);
  return {ir::Operand::Global, uint32_t(U.Globals.size() - 1)};
}

std::string UnitBuilder::signature(const FunctionDecl *F) const {
  std::string Text = "(";
  for (const ParmVarDecl *P : F->parameters())
    Text += P->getType().getCanonicalType().getUnqualifiedType().getAsString(
                Policy) +
            ",";
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  return Text + (Method && Method->isConst() ? ")const" : ")");
}

ir::StringId UnitBuilder::symbol(const FunctionDecl *F) {
  if (!F->isExternallyVisible() || F->getParentFunctionOrMethod())
    return ir::StringId::None;
  if (F->isExternC() || F->isMain())
    return string(F->getNameAsString());
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  F->getNameForDiagnostic(OS, Policy, true);
  return string(Name + signature(F));
}

ir::StringId UnitBuilder::slot(const CXXMethodDecl *Method) {
  return string(isa<CXXDestructorDecl>(Method)
                    ? "~"
                    : Method->getNameAsString() + signature(Method));
}

static uint32_t flagsOf(const FunctionDecl *F) {
  using IR = ir::Function;
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  const std::pair<bool, uint32_t> Facts[] = {
      {F->hasAttr<CUDAGlobalAttr>(), IR::Kernel},
      {runsOnDevice(F), IR::DeviceOnly},
      {runsOnDevice(F) || hasQualifier(F, "device"), IR::ForDevice},
      {F->getReturnType()->isPointerType(), IR::ReturnsPointer},
      {F->isMain(), IR::Main},
      {Method && Method->getParent()->isLambda(), IR::Lambda},
      {isa<CXXConstructorDecl>(F), IR::Constructor},
      {isa<CXXDestructorDecl>(F), IR::Destructor},
      {Method && Method->isImplicitObjectMemberFunction(), IR::Method},
      {F->isInlined() || F->isTemplateInstantiation(), IR::Shared},
      {F->getReturnType()->isRecordType(), IR::ReturnsRecord}};
  uint32_t Flags = 0;
  for (auto [Holds, Flag] : Facts)
    Flags |= Holds ? Flag : 0;
  return Flags;
}

/// Instances that differ only in numbers count against one limit, and all of a
/// template's against another.
bool UnitBuilder::mayInstantiate(const FunctionDecl *F,
                                 const FunctionDecl *Pattern) {
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  const void *Owner = Method ? Method->getParent() : nullptr;
  bool Few =
      ++Instantiations[{Pattern, F->getType().getCanonicalType().getTypePtr(),
                        Owner}] <= MaxAlikeInstantiations &&
      ++Instantiations[{Pattern, nullptr, nullptr}] <=
          (runsOnDevice(F) ? MaxDeviceInstantiations : MaxHostInstantiations);
  return Few || CodeOfTemplate[Pattern] < SmallTemplate;
}

const FunctionDecl *UnitBuilder::definition(const FunctionDecl *F) {
  if (F->isInvalidDecl() && !F->hasBody())
    return nullptr;
  const FunctionDecl *Pattern = F->getTemplateInstantiationPattern();
  if (Pattern && !F->isDefined() && !F->isDefaulted()) {
    if (!mayInstantiate(F, Pattern))
      return nullptr;
    Sema.InstantiateFunctionDefinition(F->getLocation(),
                                       const_cast<FunctionDecl *>(F));
  }
  const FunctionDecl *Defined = nullptr;
  if (F->hasBody(Defined))
    return Defined->getBody() && !Defined->isDependentContext() ? Defined
                                                                : nullptr;
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  bool Generated = Method && (Method->isLambdaStaticInvoker() ||
                              (isa<CXXDestructorDecl>(F) && F->isDefaulted()));
  return Generated ? F : nullptr;
}

ir::Operand UnitBuilder::function(const FunctionDecl *F) {
  uint32_t Index = U.Functions.size();
  auto [Entry, New] = Entities.try_emplace(
      F->getCanonicalDecl(), ir::Operand{ir::Operand::Function, Index});
  ir::Operand Address = Entry->second;
  if (!New)
    return Address;
  F = F->getDefinition() ? F->getDefinition() : F->getMostRecentDecl();
  // Users redeclare library functions, and C declares some of them unasked.
  bool System =
      isSystem(F) || (!F->isDefined() &&
                      (isSystem(F->getFirstDecl()) || F->getBuiltinID() != 0));
  ir::Function Result;
  Result.Name = string(qualifiedName(F));
  Result.Flags = flagsOf(F) | (System ? uint32_t(ir::Function::System) : 0);
  if (!System) {
    Result.Symbol = symbol(F);
    Result.Where = span(F->getLocation());
  }
  U.Functions.push_back(Result);
  Pending.emplace_back([this, F, Index, System] {
    const FunctionDecl *Defined = System ? nullptr : definition(F);
    FunctionBuilder Builder(*this, Index);
    Builder.declareParameters(Defined ? Defined : F);
    if (Defined)
      Builder.lowerBody();
    Builder.finish(Defined != nullptr);
    if (const FunctionDecl *Pattern = F->getTemplateInstantiationPattern())
      CodeOfTemplate[Pattern] += U.Functions[Index].Code.Size;
  });
  return Address;
}

ir::Operand UnitBuilder::intrinsic(StringRef Name) {
  auto [Entry, New] = Intrinsics.try_emplace(
      Name, ir::Operand{ir::Operand::Function, uint32_t(U.Functions.size())});
  if (New)
    U.Functions.push_back(
        {.Name = string(Name), .Flags = ir::Function::System});
  return Entry->second;
}

ir::Operand
UnitBuilder::synthesise(uint32_t Flags, unsigned Parameters,
                        std::function<void(FunctionBuilder &)> Body) {
  uint32_t Index = U.Functions.size();
  U.Functions.push_back({.Flags = Flags | ir::Function::Synthetic});
  Pending.emplace_back([this, Index, Parameters, Body = std::move(Body)] {
    FunctionBuilder Builder(*this, Index);
    for (unsigned I = 0; I < Parameters; ++I)
      Builder.hiddenParameter("");
    Body(Builder);
    Builder.finish(true);
  });
  return {ir::Operand::Function, Index};
}

ir::Operand UnitBuilder::virtualTable(const CXXRecordDecl *Class) {
  auto [Entry, New] = Entities.try_emplace(
      Class, ir::Operand{ir::Operand::Class, uint32_t(U.Classes.size())});
  ir::Operand Table = Entry->second;
  if (!New)
    return Table;
  // Only bases at the start of the object can use its address as their own.
  std::vector<ir::VirtualSlot> Slots;
  SmallVector<const CXXRecordDecl *> Chain = {Class};
  for (size_t I = 0; I < Chain.size(); ++I) {
    for (const CXXMethodDecl *Method : Chain[I]->methods()) {
      if (!Method->isVirtual())
        continue;
      ir::StringId Name = slot(Method);
      if (llvm::none_of(Slots, [&](auto &S) { return S.Name == Name; }))
        Slots.push_back({Name, function(Method).Index});
    }
    for (const CXXBaseSpecifier &Base : Chain[I]->bases())
      if (offsetOf(Chain[I], Base) == 0)
        Chain.push_back(Base.getType()->getAsCXXRecordDecl());
  }
  U.Classes.push_back({type(Ctx.getCanonicalTagType(Class)),
                       {uint32_t(U.Slots.size()), uint32_t(Slots.size())}});
  llvm::append_range(U.Slots, Slots);
  return Table;
}

void UnitBuilder::lowerPending() {
  for (; !Pending.empty(); Pending.pop_front())
    Pending.front()();
}

} // namespace cudatidy::lowering
