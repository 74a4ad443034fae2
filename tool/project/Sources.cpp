#include "project/Sources.h"
#include "project/Paths.h"
#include "project/Toolkit.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy::project {

void Sources::gatherFlags(Source &S) {
  S.Given.append(S.Settings->ExtraArgsBefore);
  if (std::optional<Command> C =
          Commands.find(S.Path, Tree.root(parent(S.Path)))) {
    S.Given.append(C->Options);
    S.InDatabase = true;
    S.NvccToolkit = toolkitOf(Disk, C->Nvcc);
  }
  S.Given.append(S.Settings->ExtraArgs);
  S.Given.append(environmentFlags(fileType(S.Path) == FileType::C));
  // The toolkit that is in use takes the place of any that the flags name.
  erase_if(S.Given.Kept, [&](StringRef Flag) {
    StringRef Folder = includeFolder(Flag);
    if (baseName(Folder) == "cccl")
      Folder = parent(Folder);
    if (baseName(Folder) != "include" || !isToolkitInclude(Disk, Folder))
      return false;
    S.IncludedToolkit = parent(Folder);
    return true;
  });
}

const Source &Sources::get(StringRef Path) {
  auto [Slot, New] = Known.try_emplace(Path);
  Source &S = Slot->second;
  if (!New)
    return S;
  S.Path = Slot->first();
  S.Settings = &Settings.forFolder(parent(Path));
  gatherFlags(S);
  S.Included = Headers.follow(S.Path, S.Given.Kept);
  S.Outlines.push_back(&Disk.outline(Path));
  for (StringRef Header : S.Included.Headers)
    S.Outlines.push_back(&Disk.outline(Header));
  // A file that cannot be read might use CUDA, so it has to be reported.
  S.UsesCuda = fileType(Path) == FileType::Cuda || Disk.digest(Path) == 0 ||
               S.Given.Language == ParseRequest::Cuda ||
               any_of(S.Outlines, [](const Outline *O) {
                 return O->CudaCode || O->CudaMacros;
               });
  if (!S.Included.Missing)
    for (const std::string &Guard : S.own().Guards)
      Guards[parent(Path)].insert(Guard);
  return S;
}

bool Sources::mayUse(const Source &From, const Source &To) {
  auto Includes = [](const Source &A, const Source &B) {
    StringRef Branch = branchTo(B.Path, A.Path);
    return any_of(A.Included.Headers,
                  [&](StringRef Header) { return isWithin(Header, Branch); });
  };
  return Tree.mayUse(From.Path, To.Path) || Includes(From, To) ||
         Includes(To, From);
}

const std::vector<Name> &Sources::wants(const Source &S) {
  auto [Slot, New] = Wants.try_emplace(&S);
  std::vector<Name> &Names = Slot->second;
  if (!New)
    return Names;
  NameSet Open;
  for (const Outline *O : S.Outlines)
    Open.insert_range(O->Declared);
  for (const Outline *O : S.Outlines)
    for (Name N : O->Defined)
      Open.erase(N);
  for (const Outline *O : S.Outlines)
    Open.insert_range(O->Classes);
  for (const Outline *O : S.Outlines)
    if (!Open.empty())
      for (Name N : O->Used)
        if (Open.erase(N))
          Names.push_back(N);
  sort(Names);
  return Names;
}

/// Whether defining a macro could mean building for something else.
static bool isForOtherBuilds(StringRef Macro) {
  static const StringSet<> Words = {
      "NO",  "NOT",  "DISABLE", "DISABLED", "WITHOUT", "CPU",  "EMU",
      "HIP", "ROCM", "MUSA",    "SYCL",     "OPENCL",  "OCL",  "METAL",
      "AMD", "WIN",  "WINDOWS", "DOXYGEN",  "VULKAN",  "MULTI"};
  std::string Upper = Macro.upper();
  return Macro.starts_with("_") || any_of(split(Upper, '_'), [](StringRef W) {
           return Words.contains(W);
         });
}

