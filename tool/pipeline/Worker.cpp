#include "checks/Checks.h"
#include "diagram/Draw.h"
#include "pipeline/Archive.h"
#include "pipeline/Pipeline.h"
#include "pipeline/Protocol.h"
#include "pipeline/Watchdog.h"
#include "project/Flags.h"
#include "project/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {
namespace pipeline {

static constexpr rlim_t StackSize = rlim_t(64) << 20;

/// Gives a path the form that a project's paths have.
static void tidy(std::string &Path) {
  if (!StringRef(Path).contains("/.") && !StringRef(Path).contains("//"))
    return;
  std::string Plain = project::resolve("/", Path);
  // After a link, ".." does not lead back to the folder that holds the link.
  SmallString<256> Real;
  if (StringRef(Path).contains("/../") && !sys::fs::equivalent(Path, Plain) &&
      !sys::fs::real_path(Path, Real))
    Plain = Real.str();
  Path = std::move(Plain);
}

namespace {

class Worker {
public:
  explicit Worker(std::string CacheFolder) : Frontend(std::move(CacheFolder)) {}

  std::string answer(const Request &R) {
    return R.Parse ? parse(R) : analyseProgram(R);
  }

private:
  std::string parse(const Request &R) {
    Watchdog Guard(R.Limit);
    ParseResult Result = Frontend.parse(*R.Parse);
    for (auto *Paths :
         {&Result.Unit.Files, &Result.Inputs.Read, &Result.Inputs.Absent})
      for_each(*Paths, tidy);
    return pack(ParseReply{serialize(Result.Unit), std::move(Result.Inputs)});
  }

  ir::Program receive(ArrayRef<ProgramUnit> Wanted) {
    std::map<uint64_t, ir::Unit> Kept;
    for (const ProgramUnit &U : Wanted)
      Kept.insert(Units.extract(U.Id));
    Units = std::move(Kept);
    ir::Program Program;
    for (const ProgramUnit &U : Wanted) {
      auto [Slot, New] = Units.try_emplace(U.Id);
      if (New) {
        std::optional<std::string> Bytes = receiveMessage(STDIN_FILENO);
        if (!Bytes)
          _exit(0);
        Slot->second = ir::deserialize(*Bytes).value();
      }
      Program.Units.push_back(&Slot->second);
      Program.Owned.push_back(U.Owned);
      Program.Context.push_back(U.Context);
    }
    return Program;
  }

  std::string analyseProgram(const Request &R) {
    ir::Program Program = receive(R.Program);
    Watchdog Guard(R.Limit);
    AnalysisOptions Options{.PageableAccess = R.Settings.PageableAccess,
                            .Functions = R.Settings.Functions,
                            .DescribePointers = R.Settings.DescribePointers};
    return pack(R.Settings.Diagrams ? analyseAndDraw(Program, Options)
                                    : analyse(Program, Options));
  }

  Parser Frontend;
  std::map<uint64_t, ir::Unit> Units;
};

} // namespace

static void setLimit(int Resource, rlim_t Value) {
  rlimit Limit;
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Value, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

[[noreturn]] static void work(std::string CacheFolder) {
  setLimit(RLIMIT_CORE, 0);
  setLimit(RLIMIT_STACK, StackSize);
  // Each request has these among its flags, where the cache can see them.
  for_each(project::IncludeVariables, unsetenv);
  // A cache that cannot grow is no reason to stop.
  std::signal(SIGXFSZ, SIG_IGN);
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemory); });
  std::set_new_handler([] { _exit(OutOfMemory); });
  Worker Self(std::move(CacheFolder));
  while (std::optional<std::string> Message = receiveMessage(STDIN_FILENO)) {
    Request R = unpack<Request>(*Message).value();
    Message.reset();
    std::string Answer = Self.answer(R);
    // What one file left behind must not count against the next.
    bool Retire = residentMegabytes() > std::min(R.Limit.Megabytes / 3, 500U);
    if (!sendMessage(STDIN_FILENO, Answer) ||
        !sendMessage(STDIN_FILENO, Retire ? Retiring : Staying) || Retire)
      break;
  }
  _exit(0);
}

[[noreturn]] static void keepTemporaryFolder() {
  SmallString<128> Folder;
  if (sys::fs::createUniqueDirectory("cuda-tidy", Folder))
    _exit(1);
  sendMessage(STDIN_FILENO, Folder);
  // With no word of farewell, the workers have yet to notice that they are
  // alone.
  if (!receiveMessage(STDIN_FILENO))
    usleep(200'000);
  std::ignore = sys::fs::remove_directories(Folder);
  _exit(0);
}

} // namespace pipeline

void serveAsWorker(int Argc, const char *const *Argv) {
  using namespace pipeline;
  CanBeWorker = true;
  if (Argc != 3 || (Argv[1] != WorkerArgument && Argv[1] != JanitorArgument))
    return;
  prctl(PR_SET_NAME, "cuda-tidy");
  if (Argv[1] == WorkerArgument)
    work(Argv[2]);
  keepTemporaryFolder();
}

} // namespace cudatidy
