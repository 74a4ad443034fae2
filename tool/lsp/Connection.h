// JSON-RPC on standard input and output. LLVM's transport writes the messages.
// Its reading loop is not used: one malformed message ends it or leaves it out
// of step for good, and it hides the ids that cancelling a request needs.

#ifndef CUDA_TIDY_LSP_CONNECTION_H
#define CUDA_TIDY_LSP_CONNECTION_H

#include "llvm/Support/LSP/Transport.h"

namespace cudatidy::server {

struct Message {
  std::string Method;
  llvm::json::Value Params = nullptr;
  std::optional<llvm::json::Value> Id; ///< None in a notification.
};

/// One thread receives; any may send.
class Connection {
public:
  Connection() : Transport(stdin, llvm::outs()) {}

  /// The next request or notification; none at the end of the input. Malformed
  /// messages get an error and are passed over, as are the editor's replies.
  std::optional<Message> receive();

  void notify(llvm::StringRef Method, llvm::json::Value Params);
  void request(llvm::StringRef Method, llvm::json::Value Params);
  void reply(const llvm::json::Value &Id,
             llvm::Expected<llvm::json::Value> Result);
  void refuse(const llvm::json::Value &Id, llvm::lsp::ErrorCode Code,
              const llvm::Twine &Reason);

private:
  std::optional<std::string> readBody();

  std::mutex Output;
  llvm::lsp::JSONTransport Transport;
  int64_t Requests = 0;
};

} // namespace cudatidy::server

#endif
