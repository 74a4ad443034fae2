// The program's entry point, apart from the library so that tests can link it.

#include "driver/Command.h"
#include "driver/Status.h"
#include "pipeline/Pipeline.h"
#include "llvm/Support/Signals.h"
#include <unistd.h>

/// A crash must look neither like a clean run nor like findings.
static void exitOnCrash(void *) {
  constexpr llvm::StringLiteral Message =
      "cuda-tidy: error: internal error: the program crashed\n";
  std::ignore = write(STDERR_FILENO, Message.data(), Message.size());
  _exit(cudatidy::ExitFailed);
}

int main(int Argc, char **Argv) {
  cudatidy::serveAsWorker(Argc, Argv);
  llvm::sys::AddSignalHandler(exitOnCrash, nullptr);
  llvm::install_fatal_error_handler([](void *, const char *Reason, bool) {
    cudatidy::writeErrors(
        llvm::createStringError("internal error: " + llvm::Twine(Reason)),
        llvm::errs());
    _exit(cudatidy::ExitFailed);
  });
  return cudatidy::runCommand({Argv, Argv + Argc});
}
