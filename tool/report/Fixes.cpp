#include "report/Fixes.h"
#include "report/Paths.h"

using namespace llvm;

namespace cudatidy {

std::string replacementText(const Edit &E, const SourceFile &File) {
  StringRef Indentation = File.line(E.Where.Line).take_while([](char C) {
    return C == ' ' || C == '\t';
  });
  // The line's own ending comes first, for files that mix them.
  StringRef Break = File.lineWithBreak(E.Where.Line)
                        .drop_front(File.line(E.Where.Line).size());
  if (Break.empty())
    Break = File.lineEnding();
  std::string Text;
  for (char C : E.Text) {
    if (C == '\n')
      Text += (Break + Indentation).str();
    else
      Text += C;
  }
  return Text;
}

bool isFixable(const Finding &F, bool Judgement) {
  return F.Repair && (F.Repair->Safe || Judgement) &&
         none_of(F.Repair->Edits,
                 [](const Edit &E) { return splitCell(E.Where.File).Cell; });
}

/// Two that start at one place collide even if they only insert, since nothing
/// says which comes first.
static bool collides(const std::set<Replacement> &Others,
                     const Replacement &R) {
  auto Next = Others.lower_bound({R.Begin});
  if (Next != Others.end() && (Next->Begin == R.Begin || Next->Begin < R.End))
    return true;
  return Next != Others.begin() && std::prev(Next)->End > R.Begin;
}

/// A fix's replacements. Its own edits that start at one place are joined.
static std::optional<Changes> resolve(const Fix &Repair, Sources &Texts) {
  std::vector<Edit> Edits = Repair.Edits;
  stable_sort(Edits,
              [](const Edit &A, const Edit &B) { return A.Where < B.Where; });
  Changes Result;
  for (const Edit &E : Edits) {
    const SourceFile &File = Texts[E.Where.File];
    std::optional<size_t> Begin = File.offset(E.Where.Line, E.Where.Column);
    std::optional<size_t> End = File.offset(E.Where.EndLine, E.Where.EndColumn);
    if (!Begin || !End || *End < *Begin)
      return std::nullopt;
    Replacement R{*Begin, *End, replacementText(E, File)};
    if (StringRef(File.Text).slice(R.Begin, R.End) == R.Text)
      continue;
    std::set<Replacement> &InFile = Result[E.Where.File];
    if (!InFile.empty() && InFile.rbegin()->Begin == R.Begin &&
        InFile.rbegin()->End == R.Begin)
      R.Text.insert(0, InFile.extract(std::prev(InFile.end())).value().Text);
    if (collides(InFile, R))
      return std::nullopt;
    InFile.insert(std::move(R));
  }
  return Result;
}

std::optional<Changes> addFix(Changes &Plan, const Fix &Repair,
                              Sources &Texts) {
  std::optional<Changes> Added = resolve(Repair, Texts);
  if (!Added || Added->empty())
    return std::nullopt;
  for (auto &[Path, Replacements] : *Added) {
    auto Planned = Plan.find(Path);
    if (Planned == Plan.end())
      continue;
    std::erase_if(Replacements, [&](const Replacement &R) {
      return Planned->second.contains(R);
    });
    for (const Replacement &R : Replacements)
      if (collides(Planned->second, R))
        return std::nullopt;
  }
  for (const auto &[Path, Replacements] : *Added)
    Plan[Path].insert(Replacements.begin(), Replacements.end());
  return Added;
}

std::string applyReplacements(StringRef Text,
                              const std::set<Replacement> &Replacements) {
  std::string Result;
  size_t Copied = 0;
  for (const Replacement &R : Replacements) {
    Result += Text.slice(Copied, R.Begin);
    Result += R.Text;
    Copied = R.End;
  }
  Result += Text.substr(Copied);
  return Result;
}

} // namespace cudatidy
