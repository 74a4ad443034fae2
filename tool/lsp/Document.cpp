#include "lsp/Document.h"
#include "project/Paths.h"
#include "report/Escape.h"
#include "report/Sources.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace cudatidy::project;

namespace cudatidy::server {

static size_t offsetOf(const SourceFile &File, lsp::Position Where) {
  unsigned Line = std::max(Where.line, 0) + 1U;
  unsigned Column = std::max(Where.character, 0) + 1U;
  return File.offset(Line, File.byteColumn(Line, Column))
      .value_or(File.Text.size());
}

Document Document::edited(const lsp::DidChangeTextDocumentParams &Edits) const {
  Document New{Uri, Edits.textDocument.version, Text};
  for (const auto &Change : Edits.contentChanges) {
    if (!Change.range) {
      New.Text = Change.text;
      continue;
    }
    SourceFile File({std::move(New.Text)});
    auto [Begin, End] = std::minmax({offsetOf(File, Change.range->start),
                                     offsetOf(File, Change.range->end)});
    New.Text = std::move(File.Text.replace(Begin, End - Begin, Change.text));
  }
  return New;
}

std::string canonicalPath(StringRef Path) {
  SmallString<256> Folder;
  if (sys::fs::real_path(parent(Path), Folder))
    return resolve("/", Path);
  return child(Folder, baseName(Path));
}

std::string uriOf(const std::string &Path, const Documents &Open) {
  if (auto Found = Open.find(Path); Found != Open.end())
    return Found->second->Uri.uri().str();
  for (const auto &[Canonical, Doc] : Open) {
    StringRef Real = Canonical, Link = Doc->Uri.file();
    while (Real != Link && !Real.empty() && baseName(Real) == baseName(Link) &&
           !isWithin(Path, Real))
      std::tie(Real, Link) = std::pair(parent(Real), parent(Link));
    if (Real == Link || Real.empty() || !isWithin(Path, Real))
      continue;
    std::string Linked = child(Link, below(Real, Path));
    if (canonicalPath(Linked) == Path)
      return "file://" + percentEncoded(Linked);
  }
  return "file://" + percentEncoded(Path);
}

} // namespace cudatidy::server
