// Parses the language of roles, and looks functions up.

#include "models/Model.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace cudatidy::models {

template <typename T> using Word = std::pair<StringRef, T>;

static constexpr Word<Role> RoleWords[] = {
    {"_", Role::Ignored},       {"unknown", Role::Unlisted},
    {"out", Role::Out},         {"bytes", Role::Bytes},
    {"count", Role::Count},     {"height", Role::Height},
    {"pitch", Role::PitchOut},  {"free", Role::Free},
    {"dst", Role::Dst},         {"src", Role::Src},
    {"dpitch", Role::DstPitch}, {"spitch", Role::SrcPitch},
    {"kind", Role::Kind},       {"offset", Role::Offset},
    {"value", Role::Value},     {"stream", Role::Stream},
    {"event", Role::Event},     {"handle", Role::Handle},
    {"read", Role::Read},       {"write", Role::Write},
    {"text", Role::Text},       {"device", Role::Device},
    {"host", Role::Host},       {"scalar", Role::Scalar},
    {"range", Role::Range}};

static constexpr Word<Side> SideWords[] = {
    {"host", Side::Host}, {"device", Side::Device}, {"symbol", Side::Symbol}};

template <auto Member, auto Value> static void set(Model &M) {
  M.*Member = Value;
}
template <Family F> constexpr auto Allocates = set<&Model::Allocator, F>;
template <Effect E> constexpr auto Does = set<&Model::Does, E>;

static constexpr Word<void (*)(Model &)> EffectWords[] = {
    {"device", Allocates<Family::Device>},
    {"managed", Allocates<Family::Managed>},
    {"pinned", Allocates<Family::Pinned>},
    {"host", Allocates<Family::Malloc>},
    {"new", Allocates<Family::New>},
    {"new[]", Allocates<Family::NewArray>},
    {"container", Allocates<Family::Container>},
    {"device-container", Allocates<Family::DeviceContainer>},
    {"async", set<&Model::Async, true>},
    {"blocking", set<&Model::Blocking, true>},
    {"zeroed", set<&Model::Zeroes, true>},
    {"wait-device", Does<Effect::WaitForDevice>},
    {"wait-stream", Does<Effect::WaitForStream>},
    {"wait-event", Does<Effect::WaitForEvent>},
    {"poll", Does<Effect::Poll>},
    {"record", Does<Effect::RecordEvent>},
    {"stream-waits", Does<Effect::StreamWaitsForEvent>},
    {"begin-capture", Does<Effect::BeginCapture>},
    {"end-capture", Does<Effect::EndCapture>},
    {"create", Does<Effect::CreateHandle>},
    {"create-host", Does<Effect::CreateHostHandle>},
    {"create-device", Does<Effect::CreateDeviceHandle>},
    {"set-mode", Does<Effect::SetHandleMode>},
    {"reset", Does<Effect::Reset>},
    {"set-device", Does<Effect::SetDevice>},
    {"register", Does<Effect::Register>},
    {"unregister", Does<Effect::Unregister>},
    {"alias", Does<Effect::DeviceAlias>},
    {"symbol-address", Does<Effect::SymbolAddress>},
    {"symbol-size", Does<Effect::SymbolSize>},
    {"attributes", Does<Effect::Attributes>},
    {"allocate-3d", Does<Effect::Allocate3D>},
    {"copy-3d", Does<Effect::Copy3D>},
    {"launch", Does<Effect::Launch>},
    {"launch-graph", Does<Effect::LaunchGraph>},
    {"size-query", Does<Effect::SizeQuery>},
    {"first", Does<Effect::ReturnsFirst>},
    {"resize", Does<Effect::Resize>},
    {"length", Does<Effect::Length>},
    {"exit", Does<Effect::Exit>}};

template <typename T, size_t N>
static llvm::Error lookUp(const Word<T> (&Words)[N], StringRef Given,
                          StringRef What, T &Meaning) {
  const Word<T> *Best =
      llvm::find_if(Words, [&](auto &W) { return W.first == Given; });
  if (Best != std::end(Words)) {
    Meaning = Best->second;
    return llvm::Error::success();
  }
  Best = llvm::min_element(Words, [&](auto &A, auto &B) {
    return Given.edit_distance(A.first) < Given.edit_distance(B.first);
  });
  return llvm::createStringError("unknown " + What + " '" + Given +
                                 "'; did you mean '" + Best->first + "'?");
}

