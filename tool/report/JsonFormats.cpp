// The formats that are JSON: our own, SARIF 2.1.0 and GitLab's Code Quality.

#include "report/Baseline.h"
#include "report/Escape.h"
#include "report/Fixes.h"
#include "report/Formats.h"
#include "report/Pages.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cudatidy {

StringRef version() { return CUDA_TIDY_VERSION; }

namespace {

/// What the three formats share. They are streamed, which keeps keys in order.
class JsonWriter {
public:
  explicit JsonWriter(const Report &R)
      : R(R), Fingerprints(fingerprints(R.Findings, R.Texts, R.Names)) {}

  void flushTo(raw_ostream &OS) { OS << printableJson(Text) << '\n'; }

protected:
  void string(StringRef Key, StringRef Value) {
    J.attribute(Key, validUtf8(Value));
  }
  /// Writes an array that has an object for each item.
  template <typename Range, typename Function>
  void objects(StringRef Key, const Range &Items, Function WriteFields) {
    J.attributeArray(Key, [&] {
      for (const auto &Item : Items)
        J.object([&] { WriteFields(Item); });
    });
  }
  const std::string &fingerprint(const Finding &F) const {
    return Fingerprints[&F - R.Findings.data()];
  }

  const Report &R;
  std::vector<std::string> Fingerprints;
  std::string Text;
  raw_string_ostream Stream{Text};
  json::OStream J{Stream, 2};
};

class NativeWriter : public JsonWriter {
public:
  using JsonWriter::JsonWriter;

  void write() {
    std::set<StringRef> Files;
    for (const AnalysedFile &File : R.Files)
      Files.insert(R.Names.inRepository(File.Path));
    J.object([&] {
      J.attribute("format", 1);
      string("version", version());
      J.attributeArray("files", [&] {
        for (StringRef File : Files)
          J.value(validUtf8(File));
      });
      objects("findings", R.Findings, [&](const Finding &F) { finding(F); });
    });
  }

private:
  void place(const Location &Where) {
    string("file", R.Names.inRepository(Where.File));
    if (unsigned Cell = splitCell(Where.File).Cell)
      J.attribute("cell", Cell);
    J.attribute("line", Where.Line);
    J.attribute("column", Where.Column);
    J.attribute("endLine", Where.EndLine);
    J.attribute("endColumn", Where.EndColumn);
  }

  void finding(const Finding &F) {
    string("check", F.Check);
    string("message", F.Message);
    place(F.Where);
    string("fingerprint", fingerprint(F));
    objects("notes", F.Notes, [&](const Note &N) {
      string("message", N.Message);
      place(N.Where);
    });
    if (!F.Repair)
      return J.attribute("fix", nullptr);
    J.attributeObject("fix", [&] {
      string("title", F.Repair->Title);
      J.attribute("safe", F.Repair->Safe);
      objects("edits", F.Repair->Edits, [&](const Edit &E) {
        place(E.Where);
        string("text", replacementText(E, R.Texts[E.Where.File]));
      });
    });
  }
};

class GitlabWriter : public JsonWriter {
public:
  using JsonWriter::JsonWriter;

  void write() {
    J.array([&] {
      for (const Finding &F : R.Findings)
        J.object([&] { finding(F); });
    });
  }

private:
  void finding(const Finding &F) {
    auto [Where, Prefix] = placeInFile(F.Where);
    string("description", Prefix + F.Message);
    string("check_name", F.Check);
    string("fingerprint", fingerprint(F));
    string("severity", "major");
    J.attributeObject("location", [&] {
      string("path", R.Names.inRepository(Where.File));
      J.attributeObject("lines", [&] { J.attribute("begin", Where.Line); });
    });
  }
};

class SarifWriter : public JsonWriter {
public:
  using JsonWriter::JsonWriter;

