#include "frontend/parse/Parse.h"
#include "frontend/parse/Compilation.h"
#include "frontend/parse/Fidelity.h"
#include "frontend/parse/Gaps.h"
#include "frontend/parse/LayerStore.h"
#include "frontend/parse/LostWrites.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudatidy {
namespace {

/// The parse of one file, which may take more than one attempt.
class Job {
public:
  Job(const ParseRequest &Request, Toolchains &Chains, LayerStore &Store)
      : Request(Request), Store(Store), Chain(Chains.get(Request, Own)),
        Files(llvm::makeIntrusiveRefCnt<SourceFiles>(Request.Unsaved,
                                                     Chain->Installed)) {}

  ParseResult run() {
    Files->decodeAlways(Request.File);
    if (!Files->isFile(Request.File)) {
      StringRef Refusal = Files->refusal(Request.File);
      fail("the file was not read: " +
               (Refusal.empty() ? "there is no such file" : Refusal),
           "save it as a text file in UTF-8, or leave it out with Exclude in "
           ".cuda-tidy");
    } else if (!Chain->Invocation || !parse()) {
      fail("the file was not parsed: " +
               (Chain->Complaint.empty() ? "Clang could not be set up for it"
                                         : StringRef(Chain->Complaint)),
           "check its compiler flags");
    }
    Files->collect(Result.Inputs);
    for (auto *Paths : {&Result.Inputs.Read, &Result.Inputs.Absent}) {
      llvm::sort(*Paths);
      Paths->erase(llvm::unique(*Paths), Paths->end());
    }
    return std::move(Result);
  }

private:
  enum Outcome : uint8_t { Done, NeedsMacros, NeedsHostPass, Collides, Failed };

  /// Tries the quickest way first. The last includes headers where the file
  /// does, and so is always faithful.
  bool parse() {
    ScannedIncludes Includes = scanIncludes(Request.File, *Chain, Own, *Files);
    Outcome Last = attempt(Includes);
    if (Last == NeedsMacros)
      Last = attempt(Includes);
    return Last == Done || attempt({}) == Done;
  }

  Outcome attempt(const ScannedIncludes &Includes) {
    std::vector<LayerSource> Plan =
        planLayers(Request.Language, Includes.System, llvm::join(Macros, ""));
    std::shared_ptr<const Layer> System = Store.get(Plan, *Chain, *Files);
    if (!System && !Plan.empty())
      return Failed;
    std::shared_ptr<const Layer> Top = System;
    if (size_t Used = Store.extend(Top, planOpenings(Includes.Openings, Own),
                                   *Chain, *Files))
      if (Outcome Answer = parseOn(Top.get(), &Includes.Openings[Used - 1]);
          Answer != Failed)
        return Answer;
    return parseOn(System.get(), nullptr);
  }

  /// The device's code may need what only the device's pass declares.
  Outcome parseOn(const Layer *Top, const Opening *Last) {
    Outcome Answer = parseOnce(Top, Last, /*AsDevice=*/true);
    return Answer == NeedsHostPass ? parseOnce(Top, Last, /*AsDevice=*/false)
                                   : Answer;
  }

  /// Last is the opening in Top, if it is one. Telling what an error hid takes
  /// all of the user's tokens, so then only a parse without errors will do.
  Outcome parseOnce(const Layer *Top, const Opening *Last, bool AsDevice) {
    if (Top)
      use(*Top);
    Observer Watch;
    Observations &Seen = Watch.Seen;
    std::optional<Fidelity> Check;
    Compilation Run(
        {*Chain, Last ? Own.foldersOnly() : Own, Files, Request.File, Top},
        Watch);
    if (!Run.isReady())
      return Failed;
    if (Last)
      Run.skip(Last->Covered);
    if (AsDevice)
      Watch.Device.emplace(Run.preprocessor());
    Watch.watch(Run.preprocessor(), *Files,
                [&] { Last ? Run.abandon() : Run.containErrors(); });
    Check.emplace(Top, Run.preprocessor());
    Seen.Record.ArchTests = Run.storedArchTests();
    Outcome Answer = Failed;
    Run.parse([&](Sema &Actions, std::vector<Decl *> Declarations) {
      auto IsUnfit = [&] {
        return (Last || Seen.TookDevicePass) && !Seen.Errors.empty();
      };
      Seen.Record.Declarations = std::move(Declarations);
      Seen.Record.LacksHeader = !Seen.Missing.empty();
      Answer = IsUnfit() ? Failed : judge(*Check, Seen);
      if (Answer != Done)
        return;
      markLostWrites(Seen, Run.context());
      Result.Unit = lower(Actions, Seen.Record);
      if (!IsUnfit())
        reportGap(Seen, *Chain, Run.preprocessor(), Result.Unit);
      if (IsUnfit() || (Last && Result.Unit.Incomplete))
        Answer = Failed;
    });
    return Seen.TookDevicePass && !Seen.Errors.empty() ? NeedsHostPass : Answer;
  }

  Outcome judge(const Fidelity &Check, const Observations &Seen) {
    size_t Known = Macros.size();
    Macros.insert(Check.macrosForHeaders().begin(),
                  Check.macrosForHeaders().end());
    if (Macros.size() > Known)
      return NeedsMacros;
    return Check.collides(Seen.Record.Declarations, !Seen.Errors.empty(),
                          Seen.Notes)
               ? Collides
               : Done;
  }

  void use(const Layer &Top) {
    Top.addTo(*Files);
    for (const Layer *L = &Top; L; L = L->Below.get())
      for (const Layer::Input &Input : L->Inputs)
        (Input.Exists ? Result.Inputs.Read : Result.Inputs.Absent)
            .emplace_back(Input.Path);
  }

  void fail(const Twine &Cause, StringRef Cure) {
    Result.Unit = {};
    Result.Unit.Incomplete = {.File = Result.Unit.addFile(Request.File),
                              .Cause = Cause.str(),
                              .Cure = Cure.str()};
  }

  const ParseRequest &Request;
  LayerStore &Store;
  FileOptions Own;
  std::shared_ptr<const Toolchain> Chain;
  llvm::IntrusiveRefCntPtr<SourceFiles> Files;
  std::set<std::string> Macros; ///< The user's, which the layers must see.
  ParseResult Result;
};

} // namespace

class Parser::Implementation {
public:
  Toolchains Chains;
  LayerStore Store;
};

Parser::Parser(std::string CacheFolder)
    : Impl(new Implementation{.Store = LayerStore(std::move(CacheFolder))}) {}

Parser::~Parser() = default;

ParseResult Parser::parse(const ParseRequest &Request) {
  return Job(Request, Impl->Chains, Impl->Store).run();
}

} // namespace cudatidy