static llvm::Error addParameter(Model &M, StringRef Token) {
  auto [Names, Text] =
      Token.contains('=') ? Token.split('=') : std::pair(StringRef(), Token);
  Parameter P;
  P.MayBeNull = Text.consume_back("?");
  auto [RoleName, SideName] = Text.split(':');
  if (llvm::Error E = lookUp(RoleWords, RoleName, "role", P.Is))
    return E;
  if (Text.contains(':'))
    if (llvm::Error E = lookUp(SideWords, SideName, "side", P.On))
      return E;
  if (Names.empty())
    M.Positional.push_back(P);
  else if (Names == "*")
    M.Rest = P;
  else
    for (StringRef Name : llvm::split(Names, ','))
      M.Named[Name] = P;
  return llvm::Error::success();
}

llvm::Expected<Model> parse(StringRef Roles) {
  Model M;
  auto [Parameters, Effects] = Roles.split("->");
  llvm::SmallVector<StringRef> Tokens;
  llvm::SplitString(Parameters, Tokens);
  for (StringRef Token : Tokens)
    if (llvm::Error E = addParameter(M, Token))
      return E;
  Tokens.clear();
  llvm::SplitString(Effects, Tokens);
  for (StringRef Token : Tokens) {
    void (*Apply)(Model &) = nullptr;
    if (llvm::Error E = lookUp(EffectWords, Token, "effect", Apply))
      return E;
    Apply(M);
  }
  auto Has = [&](Role R) {
    return llvm::any_of(M.Positional, [&](Parameter P) { return P.Is == R; }) ||
           llvm::any_of(M.Named, [&](auto &P) { return P.second.Is == R; });
  };
  if (M.Allocator == Family::None &&
      (Has(Role::Free) || (Has(Role::Out) && M.Does == Effect::None)))
    return llvm::createStringError(
        "'out' and 'free' need the kind of memory; add '-> device', "
        "'-> pinned', '-> managed' or '-> host'");
  return M;
}

llvm::Error validate(const Description &D) {
  if (auto Glob = llvm::GlobPattern::create(D.Name); !Glob)
    return Glob.takeError();
  return parse(D.Roles).takeError();
}

Parameter Model::parameter(unsigned Position, StringRef Name) const {
  if (Position < Positional.size())
    return Positional[Position];
  auto Found = Named.find(Name);
  return Found == Named.end() ? Rest : Found->second;
}

void Table::add(StringRef Names, StringRef Roles, bool IsCuda) {
  std::optional<Model> Parsed = llvm::expectedToStdOptional(parse(Roles));
  if (!Parsed)
    return;
  Parsed->IsCuda = IsCuda;
  const Model *M = &Models.emplace_back(std::move(*Parsed));
  for (StringRef Word : llvm::split(Names, ' ')) {
    // A name that has a space in it is written with a tilde.
    std::string Name = Word.str();
    llvm::replace(Name, '~', Word.contains("::~") ? '~' : ' ');
    if (Word.ends_with("[]") || Word.find_first_of("*?[") == StringRef::npos)
      Exact.try_emplace(Name, M);
    else if (auto Glob =
                 llvm::expectedToStdOptional(llvm::GlobPattern::create(Word)))
      Globs.emplace_back(std::move(*Glob), M);
  }
}

Table::Table(llvm::ArrayRef<Description> Descriptions) {
  for (const Description &D : Descriptions)
    add(D.Name, D.Roles, true);
}

const Table &Table::builtIn() {
  static const Table Instance = [] {
    Table T({});
    for (const Row &R : cudaFunctions())
      T.add(R.Names, R.Roles, true);
    for (const Row &R : hostFunctions())
      T.add(R.Names, R.Roles, false);
    return T;
  }();
  return Instance;
}

const Model *Table::find(StringRef Name) const {
  if (const Model *M = Exact.lookup(Name))
    return M;
  for (const auto &[Glob, M] : Globs)
    if (Glob.match(Name))
      return M;
  return nullptr;
}

StringRef plainName(StringRef Name) {
  for (StringRef Prefix : {"__cuda_tidy::", "__builtin_"})
    Name.consume_front(Prefix);
  if (Name.starts_with("cu"))
    for (StringRef Suffix : {"_ptsz", "_ptds", "_64", "_v2", "_v3", "_v4"})
      Name.consume_back(Suffix);
  return Name;
}

} // namespace cudatidy::models
