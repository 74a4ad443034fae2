#include "project/ConfigFile.h"
#include "project/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace cudatidy::project {

namespace {

/// A YAML node with its children. LLVM's can be walked only once, in order.
struct Node {
  enum Kinds : uint8_t { Empty, Text, List, Map };
  Kinds Kind = Empty;
  SMLoc Where;
  StringRef Source;
  std::string Value;
  /// The items of a list, or the keys of a map, each with its value as a child.
  std::vector<Node> Children;

  const Node &mapped() const { return Children.front(); }
};

constexpr StringRef Keys[] = {"Checks",
                              "CheckOptions",
                              "Exclude",
                              "ExtraArgs",
                              "ExtraArgsBefore",
                              "Functions",
                              "InheritParentConfig"};
constexpr StringRef PageableAccess =
    "cuda-host-pointer-on-device.PageableAccess";

class Reader {
public:
  Reader(const Files &Disk, StringRef Path, StringRef Base, Config &Into,
         std::vector<std::string> &Warnings)
      : Disk(Disk), Path(Path), Base(Base), Into(Into), Warnings(Warnings) {}

  Error read(StringRef Text, function_ref<const Config &()> Parent);

private:
  Node convert(yaml::Node *From, unsigned Depth);
  void setting(const Node &Key);
  void checks(const Node &Item);
  void checkOptions(const Node &Key);
  void checkOption(const Node &Name, const Node &Value);
  void function(const Node &Name);
  void exclude(std::string Pattern);
  void extraArgs(const Node &Key, Flags &To);

  ArrayRef<Node> strings(const Node &Key);
  ArrayRef<Node> entries(const Node &Key, StringRef Example);
  bool boolean(const Node &Name, const Node &Value);
  unsigned number(const Node &Name, const Node &Value, unsigned Least);
  std::string place(SMLoc Where);
  void fail(SMLoc Where, const Twine &Message);

  const Files &Disk;
  StringRef Path, Base;
  Config &Into;
  std::vector<std::string> &Warnings;
  SourceMgr Sources;
  std::string Mistake;
};

} // namespace

std::string Reader::place(SMLoc Where) {
  auto [Line, Column] = Sources.FindBufferContainingLoc(Where)
                            ? Sources.getLineAndColumn(Where)
                            : std::pair(1U, 1U);
  return (display(Path) + ":" + Twine(Line) + ":" + Twine(Column) + ": ").str();
}

void Reader::fail(SMLoc Where, const Twine &Message) {
  if (Mistake.empty())
    Mistake = place(Where) + Message.str();
}

Node Reader::convert(yaml::Node *From, unsigned Depth) {
  Node N;
  if (!From)
    return N;
  N.Where = From->getSourceRange().Start;
  SmallString<64> Storage;
  // Moving on from a node skips what is left of it, recursively, so the loops
  // below end at the first mistake.
  if (Depth > 4) {
    fail(N.Where, "no setting is nested this deep");
  } else if (auto *Alias = dyn_cast<yaml::AliasNode>(From)) {
    fail(SMLoc::getFromPointer(Alias->getName().data() - 1),
         "put a pattern that starts with '*' in quotes");
  } else if (auto *Scalar = dyn_cast<yaml::ScalarNode>(From)) {
    N = {Node::Text, N.Where, Scalar->getRawValue(),
         Scalar->getValue(Storage).str()};
  } else if (auto *Block = dyn_cast<yaml::BlockScalarNode>(From)) {
    const char *End = From->getSourceRange().End.getPointer();
    N = {Node::Text, N.Where,
         StringRef(N.Where.getPointer(), End - N.Where.getPointer()),
         Block->getValue().str()};
  } else if (auto *List = dyn_cast<yaml::SequenceNode>(From)) {
    N.Kind = Node::List;
    for (yaml::Node &Item : *List) {
      N.Children.push_back(convert(&Item, Depth + 1));
      if (!Mistake.empty())
        break;
    }
  } else if (auto *Map = dyn_cast<yaml::MappingNode>(From)) {
    N.Kind = Node::Map;
    std::set<std::string> Seen;
    for (yaml::KeyValueNode &Entry : *Map) {
      Node Key = convert(Entry.getKey(), Depth + 1);
      if (!Seen.insert(Key.Value).second)
        fail(Key.Where, "'" + Key.Value + "' is given twice");
      if (Mistake.empty())
        Key.Children = {convert(Entry.getValue(), Depth + 1)};
      if (!Mistake.empty())
        break;
      N.Children.push_back(std::move(Key));
    }
  }
  return N;
}

