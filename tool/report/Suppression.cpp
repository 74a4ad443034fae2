#include "report/Suppression.h"
#include "checks/Checks.h"
#include "report/Pages.h"
#include "llvm/ADT/IntervalTree.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// One entry of a comment's list of checks.
struct Glob {
  StringRef Text;
  bool Used = false;

  bool matches(StringRef Name) const {
    SmallVector<StringRef> Parts;
    Text.split(Parts, '*');
    if (Parts.size() == 1)
      return Name == Text;
    if (!Name.consume_front(Parts.front()) || !Name.consume_back(Parts.back()))
      return false;
    return all_of(ArrayRef(Parts).drop_front().drop_back(),
                  [&](StringRef Part) {
                    size_t At = Name.find(Part);
                    Name = Name.substr(At).substr(Part.size());
                    return At != StringRef::npos;
                  });
  }
  bool namesOurs() const { return Text.starts_with("cuda-"); }
};

struct Comment {
  StringRef Kind; ///< What follows "NOLINT".
  size_t Begin = 0, End = 0;
  std::vector<Glob> Globs;
  bool Unmatched = false;

  bool listsSame(const Comment &Other) const {
    return std::ranges::equal(Globs, Other.Globs, {}, &Glob::Text, &Glob::Text);
  }
};

/// The comments of one file.
class Comments {
public:
  Comments(StringRef Path, const SourceFile &File);

  bool suppresses(const Finding &F);
  void reportUnmatched(std::vector<Finding> &Findings) const;
  void reportUnused(ArrayRef<std::string> Enabled,
                    std::vector<Finding> &Findings) const;

private:
  void findReach();
  Finding findingAt(size_t Begin, size_t End, const Twine &Message) const;

  std::string Path;
  const SourceFile &File;
  std::vector<Comment> All;
  BumpPtrAllocator Memory;
  /// The offsets that each comment covers.
  IntervalTree<size_t, Comment *> Reach{Memory};
  bool Incomplete = false;
};

Comments::Comments(StringRef Path, const SourceFile &File)
    : Path(Path), File(File) {
  constexpr StringLiteral Word = "NOLINT";
  StringRef Text = File.Text;
  for (size_t At = 0; (At = Text.find(Word, At)) != StringRef::npos;) {
    Comment C{Text.substr(At + Word.size()).take_while(isAlpha), At};
    At += Word.size() + C.Kind.size();
    if (!is_contained<StringRef>({"", "NEXTLINE", "BEGIN", "END"}, C.Kind))
      continue;
    StringRef List = "*";
    if (Text.substr(At).starts_with("(")) {
      size_t Close = Text.find_first_of("\n)", At);
      if (Text.substr(Close).starts_with(")")) {
        List = Text.slice(At + 1, Close);
        At = Close + 1;
      }
    }
    for (StringRef Entry : split(List, ','))
      C.Globs.push_back({Entry.trim()});
    C.End = At;
    All.push_back(std::move(C));
  }
  findReach();
}

void Comments::findReach() {
  std::vector<Comment *> Open;
  for (Comment &C : All) {
    if (C.Kind == "BEGIN") {
      C.Unmatched = true;
      Open.push_back(&C);
    } else if (C.Kind == "END") {
      C.Unmatched = Open.empty() || !Open.back()->listsSame(C);
      if (C.Unmatched)
        continue;
      Comment &Opening = *Open.back();
      Open.pop_back();
      Opening.Unmatched = false;
      Reach.insert(Opening.Begin, C.Begin, &Opening);
    } else {
      unsigned Line = File.lineAt(C.Begin) + (C.Kind == "NEXTLINE");
      if (std::optional<size_t> Start = File.offset(Line, 1))
        Reach.insert(*Start, *Start + File.line(Line).size(), &C);
    }
  }
  Reach.create();
}

bool Comments::suppresses(const Finding &F) {
  Incomplete |= F.Check == IncompleteAnalysis;
  std::optional<size_t> At = File.offset(F.Where.Line, F.Where.Column);
  if (!At || Reach.empty())
    return false;
  bool Suppressed = false;
  for (const auto *Interval : Reach.getContaining(*At))
    for (Glob &G : Interval->value()->Globs)
      if (G.matches(F.Check))
        Suppressed = G.Used = true;
  return Suppressed;
}

Finding Comments::findingAt(size_t Begin, size_t End,
                            const Twine &Message) const {
  return {{Path, File.lineAt(Begin), File.columnAt(Begin), File.lineAt(End),
           File.columnAt(End)},
          NolintCheck.str(),
          Message.str()};
}

void Comments::reportUnmatched(std::vector<Finding> &Findings) const {
  auto Ours = [](const Glob &G) { return G.namesOurs() || G.matches("cuda-"); };
  for (const Comment &C : All)
    if (C.Unmatched && any_of(C.Globs, Ours))
      Findings.push_back(findingAt(
          C.Begin, C.End,
          C.Kind == "BEGIN"
              ? "no NOLINTEND with the same checks follows this NOLINTBEGIN"
              : "no NOLINTBEGIN with the same checks is open at this "
                "NOLINTEND"));
}

void Comments::reportUnused(ArrayRef<std::string> Enabled,
                            std::vector<Finding> &Findings) const {
  for (const Comment &C : All) {
    if (C.Unmatched || C.Kind == "END")
      continue;
    for (const Glob &G : C.Globs) {
      if (G.Used || !G.namesOurs())
        continue;
      size_t Begin = G.Text.begin() - File.Text.data();
      size_t End = Begin + G.Text.size();
      if (!G.Text.contains('*') && checkPage(G.Text).empty())
        Findings.push_back(
            findingAt(Begin, End, "there is no check '" + G.Text + "'"));
      else if (!Incomplete &&
               any_of(Enabled, [&](StringRef N) { return G.matches(N); }))
        Findings.push_back(findingAt(
            Begin, End, "no '" + G.Text + "' finding is suppressed here"));
    }
  }
}

} // namespace

size_t suppress(std::vector<Finding> &Findings, Sources &Texts,
                ArrayRef<AnalysedFile> FindUnusedIn) {
  std::map<std::string, Comments> Files;
  auto CommentsOf = [&](const std::string &Path) -> Comments & {
    return Files.try_emplace(Path, Path, Texts[Path]).first->second;
  };
  size_t Suppressed = std::erase_if(Findings, [&](const Finding &F) {
    return CommentsOf(F.Where.File).suppresses(F);
  });

  size_t Kept = Findings.size();
  for (const AnalysedFile &File : FindUnusedIn)
    CommentsOf(File.Path).reportUnused(File.Checks, Findings);
  for (const auto &[Path, InFile] : Files)
    InFile.reportUnmatched(Findings);
  if (Findings.size() > Kept)
    stable_sort(Findings, [](const Finding &A, const Finding &B) {
      return A.Where < B.Where;
    });
  return Suppressed;
}

} // namespace cudatidy
