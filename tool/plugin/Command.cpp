#include "plugin/Command.h"
#include "pipeline/Archive.h"
#include "project/Paths.h"
#include "report/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <dlfcn.h>

using namespace llvm;

namespace cudatidy {

static bool fromJSON(const json::Value &V, Location &L, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("file", L.File) && O.map("line", L.Line) &&
         O.map("column", L.Column) && O.map("endLine", L.EndLine) &&
         O.map("endColumn", L.EndColumn);
}

static bool fromJSON(const json::Value &V, Note &N, json::Path P) {
  return fromJSON(V, N.Where, P) &&
         json::ObjectMapper(V, P).map("message", N.Message);
}

static bool fromJSON(const json::Value &V, Edit &E, json::Path P) {
  return fromJSON(V, E.Where, P) &&
         json::ObjectMapper(V, P).map("text", E.Text);
}

static bool fromJSON(const json::Value &V, Fix &F, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("title", F.Title) && O.map("safe", F.Safe) &&
         O.map("edits", F.Edits);
}

static bool fromJSON(const json::Value &V, Finding &F, json::Path P) {
  json::ObjectMapper O(V, P);
  return fromJSON(V, F.Where, P) && O.map("check", F.Check) &&
         O.map("message", F.Message) && O.map("notes", F.Notes) &&
         O.map("fix", F.Repair);
}

namespace plugin {

namespace {
struct Document {
  std::vector<Finding> Findings;
};

bool fromJSON(const json::Value &V, Document &D, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("findings", D.Findings);
}

/// A temporary file for one of the program's output streams.
struct Capture {
  SmallString<128> Path;
  std::error_code Failure =
      sys::fs::createTemporaryFile("cuda-tidy", "txt", Path);
  FileRemover Remover{Path, !Failure};

  std::string text() const {
    auto File = MemoryBuffer::getFile(Path);
    return File ? (*File)->getBuffer().str() : "";
  }
};
} // namespace

/// The program that was installed with this module, or else the one on PATH.
static Expected<std::string> findProgram() {
  Dl_info Self{};
  dladdr(reinterpret_cast<void *>(&findProgram), &Self);
  SmallString<256> Module;
  std::ignore = sys::fs::real_path(Self.dli_fname, Module);
  std::string Beside = project::resolve(Module, "../../bin/cuda-tidy");
  if (sys::fs::can_execute(Beside))
    return Beside;
  if (ErrorOr<std::string> OnPath = sys::findProgramByName("cuda-tidy"))
    return *OnPath;
  return createStringError("the cuda-tidy program is neither at '" + Beside +
                           "' nor on PATH");
}

Expected<std::vector<Finding>> runProgram(const std::string &File,
                                          ArrayRef<std::string> Options) {
  Expected<std::string> Program = findProgram();
  if (!Program)
    return Program.takeError();
  Capture Output, Errors;
  for (std::error_code Failure : {Output.Failure, Errors.Failure})
    if (Failure)
      return createStringError("cannot make a temporary file: " +
                               Failure.message());
  std::vector<StringRef> Arguments = {
      *Program,          File,          "--quiet",   "--output-format=json",
      "--ignore-nolint", "--exit-zero", "--checks=*"};
  append_range(Arguments, Options);
  std::string Reason;
  if (sys::ExecuteAndWait(*Program, Arguments, std::nullopt,
                          {"", Output.Path, Errors.Path}, 0, 0, &Reason) != 0)
    return createStringError(StringRef(Errors.text() + Reason).trim());
  errs() << Errors.text();

  Expected<Document> Read = json::parse<Document>(Output.text());
  if (!Read)
    return Read.takeError();
  std::string Root = Paths::of(File).Root;
  pipeline::forEachLocation(Read->Findings, [&](Location &L) {
    L.File = project::resolve(Root, L.File);
  });
  return std::move(Read->Findings);
}

} // namespace plugin
} // namespace cudatidy
