#include "lsp/Server.h"
#include "lsp/Preview.h"
#include "lsp/Publisher.h"
#include "lsp/Scheduler.h"
#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace std::chrono_literals;
using lsp::ErrorCode;

namespace cudatidy::server {

/// How long typing must pause before code that cannot be parsed is reported.
/// Until then the editor keeps the diagnostics that it has.
static constexpr auto TypingPause = 750ms;
/// How long a shutdown waits for the answers to earlier requests.
static constexpr auto ShutdownWait = 5s;

static const json::Value *lookUp(const json::Value &Root, StringRef Keys) {
  const json::Value *At = &Root;
  for (StringRef Key : split(Keys, '.'))
    At = At && At->getAsObject() ? At->getAsObject()->get(Key) : nullptr;
  return At;
}

static Abilities readAbilities(const json::Value &Params) {
  auto Has = [&](StringRef Keys) {
    const json::Value *Found = lookUp(Params, ("capabilities." + Keys).str());
    return Found && *Found == true;
  };
  const json::Value *Formats =
      lookUp(Params, "capabilities.textDocument.hover.contentFormat");
  return {Formats && Formats->getAsArray() &&
              is_contained(*Formats->getAsArray(), "markdown"),
          Has("workspace.workspaceEdit.documentChanges"),
          Has("workspace.inlayHint.refreshSupport"),
          Has("workspace.didChangeWatchedFiles.dynamicRegistration")};
}

static json::Value introduction() {
  json::Array Kinds{lsp::CodeAction::kQuickFix, FixAllKind};
  json::Object Capabilities{
      {"positionEncoding", "utf-16"},
      {"textDocumentSync",
       json::Object{{"openClose", true},
                    {"change", int(lsp::TextDocumentSyncKind::Incremental)},
                    {"save", true}}},
      {"hoverProvider", true},
      {"inlayHintProvider", true},
      {"codeActionProvider",
       json::Object{{"codeActionKinds", std::move(Kinds)}}}};
  return json::Object{{"capabilities", std::move(Capabilities)},
                      {"serverInfo", json::Object{{"name", "cuda-tidy"},
                                                  {"version", version()}}}};
}

static json::Value watchers() {
  json::Array Globs;
  for (const char *Glob : {"**/.cuda-tidy", "**/compile_commands.json",
                           "**/*.{cu,cuh,c,cc,cpp,cxx,h,hh,hpp,hxx,inl}"})
    Globs.push_back(json::Object{{"globPattern", Glob}});
  json::Object Registration{
      {"id", "files"},
      {"method", "workspace/didChangeWatchedFiles"},
      {"registerOptions", json::Object{{"watchers", std::move(Globs)}}}};
  return json::Object{{"registrations", json::Array{std::move(Registration)}}};
}

namespace {

class Server {
public:
  explicit Server(const ServerOptions &Options)
      : Options(Options), Analyser(Options), Quick(Options),
        Shown(Editor, Options) {}

  /// Returns whether the editor asked for a shutdown.
  bool serve();

private:
  /// A request that waits for the analysis of the text that it is about.
  struct Query {
    json::Value Id;
    std::string Path;
    std::function<json::Value(Snapshot &, const std::string &Path)> Answer;
  };

  void onRequest(const Message &M, const json::Value &Id);
  void onNotification(const Message &M);
  template <typename Params> std::optional<Params> decode(const Message &M);
  template <typename Params, typename Function>
  void ask(const Message &M, const json::Value &Id, Function Answer);
  void answerQueries();
  void dropQueries(function_ref<bool(const Query &)> Which, ErrorCode Code,
                   StringRef Reason);
  void setDocument(const std::string &Path, std::optional<Document> Doc);
  void changed();
  std::optional<Clock::time_point> analyse(const std::atomic<bool> &Cancelled);
  bool hintsDiffer(Snapshot &New);
  void preview(const std::atomic<bool> &Cancelled);

  const ServerOptions &Options;
  Connection Editor;
  Pipeline Analyser; ///< For the thread of Runs alone.
  Previewer Quick;   ///< For the thread of Previews alone.

