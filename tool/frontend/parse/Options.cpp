#include "frontend/parse/Options.h"
#include "frontend/parse/Embedded.h"
#include "frontend/parse/SourceFiles.h"
#include "clang/Basic/Version.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace clang;
namespace fs = llvm::sys::fs;

namespace cudatidy {

constexpr size_t MaxToolchains = 64;

StringRef MacroOption::name() const {
  return StringRef(Definition).take_until([](char C) {
    return C == '=' || C == '(';
  });
}

std::string FileOptions::identity() const {
  std::string Text;
  for (const auto *Paths : {&Quoted, &Angled, &After, &Forced})
    Text += llvm::join(*Paths, "\n") + '\0';
  for (const MacroOption &Macro : Macros)
    Text += (Macro.Undefine ? "-U" : "-D") + Macro.Definition + '\0';
  return Text;
}

/// Macros that would rename the functions and containers that the checks know.
static bool isIgnoredMacro(StringRef Name) {
  return Name == "CUDA_API_PER_THREAD_DEFAULT_STREAM" ||
         Name.starts_with("_GLIBCXX_") || Name == "_FORTIFY_SOURCE";
}

/// Flags that say nothing about a host-side parse in nvcc's dialect.
static bool isIgnoredFlag(StringRef Flag, ParseRequest::Languages Language) {
  if (Flag.starts_with("-std="))
    return Flag.contains("++") == (Language == ParseRequest::C);
  return Flag.starts_with("-W") || Flag.starts_with("-O") ||
         Flag.starts_with("--cuda-") || Flag == "-fgpu-rdc";
}

/// Moves the flags of FileOptions into Own, and returns the others.
static std::vector<std::string> splitFlags(const ParseRequest &Request,
                                           FileOptions &Own) {
  std::vector<std::string> Shared;
  const std::vector<std::string> &Flags = Request.Flags;
  for (size_t I = 0; I < Flags.size(); ++I) {
    StringRef Value = Flags[I];
    auto Is = [&](StringRef Option) {
      if (!Value.consume_front(Option))
        return false;
      if (Value.empty() && I + 1 < Flags.size())
        Value = Flags[++I];
      return true;
    };
    bool Undefine = Value.starts_with("-U");
    if (Is("-D") || Is("-U")) {
      MacroOption Macro{Value.str(), Undefine};
      if (!isIgnoredMacro(Macro.name()))
        Own.Macros.push_back(std::move(Macro));
    } else if (Is("-I")) {
      Own.Angled.push_back(Value.str());
    } else if (Is("-iquote")) {
      Own.Quoted.push_back(Value.str());
    } else if (Is("-idirafter")) {
      Own.After.push_back(Value.str());
    } else if (Is("-include") || Is("-imacros")) {
      Own.Forced.push_back(Value.str());
    } else if (!Is("-x") && !isIgnoredFlag(Value, Request.Language)) {
      Shared.push_back(Value.str());
    }
  }
  return Shared;
}

static std::vector<std::string> cudaFolders(const std::string &CudaPath) {
  if (CudaPath.empty())
    return {(EmbeddedRoot + "runtime").str()};
  std::vector<std::string> Folders{(EmbeddedRoot + "toolkit").str(),
                                   CudaPath + "/include"};
  if (fs::is_directory(CudaPath + "/include/cccl"))
    Folders.push_back(CudaPath + "/include/cccl");
  return Folders;
}

static bool isAmong(StringRef Folder, ArrayRef<std::string> Folders) {
  return llvm::any_of(Folders, [&](StringRef Other) {
    return Folder == Other || fs::equivalent(Folder, Other);
  });
}

static std::unique_ptr<CompilerInvocation>
runDriver(ArrayRef<std::string> Shared, Toolchain &Chain) {
  bool IsC = Chain.Language == ParseRequest::C;
  std::string Resources = "-resource-dir=" + EmbeddedRoot.str() + "clang";
  std::vector<const char *> Args{
      "/usr/bin/clang",      "--no-default-config",
      "-fsyntax-only",       "-ffile-compilation-dir=/",
      "-fno-spell-checking", "-fno-color-diagnostics",
      "-fdeclspec",          "-D__FILE__=__FILE_NAME__",
      Resources.c_str(),     IsC ? "-std=gnu17" : "-std=gnu++17"};
  for (const std::string &Flag : Shared)
    Args.push_back(Flag.c_str());
  Args.insert(Args.end(), {"-x", IsC ? "c" : "c++", "-"});

  DiagnosticOptions Quiet;
  TextDiagnosticBuffer Messages;
  std::vector<std::string> Internal;
  auto Diagnostics = llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(
      DiagnosticIDs::create(), Quiet, &Messages, /*ShouldOwnClient=*/false);
  std::unique_ptr<CompilerInvocation> Invocation = createInvocation(
      Args,
      {.Diags = Diagnostics, .RecoverOnError = true, .CC1Args = &Internal});
  // The driver's own CUDA mode would add Clang's dialect and look for a GPU.
  if (Invocation && Chain.Language == ParseRequest::Cuda) {
    Internal.insert(Internal.end(),
                    {"-xcuda", "-fgpu-rdc", "-target-sdk-version=12.0"});
    Args.clear();
    for (const std::string &Arg : Internal)
      Args.push_back(Arg.c_str());
    Invocation = std::make_unique<CompilerInvocation>();
    CompilerInvocation::CreateFromArgs(*Invocation, Args, *Diagnostics);
  }
  if (Messages.err_begin() != Messages.err_end())
    Chain.Complaint = Messages.err_begin()->second;
  llvm::erase_if(Internal, [](StringRef Arg) {
    return Arg.starts_with("-fmessage-length");
  });
  Chain.Identity = llvm::join(Internal, "\n");
  return Invocation;
}

/// Whatever the flags say, a parse writes no file and reads only source.
static void confine(CompilerInvocation &Invocation) {
  Invocation.getDependencyOutputOpts() = {};
  Invocation.getDiagnosticOpts() = {};
  Invocation.getDiagnosticOpts().ShowCarets = false;
  Invocation.getFrontendOpts().DisableFree = false;
  Invocation.getFrontendOpts().ModuleFiles.clear();
  Invocation.getFrontendOpts().ModuleMapFiles.clear();
  Invocation.getHeaderSearchOpts().ImplicitModuleMaps = false;
  Invocation.getLangOpts().Modules = false;
  Invocation.getPreprocessorOpts().ImplicitPCHInclude.clear();
  Invocation.getPreprocessorOpts().DisablePragmaDebugCrash = true;
}

static std::shared_ptr<Toolchain> makeToolchain(const ParseRequest &Request,
                                                ArrayRef<std::string> Shared) {
  auto Chain = std::make_shared<Toolchain>();
  Chain->Language = Request.Language;
  Chain->HasToolkit = !Request.CudaPath.empty();
  std::unique_ptr<CompilerInvocation> Invocation = runDriver(Shared, *Chain);
  if (!Invocation)
    return Chain;
  confine(*Invocation);

  HeaderSearchOptions &Search = Invocation->getHeaderSearchOpts();
  std::vector<std::string> Cuda = cudaFolders(Request.CudaPath), Machine;
  for (HeaderSearchOptions::Entry &Entry : Search.UserEntries) {
    // Debian's Clang puts this in the place of a folder that is not on disk.
    if (StringRef(Entry.Path).starts_with("/usr/include/clang/"))
      Entry.Path = (EmbeddedRoot + "clang/include").str();
    if (!isWithin(Entry.Path, EmbeddedRoot) && !fs::is_directory(Entry.Path))
      continue;
    bool Named = llvm::any_of(
        Shared, [&](StringRef Flag) { return Flag.ends_with(Entry.Path); });
    // The driver's way to libstdc++ is long, and is walked for every header.
    if (SmallString<128> Real; !Named &&
                               StringRef(Entry.Path).contains("/../") &&
                               !fs::real_path(Entry.Path, Real))
      Entry.Path = Real.str();
    (Named ? Chain->Folders : Machine).push_back(Entry.Path);
  }
  Machine.push_back((EmbeddedRoot + "fallback").str());
  // Debian keeps the toolkit in /usr/include, which must stay after libstdc++.
  llvm::erase_if(Cuda,
                 [&](StringRef Folder) { return isAmong(Folder, Machine); });
  Chain->Installed = Cuda;
  llvm::append_range(Chain->Installed, Machine);
  llvm::erase_if(Chain->Folders, [&](StringRef Folder) {
    return isAmong(Folder, Chain->Installed);
  });
  llvm::append_range(Chain->Folders, Chain->Installed);

  for (StringRef Header :
       {Request.Language == ParseRequest::C ? "stdio.h" : "new", "stdlib.h"})
    if (llvm::none_of(Chain->Folders, [&](StringRef Folder) {
          return fs::exists(Folder + "/" + Header);
        }))
      Chain->MissingStandardHeader = Header;

  Search.UserEntries.clear();
  Search.UseBuiltinIncludes = Search.UseStandardSystemIncludes =
      Search.UseStandardCXXIncludes = false;
  for (StringRef Library : LibraryPrefixes)
    Search.AddSystemHeaderPrefix(Library, /*IsSystemHeader=*/true);
  Chain->Identity += llvm::join(Chain->Folders, "\n") + getClangFullVersion() +
                     embeddedDigest().str();
  Chain->Invocation = std::move(Invocation);
  return Chain;
}

std::shared_ptr<const Toolchain> Toolchains::get(const ParseRequest &Request,
                                                 FileOptions &Own) {
  std::vector<std::string> Shared = splitFlags(Request, Own), Key = Shared;
  Key.push_back(Request.CudaPath);
  Key.push_back(std::to_string(Request.Language));
  if (Known.size() >= MaxToolchains)
    Known.clear();
  std::shared_ptr<const Toolchain> &Chain = Known[Key];
  if (!Chain)
    Chain = makeToolchain(Request, Shared);
  // As with any compiler, naming a system folder does not change what it is.
  llvm::erase_if(Own.Angled, [&](StringRef Folder) {
    return isAmong(Folder, Chain->Folders);
  });
  return Chain;
}

} // namespace cudatidy
