#include "lsp/Features.h"
#include "report/Escape.h"
#include "report/Fixes.h"
#include "report/Suppression.h"

using namespace llvm;

namespace cudatidy::server {

/// The comment goes at the end of the finding's line, where it moves no code.
static Fix suppression(const Finding &F, const SourceFile &File) {
  constexpr StringLiteral Opening = "NOLINT(";
  StringRef Line = File.line(F.Where.Line).rtrim();
  auto Insert = [&](size_t Offset, const Twine &Text) {
    unsigned Column = Offset + 1;
    return Fix{"suppress " + F.Check + " on this line",
               {{{F.Where.File, F.Where.Line, Column, F.Where.Line, Column},
                 Text.str()}}};
  };
  if (size_t List = Line.rfind(("// " + Opening).str());
      List != StringRef::npos && Line.find(')', List) == Line.size() - 1)
    return Insert(Line.size() - 1, ", " + F.Check);
  // The end of the line may be within a macro or a raw string.
  if (Line.ends_with("\\") || Line.contains("R\""))
    return Insert(F.Where.Column - 1, "/* " + Opening + F.Check + ") */ ");
  return Insert(Line.size(), " // " + Opening + F.Check + ")");
}

static json::Value workspaceEdit(Snapshot &S, const Changes &Plan,
                                 const Abilities &Editor) {
  json::Object ByUri;
  json::Array Versioned;
  for (const auto &[Path, Replacements] : Plan) {
    const SourceFile &File = S.Texts[Path];
    json::Array Edits;
    for (const Replacement &R : Replacements)
      Edits.push_back(lsp::TextEdit{
          S.range({Path, File.lineAt(R.Begin), File.columnAt(R.Begin),
                   File.lineAt(R.End), File.columnAt(R.End)}),
          validUtf8(R.Text)});
    json::Object Target{{"uri", S.uri(Path)}, {"version", nullptr}};
    if (auto Doc = S.Open.find(Path); Doc != S.Open.end())
      Target["version"] = Doc->second->Version;
    if (Editor.VersionedEdits)
      Versioned.push_back(json::Object{{"textDocument", std::move(Target)},
                                       {"edits", std::move(Edits)}});
    else
      ByUri[S.uri(Path)] = std::move(Edits);
  }
  return Editor.VersionedEdits
             ? json::Object{{"documentChanges", std::move(Versioned)}}
             : json::Object{{"changes", std::move(ByUri)}};
}

static json::Object action(Snapshot &S, StringRef Kind, StringRef Title,
                           const Changes &Plan, const Abilities &Editor) {
  return json::Object{
      {"title", printable(Title.take_front().upper() + Title.substr(1).str())},
      {"kind", Kind.str()},
      {"edit", workspaceEdit(S, Plan, Editor)}};
}

static bool isAskedFor(StringRef Kind, const lsp::CodeActionParams &Request) {
  return any_of(Request.context.only, [&](const std::string &Wanted) {
    return Kind == Wanted || Kind.starts_with(Wanted + ".");
  });
}

/// Some editors send the cursor, and with it the diagnostics of its line.
static bool isMeant(Snapshot &S, const Finding &F,
                    const lsp::CodeActionParams &Request) {
  lsp::Range Where = S.range(F.Where);
  return (Where.start <= Request.range.end &&
          Request.range.start <= Where.end) ||
         any_of(Request.context.diagnostics, [&](const lsp::Diagnostic &D) {
           return D.range.start == Where.start &&
                  D.message == printable(F.Message);
         });
}

json::Value codeActions(Snapshot &S, const std::string &Path,
                        const lsp::CodeActionParams &Request,
                        const Abilities &Editor) {
  StringRef QuickFix = lsp::CodeAction::kQuickFix;
  json::Array Actions;
  std::set<Changes> Offered;
  auto Offer = [&](const Finding &F, const Fix &Repair) {
    Changes Plan;
    if (!addFix(Plan, Repair, S.Texts) || !Offered.insert(Plan).second)
      return;
    json::Object Action = action(S, QuickFix, Repair.Title, Plan, Editor);
    Action["diagnostics"] = json::Array{diagnostic(S, F)};
    Action["isPreferred"] = Repair.Safe;
    Actions.push_back(std::move(Action));
  };
  std::vector<const Finding *> Meant;
  if (Request.context.only.empty() || isAskedFor(QuickFix, Request))
    for (const Finding &F : S.Findings[Path])
      if (isMeant(S, F, Request))
        Meant.push_back(&F);
  for (const Finding *F : Meant)
    if (F->Repair)
      Offer(*F, *F->Repair);
  for (const Finding *F : Meant)
    if (F->Check != NolintCheck)
      Offer(*F, suppression(*F, S.Texts[Path]));

  if (isAskedFor(FixAllKind, Request)) {
    // This runs when one file is saved, and so must leave the others alone.
    auto IsHere = [&](const Edit &E) { return E.Where.File == Path; };
    Changes Plan;
    for (const Finding &F : S.Findings[Path])
      if (isFixable(F, /*Judgement=*/false) && all_of(F.Repair->Edits, IsHere))
        addFix(Plan, *F.Repair, S.Texts);
    if (!Plan.empty())
      Actions.push_back(
          action(S, FixAllKind, "apply cuda-tidy's safe fixes", Plan, Editor));
  }
  return Actions;
}

} // namespace cudatidy::server