ArrayRef<Node> Reader::strings(const Node &Key) {
  const Node &Value = Key.mapped();
  if (Value.Kind == Node::Text)
    return Value;
  if (Value.Kind == Node::Map)
    fail(Key.Where,
         "'" + Key.Value + "' takes a list, with '- ' before each item");
  for (const Node &Item : Value.Children)
    if (Item.Kind == Node::List || Item.Kind == Node::Map)
      fail(Item.Where, "each item of '" + Key.Value + "' must be one string");
  return Value.Children;
}

ArrayRef<Node> Reader::entries(const Node &Key, StringRef Example) {
  const Node &Value = Key.mapped();
  if (Value.Kind == Node::Map || Value.Kind == Node::Empty)
    return Value.Children;
  fail(Key.Where,
       "'" + Key.Value + "' takes indented lines such as '" + Example + "'");
  return {};
}

bool Reader::boolean(const Node &Name, const Node &Value) {
  std::optional<bool> Parsed = yaml::parseBool(Value.Value);
  if (!Parsed && Value.Value != "0" && Value.Value != "1")
    fail(Name.Where, "'" + Name.Value + "' must be true or false");
  return Parsed.value_or(Value.Value == "1");
}

unsigned Reader::number(const Node &Name, const Node &Value, unsigned Least) {
  unsigned Parsed = 0;
  if (!to_integer(Value.Value, Parsed, 10) || Parsed < Least)
    fail(Name.Where, "'" + Name.Value + "' must be a whole number, at least " +
                         Twine(Least));
  return Parsed;
}

void Reader::checks(const Node &Item) {
  SmallVector<StringRef> Globs;
  SplitString(Item.Value, Globs, ", \t\r\n");
  StringRef Rest = Item.Source;
  for (StringRef Glob : Globs) {
    // A list in one string may take several lines.
    size_t At = Rest.find(Glob);
    Rest = Rest.substr(At == StringRef::npos ? 0 : At);
    if (Error Failure = Into.applyChecks(Glob))
      return fail(SMLoc::getFromPointer(Rest.data()),
                  toString(std::move(Failure)));
    Rest.consume_front(Glob);
  }
}

void Reader::checkOption(const Node &Name, const Node &Value) {
  if (Name.Value == PageableAccess)
    Into.PageableAccess = boolean(Name, Value);
  else if (Name.Value == TimeLimit)
    Into.Limit.Seconds = number(Name, Value, 1);
  else if (Name.Value == MemoryLimit)
    Into.Limit.Megabytes = number(Name, Value, 100);
  else
    fail(Name.Where,
         "unknown check option '" + Name.Value + "'" +
             suggestion(Name.Value, {PageableAccess, TimeLimit, MemoryLimit}));
}

void Reader::checkOptions(const Node &Key) {
  if (Key.mapped().Kind != Node::List) {
    for (const Node &Name : entries(Key, (PageableAccess + ": true").str()))
      checkOption(Name, Name.mapped());
    return;
  }
  // clang-tidy also takes a list of keys and values.
  for (const Node &Item : Key.mapped().Children) {
    ArrayRef<Node> Pair = Item.Children;
    if (Item.Kind != Node::Map || Pair.size() != 2 || Pair[0].Value != "key" ||
        Pair[1].Value != "value")
      return fail(Item.Where, "write an option as 'name: value', with no '- '");
    checkOption(Pair[0].mapped(), Pair[1].mapped());
  }
}

