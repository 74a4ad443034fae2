#include "lsp/Publisher.h"
#include "report/Escape.h"

using namespace llvm;

namespace cudatidy::server {

static std::string gapIn(Snapshot &S, const std::string &Path) {
  for (const Finding &F : S.Findings[Path])
    if (F.Check == IncompleteAnalysis)
      return F.Message;
  return "";
}

bool Publisher::isHalfTyped(Snapshot &S) const {
  return any_of(S.Open, [&](const auto &Entry) {
    auto Before = ByUri.find(S.uri(Entry.first));
    std::string Gap = gapIn(S, Entry.first);
    return !Gap.empty() && Before != ByUri.end() && Before->second.Doc &&
           Before->second.Gap != Gap;
  });
}

void Publisher::send(const std::string &Uri, const Shown &File) {
  json::Object Params{{"uri", Uri},
                      {"diagnostics", json::Array(File.Diagnostics)}};
  if (File.Doc)
    Params["version"] = File.Doc->Version;
  Editor.notify("textDocument/publishDiagnostics", std::move(Params));
}

Publisher::Shown Publisher::showOpen(Snapshot &S, const std::string &Path) {
  return {S.Open.at(Path), diagnostics(S, Path, Pages), gapIn(S, Path)};
}

void Publisher::publish(Snapshot &S, const std::string &Path) {
  std::string Uri = S.uri(Path);
  send(Uri, ByUri[Uri] = showOpen(S, Path));
}

void Publisher::publish(Snapshot &S) {
  std::map<std::string, Shown> Now;
  for (const auto &[Path, Doc] : S.Open)
    Now[S.uri(Path)] = showOpen(S, Path);
  for (const auto &[Path, Findings] : S.Findings)
    if (!S.Open.contains(Path) && !Findings.empty())
      Now[S.uri(Path)] = {nullptr, diagnostics(S, Path, Pages)};

  for (const auto &[Uri, File] : Now)
    if (auto Before = ByUri.find(Uri);
        Before == ByUri.end() || Before->second.Doc != File.Doc ||
        Before->second.Diagnostics != File.Diagnostics)
      send(Uri, File);
  for (const auto &[Uri, File] : ByUri)
    if (!Now.contains(Uri))
      send(Uri, {});
  ByUri = std::move(Now);

  for (const std::string &Warning : S.Warnings)
    if (Warned.insert(Warning).second)
      Editor.notify("window/showMessage",
                    lsp::ShowMessageParams(lsp::MessageType::Warning,
                                           "cuda-tidy: " + printable(Warning)));
}

} // namespace cudatidy::server