  std::mutex Mutex; ///< Guards all that follows.
  std::condition_variable_any Answered;
  enum { Starting, Serving, ShutDown } Stage = Starting;
  Abilities Can;
  Documents Open;
  Clock::time_point LastEdit;
  std::string LastEdited;
  /// Latest is current when these are equal.
  uint64_t Changes = 0, ChangesAnalysed = 0;
  Snapshot Latest;
  std::vector<Query> Queries;
  Publisher Shown;

  /// Last, so that their threads start after and end before all the rest.
  Scheduler Runs{[this](const auto &Cancelled) { return analyse(Cancelled); }};
  Scheduler Previews{[this](const auto &Cancelled) {
    preview(Cancelled);
    return std::nullopt;
  }};
};

} // namespace

bool Server::serve() {
  for (std::optional<Message> M;
       (M = Editor.receive()) && M->Method != "exit";) {
    std::lock_guard Lock(Mutex);
    if (M->Id)
      onRequest(*M, *M->Id);
    else if (Stage == Serving)
      onNotification(*M);
  }
  std::lock_guard Lock(Mutex);
  return std::exchange(Stage, ShutDown) == ShutDown;
}

template <typename Params>
std::optional<Params> Server::decode(const Message &M) {
  Params Decoded;
  json::Path::Root Root("params");
  if (fromJSON(M.Params, Decoded, Root))
    return Decoded;
  std::string Reason = M.Method + ": " + toString(Root.getError());
  if (M.Id)
    Editor.refuse(*M.Id, ErrorCode::InvalidParams, Reason);
  else
    Editor.notify("window/logMessage",
                  lsp::ShowMessageParams(lsp::MessageType::Error, Reason));
  return std::nullopt;
}

template <typename Params, typename Function>
void Server::ask(const Message &M, const json::Value &Id, Function Answer) {
  std::optional<Params> P = decode<Params>(M);
  if (!P)
    return;
  std::string Path = canonicalPath(P->textDocument.uri.file());
  if (!Open.contains(Path))
    return Editor.reply(Id, nullptr);
  Queries.push_back({Id, Path, std::bind_front(Answer, std::move(*P))});
  answerQueries();
}

void Server::answerQueries() {
  if (ChangesAnalysed != Changes)
    return;
  for (const Query &Q : std::exchange(Queries, {}))
    Editor.reply(Q.Id, Q.Answer(Latest, Q.Path));
  Answered.notify_all();
}

void Server::dropQueries(function_ref<bool(const Query &)> Which,
                         ErrorCode Code, StringRef Reason) {
  for (Query &Q : std::exchange(Queries, {}))
    if (Which(Q))
      Editor.refuse(Q.Id, Code, Reason);
    else
      Queries.push_back(std::move(Q));
}

void Server::onRequest(const Message &M, const json::Value &Id) {
  if (Stage == Starting && M.Method == "initialize") {
    Stage = Serving;
    Can = readAbilities(M.Params);
    Editor.reply(Id, introduction());
  } else if (Stage == Starting) {
    Editor.refuse(Id, ErrorCode::ServerNotInitialized, "send initialize first");
  } else if (Stage == ShutDown || M.Method == "initialize") {
    Editor.refuse(Id, ErrorCode::InvalidRequest,
                  "it is too late for " + M.Method);
  } else if (M.Method == "shutdown") {
    Answered.wait_for(Mutex, ShutdownWait, [&] { return Queries.empty(); });
    dropQueries([](const Query &) { return true; }, ErrorCode::RequestFailed,
                "the server is shutting down");
    Stage = ShutDown;
    Editor.reply(Id, nullptr);
  } else if (M.Method == "textDocument/hover") {
    ask<lsp::TextDocumentPositionParams>(
        M, Id, [this](const auto &P, Snapshot &S, const std::string &Path) {
          return hover(S, Path, P.position, Can);
        });
  } else if (M.Method == "textDocument/inlayHint") {
    ask<lsp::InlayHintsParams>(
        M, Id, [](const auto &P, Snapshot &S, const std::string &Path) {
          return inlayHints(S, Path, P.range);
        });
  } else if (M.Method == "textDocument/codeAction") {
    ask<lsp::CodeActionParams>(
        M, Id, [this](const auto &P, Snapshot &S, const std::string &Path) {
          return codeActions(S, Path, P, Can);
        });
  } else {
    Editor.refuse(Id, ErrorCode::MethodNotFound, "no method " + M.Method);
  }
}

void Server::onNotification(const Message &M) {
  if (M.Method == "initialized") {
    if (Can.WatchFiles)
      Editor.request("client/registerCapability", watchers());
  } else if (M.Method == "textDocument/didOpen") {
    if (auto P = decode<lsp::DidOpenTextDocumentParams>(M)) {
      lsp::TextDocumentItem &Item = P->textDocument;
      setDocument(canonicalPath(Item.uri.file()),
                  Document{Item.uri, Item.version, std::move(Item.text)});
    }
  } else if (M.Method == "textDocument/didChange") {
    if (auto P = decode<lsp::DidChangeTextDocumentParams>(M))
      if (auto Doc = Open.find(canonicalPath(P->textDocument.uri.file()));
          Doc != Open.end())
        setDocument(Doc->first, Doc->second->edited(*P));
  } else if (M.Method == "textDocument/didClose") {
    if (auto P = decode<lsp::DidCloseTextDocumentParams>(M))
      setDocument(canonicalPath(P->textDocument.uri.file()), std::nullopt);
  } else if (M.Method == "textDocument/didSave" ||
             M.Method == "workspace/didChangeWatchedFiles") {
    changed();
  } else if (M.Method == "$/cancelRequest") {
    const json::Value *Id = lookUp(M.Params, "id");
    dropQueries([&](const Query &Q) { return Id && Q.Id == *Id; },
                ErrorCode::RequestCancelled, "cancelled");
  }
}

void Server::setDocument(const std::string &Path, std::optional<Document> Doc) {
  dropQueries([&](const Query &Q) { return Q.Path == Path; },
              ErrorCode::ContentModified, "the document has changed");
  LastEdited = Path;
  if (Doc)
    Open[Path] = std::make_shared<Document>(std::move(*Doc));
  else
    Open.erase(Path);
  LastEdit = Clock::now();
  Previews.changed();
  changed();
}

void Server::changed() {
  ++Changes;
  Runs.changed();
}

/// An editor asks again by itself only for a document that it has edited.
bool Server::hintsDiffer(Snapshot &New) {
  return any_of(New.Open, [&](const auto &Entry) {
    auto Before = Latest.Open.find(Entry.first);
    return Before != Latest.Open.end() && Before->second == Entry.second &&
           inlayHints(Latest, Entry.first) != inlayHints(New, Entry.first);
  });
}

std::optional<Clock::time_point>
Server::analyse(const std::atomic<bool> &Cancelled) {
  std::unique_lock Lock(Mutex);
  uint64_t Seen = Changes;
  Documents Texts = Open;
  Lock.unlock();
  Snapshot New = takeSnapshot(Analyser, Options, std::move(Texts), Cancelled);
  Lock.lock();
  if (Cancelled || Seen != Changes || Stage != Serving)
    return std::nullopt;

  std::optional<Clock::time_point> Again;
  if (Clock::now() < LastEdit + TypingPause && Shown.isHalfTyped(New))
    Again = LastEdit + TypingPause;
  else
    Shown.publish(New);
  if (Can.RefreshHints && hintsDiffer(New))
    Editor.request("workspace/inlayHint/refresh", nullptr);
  Latest = std::move(New);
  ChangesAnalysed = Seen;
  answerQueries();
  return Again;
}

void Server::preview(const std::atomic<bool> &Cancelled) {
  std::unique_lock Lock(Mutex);
  std::optional<EditedFile> File = needingPreview(Latest, Open, LastEdited);
  if (!File)
    return;
  Lock.unlock();
  std::optional<Snapshot> New = Quick.preview(*File, Cancelled);
  Lock.lock();
  if (New && Stage == Serving && New->Open == Open && Latest.Open != Open &&
      !Shown.isHalfTyped(*New))
    Shown.publish(*New, File->Path);
}

} // namespace cudatidy::server

llvm::Expected<bool> cudatidy::runServer(const ServerOptions &Options) {
  if (sys::Process::StandardInIsUserInput())
    return createStringError(
        "--lsp talks to an editor; standard input is a terminal");
  return server::Server(Options).serve();
}
