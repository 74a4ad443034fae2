#include "lsp/Features.h"
#include "project/Paths.h"
#include "report/Escape.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy::server {

/// The user's text as a span of Markdown in which nothing is markup.
static std::string codeSpan(StringRef Text) {
  std::string Fence(Text.count('`') + 1, '`');
  StringRef Gap = Text.contains('`') ? " " : "";
  return (Fence + Gap + Text + Gap + Fence).str();
}

static std::string describe(Snapshot &S, const PointerDescription &P,
                            bool Markdown) {
  auto Code = [&](StringRef Text) {
    return Markdown ? codeSpan(printable(Text)) : printable(Text);
  };
  StringRef Name = S.spelling(P.Where), Bold = Markdown ? "**" : "";
  std::string Text = ((Name.empty() ? "This" : Code(Name)) + " points to " +
                      Bold + P.Space + Bold + " memory")
                         .str();
  if (StringRef Size = P.Size; Size.consume_back(" bytes"))
    Text += "\n\nSize: " + (all_of(Size, isDigit) ? Size.str() : Code(Size)) +
            " bytes";
  if (const std::optional<Location> &At = P.Allocation) {
    std::string Line = std::to_string(At->Line);
    std::string Place = Code(project::baseName(At->File).str() + ":" + Line);
    if (Markdown)
      Place = "[" + Place + "](<" + S.uri(At->File) + "#L" + Line + ">)";
    Text += "\n\nAllocated at " + Place;
    if (StringRef Call = S.spelling(*At); !Call.empty() && Call != Name)
      Text += ": " + Code(Call);
  }
  return Text;
}

json::Value hover(Snapshot &S, const std::string &Path, lsp::Position Where,
                  const Abilities &Editor) {
  const PointerDescription *Innermost = nullptr;
  for (const PointerDescription &P : S.Pointers[Path]) {
    if (int(P.Where.Line) > Where.line + 1 ||
        int(P.Where.EndLine) <= Where.line)
      continue;
    lsp::Range R = S.range(P.Where);
    if (R.contains(Where) &&
        (!Innermost || S.range(Innermost->Where).contains(R)))
      Innermost = &P;
  }
  if (!Innermost)
    return nullptr;
  lsp::Hover Result(S.range(Innermost->Where));
  Result.contents = {Editor.Markdown ? lsp::MarkupKind::Markdown
                                     : lsp::MarkupKind::PlainText,
                     describe(S, *Innermost, Editor.Markdown)};
  return Result;
}

json::Value inlayHints(Snapshot &S, const std::string &Path,
                       std::optional<lsp::Range> Within) {
  // One macro may stand for several pointers, which no one word describes.
  std::map<lsp::Position, std::set<StringRef>> Spaces;
  for (const PointerDescription &P : S.Pointers[Path])
    if (P.Kind != PointerDescription::Use)
      Spaces[S.range(P.Where).end].insert(P.Space);
  json::Array Hints;
  for (const auto &[Where, Names] : Spaces)
    if (Names.size() == 1 &&
        (!Within || (Within->start <= Where && Where <= Within->end)))
      Hints.push_back(json::Object{{"position", Where},
                                   {"label", Names.begin()->str()},
                                   {"kind", int(lsp::InlayHintKind::Type)},
                                   {"paddingLeft", true}});
  return Hints;
}

} // namespace cudatidy::server
