#include "lsp/Connection.h"
#include "project/Json.h"
#include "report/Escape.h"
#include "text/SourceText.h"

using namespace llvm;
using lsp::ErrorCode;

namespace cudatidy::server {

/// Room for the largest source file and the escapes in it.
static constexpr uint64_t MaxMessageSize = 2 * MaxSourceSize;
static constexpr size_t MaxHeaderSize = 256;

/// Of an overlong line, which is the body of a refused message followed by the
/// next one's header, only the end is kept.
static std::optional<std::string> readLine() {
  std::string Line;
  for (int C; (C = getc(stdin)) != '\n'; Line += char(C)) {
    if (C == EOF)
      return std::nullopt;
    if (Line.size() == 2 * MaxHeaderSize)
      Line.erase(0, MaxHeaderSize);
  }
  return Line;
}

std::optional<std::string> Connection::readBody() {
  constexpr StringLiteral Field = "content-length:";
  std::optional<std::string> Length;
  while (std::optional<std::string> Read = readLine()) {
    StringRef Line = StringRef(*Read).trim();
    if (size_t At = Line.rfind_insensitive(Field); At != StringRef::npos)
      Length = Line.drop_front(At + Field.size()).trim();
    if (!Line.empty() || !Length)
      continue;
    uint64_t Size = 0;
    if (StringRef(*Length).getAsInteger(10, Size) || Size > MaxMessageSize) {
      refuse(nullptr, ErrorCode::ParseError,
             "Content-Length must be a number up to " + Twine(MaxMessageSize));
      Length.reset();
      continue;
    }
    std::string Body(Size, '\0');
    if (fread(Body.data(), 1, Size, stdin) == Size)
      return Body;
  }
  return std::nullopt;
}

std::optional<Message> Connection::receive() {
  while (std::optional<std::string> Body = readBody()) {
    Expected<json::Value> Parsed = project::parseJson(validUtf8(*Body));
    if (!Parsed) {
      refuse(nullptr, ErrorCode::ParseError,
             "cannot read the message: " + toString(Parsed.takeError()));
      continue;
    }
    json::Object NoFields;
    json::Object &Fields =
        Parsed->getAsObject() ? *Parsed->getAsObject() : NoFields;
    Message M;
    if (json::Value *Id = Fields.get("id"))
      M.Id = *Id;
    if (json::Value *Params = Fields.get("params"))
      M.Params = std::move(*Params);
    M.Method = Fields.getString("method").value_or("");
    if (!M.Method.empty() && Fields.getString("jsonrpc") == "2.0")
      return M;
    if (!Fields.get("result") && !Fields.get("error"))
      refuse(M.Id.value_or(nullptr), ErrorCode::InvalidRequest,
             "this is not a JSON-RPC 2.0 message");
  }
  return std::nullopt;
}

void Connection::notify(StringRef Method, json::Value Params) {
  std::lock_guard Lock(Output);
  Transport.notify(Method, std::move(Params));
}

void Connection::request(StringRef Method, json::Value Params) {
  std::lock_guard Lock(Output);
  Transport.call(Method, std::move(Params), ++Requests);
}

void Connection::reply(const json::Value &Id, Expected<json::Value> Result) {
  std::lock_guard Lock(Output);
  Transport.reply(Id, std::move(Result));
}

void Connection::refuse(const json::Value &Id, ErrorCode Code,
                        const Twine &Reason) {
  reply(Id, make_error<lsp::LSPError>(Reason.str(), Code));
}

} // namespace cudatidy::server
