#include "lsp/Features.h"
#include "report/Escape.h"

using namespace llvm;

namespace cudatidy::server {

static json::Object plainDiagnostic(Snapshot &S, Location Where,
                                    lsp::DiagnosticSeverity Severity,
                                    StringRef Message) {
  // An empty range is easy to miss.
  if (lsp::Range R = S.range(Where); R.start == R.end) {
    Where.EndLine = Where.Line;
    Where.EndColumn = S.Texts[Where.File].line(Where.Line).size() + 1;
  }
  return json::Object{{"range", S.range(Where)},
                      {"severity", int(Severity)},
                      {"source", "cuda-tidy"},
                      {"message", printable(Message)}};
}

json::Object diagnostic(Snapshot &S, const Finding &F) {
  json::Object Result =
      plainDiagnostic(S, F.Where, lsp::DiagnosticSeverity::Warning, F.Message);
  Result["code"] = F.Check;
  return Result;
}

json::Array diagnostics(Snapshot &S, const std::string &Path,
                        Explanations &Pages) {
  json::Array All;
  if (auto Failure = S.Failures.find(Path); Failure != S.Failures.end())
    All.push_back(
        plainDiagnostic(S, {Path, 1, 1, 1, 1}, lsp::DiagnosticSeverity::Error,
                        "this file was not analysed: " + Failure->second));
  for (const Finding &F : S.Findings[Path]) {
    json::Object D = diagnostic(S, F);
    if (std::string Page = Pages.uri(F.Check); !Page.empty())
      D["codeDescription"] = json::Object{{"href", std::move(Page)}};
    json::Array Related;
    for (const Note &N : F.Notes)
      Related.push_back(
          json::Object{{"location", json::Object{{"uri", S.uri(N.Where.File)},
                                                 {"range", S.range(N.Where)}}},
                       {"message", printable(N.Message)}});
    D["relatedInformation"] = std::move(Related);
    All.push_back(std::move(D));
  }
  return All;
}

} // namespace cudatidy::server