  void write() {
    std::set<StringRef> Checks;
    for (const AnalysedFile &File : R.Files)
      Checks.insert(File.Checks.begin(), File.Checks.end());
    for (const Finding &F : R.Findings)
      Checks.insert(F.Check);
    Rules.assign(Checks.begin(), Checks.end());
    J.object([&] {
      string("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                        "errata01/os/schemas/sarif-schema-2.1.0.json");
      string("version", "2.1.0");
      oneObject("runs", [&] { run(); });
    });
  }

private:
  void oneObject(StringRef Key, json::OStream::Block WriteFields) {
    J.attributeArray(Key, [&] { J.object(WriteFields); });
  }
  void text(StringRef Key, StringRef Value) {
    J.attributeObject(Key, [&] { string("text", Value); });
  }

  /// In a message, "{0}" is a placeholder and "[a](b)" is a link.
  void message(StringRef Key, StringRef Message) {
    bool LikeLink = Message.contains("](");
    std::string Escaped;
    for (char C : Message) {
      if (C == '{' || C == '}')
        Escaped += C;
      else if (LikeLink && StringRef("[]\\").contains(C))
        Escaped += '\\';
      Escaped += C;
    }
    text(Key, Escaped);
  }

  void run() {
    J.attributeObject("tool", [&] {
      J.attributeObject("driver", [&] {
        string("name", "cuda-tidy");
        string("semanticVersion", version());
        objects("rules", Rules, [&](StringRef Check) { rule(Check); });
      });
    });
    string("columnKind", "utf16CodeUnits");
    objects("results", R.Findings, [&](const Finding &F) { result(F); });
  }

  void rule(StringRef Check) {
    string("id", Check);
    std::string Summary = checkSummary(Check);
    text("shortDescription", Summary);
    text("fullDescription", Summary);
    J.attributeObject("help", [&] {
      string("text", checkPage(Check));
      string("markdown", checkPage(Check));
    });
  }

  void artifact(StringRef File) {
    StringRef Path = R.Names.inRepository(File);
    J.attributeObject("artifactLocation", [&] {
      if (Path.starts_with("/"))
        return string("uri", "file://" + percentEncoded(Path));
      string("uri", percentEncoded(Path));
      string("uriBaseId", "%SRCROOT%");
    });
  }

  void region(StringRef Key, const Location &Where) {
    const SourceFile &File = R.Texts[Where.File];
    J.attributeObject(Key, [&] {
      J.attribute("startLine", std::max(Where.Line, 1U));
      J.attribute("startColumn", File.utf16Column(Where.Line, Where.Column));
      if (Where.EndLine == 0)
        return;
      J.attribute("endLine", Where.EndLine);
      J.attribute("endColumn",
                  File.utf16Column(Where.EndLine, Where.EndColumn));
    });
  }

  void physicalLocation(const Location &Where) {
    J.attributeObject("physicalLocation", [&] {
      artifact(Where.File);
      region("region", Where);
    });
  }

  void note(const Note &N) {
    auto [Where, Prefix] = placeInFile(N.Where);
    physicalLocation(Where);
    message("message", Prefix + N.Message);
  }

  void result(const Finding &F) {
    auto [Where, Prefix] = placeInFile(F.Where);
    string("ruleId", F.Check);
    J.attribute("ruleIndex", lower_bound(Rules, F.Check) - Rules.begin());
    string("level", "warning");
    message("message", Prefix + F.Message);
    oneObject("locations", [&] { physicalLocation(Where); });
    J.attributeObject("partialFingerprints", [&] {
      string("primaryLocationLineHash", fingerprint(F));
    });
    if (!F.Notes.empty())
      oneObject("codeFlows", [&] { codeFlow(F); });
    if (isFixable(F, true) && !F.Repair->Edits.empty())
      oneObject("fixes", [&] { fix(*F.Repair); });
  }

  /// What led to the fault, then the fault, then the notes that stand on it.
  void codeFlow(const Finding &F) {
    std::vector<Note> Steps = F.Notes;
    auto Advice =
        std::stable_partition(Steps.begin(), Steps.end(), [&](const Note &N) {
          return N.Where != F.Where;
        });
    Steps.insert(Advice, {F.Where, F.Message});
    oneObject("threadFlows", [&] {
      objects("locations", Steps, [&](const Note &Step) {
        J.attributeObject("location", [&] { note(Step); });
      });
    });
  }

  void fix(const Fix &Repair) {
    std::map<StringRef, std::vector<Edit>> ByFile;
    for (const Edit &E : Repair.Edits)
      ByFile[E.Where.File].push_back(E);
    message("description", Repair.Title);
    objects("artifactChanges", ByFile, [&](const auto &InFile) {
      artifact(InFile.first);
      objects("replacements", InFile.second, [&](const Edit &E) {
        region("deletedRegion", E.Where);
        text("insertedContent", replacementText(E, R.Texts[E.Where.File]));
      });
    });
    J.attributeObject("properties", [&] { J.attribute("safe", Repair.Safe); });
  }

  std::vector<StringRef> Rules;
};

template <typename Writer> void writeWith(const Report &R, raw_ostream &OS) {
  Writer W(R);
  W.write();
  W.flushTo(OS);
}

} // namespace

void writeJson(const Report &R, raw_ostream &OS) {
  writeWith<NativeWriter>(R, OS);
}

void writeSarif(const Report &R, raw_ostream &OS) {
  writeWith<SarifWriter>(R, OS);
}

void writeGitlab(const Report &R, raw_ostream &OS) {
  writeWith<GitlabWriter>(R, OS);
}

} // namespace cudatidy