void Reader::function(const Node &Name) {
  if (Name.mapped().Kind != Node::Text)
    return fail(Name.Where, "the roles of '" + Name.Value +
                                "' must be one string, such as "
                                "'out bytes -> device'");
  models::Description D{Name.Value,
                        StringRef(Name.mapped().Value).trim().str()};
  if (Error Failure = models::validate(D))
    return fail(Name.mapped().Where, toString(std::move(Failure)));
  erase_if(Into.Functions, [&](auto &Old) { return Old.Name == D.Name; });
  Into.Functions.push_back(std::move(D));
}

void Reader::exclude(std::string Pattern) {
  replace(Pattern, '\\', '/');
  if (StringRef(Pattern).starts_with("./"))
    Pattern.erase(0, 1);
  Into.Exclude.add(Base, Pattern);
}

void Reader::extraArgs(const Node &Key, Flags &To) {
  std::vector<std::string> Arguments;
  for (const Node &Item : strings(Key))
    Arguments.push_back(Item.Value);
  if (Key.mapped().Kind == Node::Text)
    Arguments = splitCommand(Key.mapped().Value);
  To.append(
      translateExtraArgs(Disk, Arguments, Base, place(Key.Where), Warnings));
}

void Reader::setting(const Node &Key) {
  if (Key.Value == "Checks") {
    for (const Node &Item : strings(Key))
      checks(Item);
  } else if (Key.Value == "CheckOptions") {
    checkOptions(Key);
  } else if (Key.Value == "Exclude") {
    for (const Node &Item : strings(Key))
      exclude(Item.Value);
  } else if (Key.Value == "ExtraArgs") {
    extraArgs(Key, Into.ExtraArgs);
  } else if (Key.Value == "ExtraArgsBefore") {
    extraArgs(Key, Into.ExtraArgsBefore);
  } else if (Key.Value == "Functions") {
    for (const Node &Name : entries(Key, "pool::get: out bytes -> device"))
      function(Name);
  } else if (Key.Value != "InheritParentConfig") {
    std::string Hint = suggestion(Key.Value, Keys);
    fail(Key.Where,
         "unknown key '" + Key.Value + "'" +
             (Hint.empty() ? "; the keys are " + join(ArrayRef(Keys), ", ")
                           : Hint));
  }
}

Error Reader::read(StringRef Text, function_ref<const Config &()> Parent) {
  Sources.setDiagHandler(
      [](const SMDiagnostic &Problem, void *Self) {
        StringRef Line = Problem.getLineContents();
        static_cast<Reader *>(Self)->fail(
            Problem.getLoc(),
            "this is not valid YAML (" + Problem.getMessage().lower() + ")" +
                (Line.contains('\t')  ? "; indent with spaces, not tabs"
                 : Line.contains('*') ? "; put patterns in quotes"
                                      : ""));
      },
      this);
  yaml::Stream Stream(Text, Sources);
  yaml::document_iterator Document = Stream.begin();
  Node Root = convert(Document->getRoot(), 0);
  if (Mistake.empty() && ++Document != Stream.end())
    if (Node More = convert(Document->getRoot(), 0); More.Kind != Node::Empty)
      fail(More.Where, "settings after a second '---' are not read; remove it");
  if (Root.Kind == Node::Text || Root.Kind == Node::List)
    fail(Root.Where, "expected lines of the form 'Key: value'");
  if (Mistake.empty()) {
    for (const Node &Key : Root.Children)
      if (Key.Value == "InheritParentConfig" && boolean(Key, Key.mapped()))
        Into = Parent();
    for (const Node &Key : Root.Children)
      setting(Key);
  }
  return Mistake.empty() ? Error::success() : createStringError(Mistake);
}

Error readConfigFile(const Files &Disk, StringRef Path, StringRef Base,
                     function_ref<const Config &()> Parent, Config &Into,
                     std::vector<std::string> &Warnings) {
  Expected<std::string> Text = Disk.text(Path);
  if (!Text)
    return createStringError("cannot read '" + display(Path) +
                             "': " + toString(Text.takeError()));
  // What is pasted from a web page may have no-break spaces.
  SmallVector<StringRef> Words;
  StringRef(*Text).split(Words, "\u00a0");
  return Reader(Disk, Path, Base, Into, Warnings)
      .read(join(Words, " "), Parent);
}

} // namespace cudatidy::project