/// Whether a macro turns on a library that a build can do without.
static bool isForLibrary(StringRef Macro) {
  return any_of(ArrayRef<StringRef>{"CUDNN", "NCCL", "MPI", "TENSORRT"},
                [&](StringRef Name) { return Macro.contains(Name); });
}

/// Whether a macro is named as the one that turns CUDA on: GPU, USE_CUDA,
/// MYLIB_HAVE_CUDA, CUDA_ENABLED.
static bool isCudaSwitch(StringRef Macro) {
  for (StringRef Suffix : {"_ENABLED", "_ENABLE", "_FOUND", "_SUPPORT", "_ON"})
    Macro.consume_back(Suffix);
  if (!Macro.consume_back("CUDA") && !Macro.consume_back("GPU"))
    return false;
  Macro.consume_back("_");
  return Macro.empty() || Macro == "GOOGLE" ||
         is_contained({"USE", "WITH", "HAVE", "HAS", "ENABLE"},
                      Macro.substr(Macro.rfind('_') + 1));
}

/// Only macros that the code looks at are defined, so that files share flags.
std::vector<std::string> Sources::inferMacros(const Source &S) {
  std::set<StringRef> Tested, Wanted;
  for (const Outline *O : S.Outlines) {
    Tested.insert(O->Tested.begin(), O->Tested.end());
    if (O == &S.own() || (O->HasBodies && !S.Included.Missing))
      Wanted.insert(O->Guards.begin(), O->Guards.end());
  }
  // Files that share a type must agree on its fields.
  for (StringRef File :
       concat<const StringRef>(ArrayRef(S.Path), S.Included.Headers))
    if (auto Beside = Guards.find(parent(File)); Beside != Guards.end())
      Wanted.insert(Beside->second.begin(), Beside->second.end());

  std::erase_if(Wanted, isForLibrary);
  if (fileType(S.Path) == FileType::Cuda)
    Wanted.insert(S.own().Guards.begin(), S.own().Guards.end());

  StringSet<> Settled;
  for (StringRef Flag : S.Given.Kept)
    if (Flag.consume_front("-D") || Flag.consume_front("-U"))
      Settled.insert(Flag.substr(0, Flag.find_first_of("=(")));
  auto InAny = [&](NameSet Outline::*Set, StringRef Macro) {
    Name N = nameOf(Macro);
    return any_of(S.Outlines, [&](auto *O) { return (O->*Set).contains(N); });
  };
  std::vector<std::string> Result;
  auto Define = [&](StringRef Macro, StringRef Value) {
    if (!InAny(&Outline::Introduced, Macro) && Settled.insert(Macro).second)
      Result.push_back(("-D" + Macro + "=" + Value).str());
  };
  for (StringRef Macro : Tested)
    if ((Wanted.contains(Macro) || isCudaSwitch(Macro)) &&
        !isForOtherBuilds(Macro))
      Define(Macro, "1");
  for (const BuildHints *H = &Tree.hints(parent(S.Path)); H; H = H->Outer)
    for (const BuildHints::Macro &M : H->Macros)
      if (Tested.contains(M.Name)
              ? !M.Conditional && !isForOtherBuilds(M.Name)
              : M.Value && StringRef(M.Name).upper() == M.Name &&
                    InAny(&Outline::Used, M.Name))
        Define(M.Name, M.Value.value_or("1"));
  return Result;
}

static ParseRequest::Languages language(const Source &S) {
  if (S.Given.Language)
    return *S.Given.Language;
  FileType Type = fileType(S.Path);
  if (Type == FileType::C)
    return S.own().DeviceSyntax ? ParseRequest::Cuda : ParseRequest::C;
  if (Type == FileType::Cxx &&
      none_of(S.Outlines, [](const Outline *O) { return O->DeviceSyntax; }))
    return ParseRequest::Cxx;
  return ParseRequest::Cuda;
}

ParseRequest Sources::request(const Source &S) {
  ParseRequest Request{S.Path.str(), language(S), S.Given.Kept};
  append_range(Request.Flags, S.Included.Flags);
  if (!S.InDatabase)
    append_range(Request.Flags, inferMacros(S));
  return Request;
}

} // namespace cudatidy::project
