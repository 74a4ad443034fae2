#include "pipeline/Protocol.h"
#include "llvm/Support/Errno.h"
#include <sys/socket.h>

using namespace llvm;

namespace cudatidy::pipeline {

/// Calls Move, which is send or recv, until all the bytes have gone through.
template <typename Function, typename Byte>
static bool moveAll(Function Move, int Socket, Byte *Data, size_t Size) {
  for (size_t Done = 0; Done < Size;) {
    ssize_t Moved = sys::RetryAfterSignal(-1, Move, Socket, Data + Done,
                                          Size - Done, MSG_NOSIGNAL);
    if (Moved <= 0)
      return false;
    Done += Moved;
  }
  return true;
}

bool sendMessage(int Socket, StringRef Bytes) {
  size_t Size = Bytes.size();
  return moveAll(&::send, Socket, reinterpret_cast<char *>(&Size),
                 sizeof Size) &&
         moveAll(&::send, Socket, Bytes.data(), Size);
}

std::optional<std::string> receiveMessage(int Socket) {
  constexpr size_t MaxSize = size_t(1) << 34;
  size_t Size = 0;
  if (!moveAll(&::recv, Socket, reinterpret_cast<char *>(&Size), sizeof Size) ||
      Size > MaxSize)
    return std::nullopt;
  std::string Bytes(Size, '\0');
  if (!moveAll(&::recv, Socket, Bytes.data(), Size))
    return std::nullopt;
  return Bytes;
}

} // namespace cudatidy::pipeline
