// The page is a fixed script and style sheet, and the report as JSON, which
// page/types.d.ts describes. No text of the user's is ever written as markup.

#include "html/Html.h"
#include "report/Escape.h"
#include "report/Fixes.h"
#include "report/Pages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr StringLiteral Script =
#include "scripts.inc"
    ;
constexpr StringLiteral Style =
#include "styles.inc"
    ;

/// The page holds this many lines on each side of a place that it shows, and
/// this many bytes of a line.
constexpr unsigned ContextLines = 4;
constexpr size_t MaxLine = 1000;

std::string shownLine(StringRef Line) {
  StringRef Rest = Line;
  while (!Rest.empty() && Line.size() - Rest.size() < MaxLine)
    takeCharacter(Rest);
  return printable(Line.drop_back(Rest.size()), "\t") +
         (Rest.empty() ? "" : "…");
}

/// Where a byte column is in the line as it is shown, in UTF-16 units from 0.
unsigned shownOffset(StringRef Line, unsigned Column) {
  std::string Before = shownLine(Line.take_front(std::max(Column, 1U) - 1));
  unsigned Units = 0;
  for (StringRef Rest = Before; !Rest.empty();)
    Units += takeCharacter(Rest).utf16Units();
  return Units;
}

class DataWriter {
public:
  DataWriter(const Report &R, raw_ostream &OS) : R(R), J(OS) {}

  void write() {
    for (const AnalysedFile &File : R.Files)
      Files[fileIndex(File.Path)].Analysed = true;
    std::set<StringRef> Checks;
    J.object([&] {
      J.attribute("version", version());
      J.attribute("context", ContextLines);
      J.attributeArray("findings", [&] {
        for (const Finding &F : R.Findings) {
          Checks.insert(F.Check);
          J.object([&] { finding(F); });
        }
      });
      J.attributeArray("files", [&] {
        for (const Excerpt &File : Files)
          J.object([&] { file(File); });
      });
      J.attributeObject("pages", [&] {
        for (StringRef Check : Checks)
          J.attribute(Check, checkPage(Check));
      });
    });
  }

private:
  struct Excerpt {
    StringRef Path;
    bool Analysed = false;
    std::set<unsigned> Lines;
  };

  size_t fileIndex(StringRef Path) {
    auto [Entry, New] = Indices.try_emplace(Path, Files.size());
    if (New)
      Files.push_back({Entry->first()});
    return Entry->second;
  }

  void place(const Location &Where) {
    size_t Index = fileIndex(Where.File);
    const SourceFile &Text = R.Texts[Where.File];
    for (unsigned Line = std::max(Where.Line, ContextLines + 1) - ContextLines;
         Line <= std::min(Where.Line + ContextLines, Text.lineCount()); ++Line)
      Files[Index].Lines.insert(Line);
    J.attribute("file", Index);
    J.attribute("line", Where.Line);
    J.attribute("begin", shownOffset(Text.line(Where.Line), Where.Column));
    J.attribute("endLine", std::max(Where.Line, Where.EndLine));
    J.attribute("end", shownOffset(Text.line(Where.EndLine), Where.EndColumn));
  }

  void message(const Location &Where, StringRef Text) {
    place(Where);
    J.attribute("message", printable(Text));
  }

  void finding(const Finding &F) {
    J.attribute("check", F.Check);
    message(F.Where, F.Message);
    J.attributeArray("notes", [&] {
      for (const Note &N : F.Notes)
        J.object([&] { message(N.Where, N.Message); });
    });
    Changes Plan;
    if (F.Repair && addFix(Plan, *F.Repair, R.Texts))
      J.attributeObject("fix", [&] { fix(F, Plan); });
    if (!F.Picture)
      return;
    J.attributeBegin("diagram");
    J.rawValue(F.Picture->Json);
    J.attributeEnd();
    J.attributeArray("places", [&] {
      for (const Location &Where : F.Picture->Places)
        J.object([&] { place(Where); });
    });
  }

  void fix(const Finding &F, const Changes &Plan) {
    J.attribute("title", printable(F.Repair->Title));
    J.attribute("option", isFixable(F, false)  ? "--fix"
                          : isFixable(F, true) ? "--fix-notes"
                                               : "");
    J.attributeArray("changes", [&] {
      for (const auto &Entry : Plan)
        J.object([&] { change(Entry.first, Entry.second); });
    });
  }

  /// The lines from the first replacement to the last, before and after.
  void change(StringRef Path, const std::set<Replacement> &Edits) {
    const SourceFile &Old = R.Texts[Path];
    SourceText Changed;
    Changed.Text = applyReplacements(Old.Text, Edits);
    SourceFile New(std::move(Changed));
    unsigned First = std::max(Old.lineAt(Edits.begin()->Begin), 2U) - 1;
    unsigned Last = Old.lineAt(Edits.rbegin()->End) + 1;
    unsigned Following = Old.lineCount() - std::min(Last, Old.lineCount());
    auto WriteLines = [&](StringRef Key, const SourceFile &Text) {
      J.attributeArray(Key, [&] {
        for (unsigned Line = First; Line + Following <= Text.lineCount();
             ++Line)
          J.value(shownLine(Text.line(Line)));
      });
    };
    J.attribute("file", fileIndex(Path));
    J.attribute("line", First);
    WriteLines("before", Old);
    WriteLines("after", New);
  }

  void file(const Excerpt &File) {
    J.attribute("name", R.Names.shown(File.Path));
    if (File.Analysed)
      J.attribute("path", printable(relativeTo(R.Names.Common,
                                               splitCell(File.Path).Path)));
    J.attributeObject("lines", [&] {
      for (unsigned Line : File.Lines)
        J.attribute(std::to_string(Line),
                    shownLine(R.Texts[File.Path].line(Line)));
    });
  }

  const Report &R;
  json::OStream J;
  StringMap<size_t> Indices;
  std::vector<Excerpt> Files;
};

/// How a content security policy names the one inline text that it allows.
std::string allowed(StringRef Text) {
  return "'sha256-" + encodeBase64(SHA256::hash(arrayRefFromStringRef(Text))) +
         "'";
}

} // namespace

void writeHtml(const Report &R, raw_ostream &OS) {
  std::string Data;
  raw_string_ostream Stream(Data);
  DataWriter(R, Stream).write();

  OS << R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; )"
     << "base-uri 'none'; script-src " << allowed(Script) << "; style-src "
     << allowed(Style) << "\">\n<title>cuda-tidy</title>\n<style>" << Style
     << "</style>\n<body>\n<noscript>This report needs JavaScript.</noscript>\n"
     << R"(<script type="application/json" id="report">)";
  // With no '<' in it, nothing can end the element early.
  interleave(split(Data, '<'), OS, "\\u003c");
  OS << "</script>\n<script type=\"module\">" << Script
     << "</script>\n</html>\n";
}

} // namespace cudatidy
