#include "pipeline/Programs.h"
#include "ir/Link.h"
#include "pipeline/Archive.h"
#include "project/Paths.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy::pipeline {

static constexpr unsigned RunsRemembered = 256;

std::vector<Program> linkPrograms(ArrayRef<Member> Members, project::Plan &Plan,
                                  bool ReportCaused) {
  std::map<unsigned, std::vector<const ir::Unit *>> Groups;
  DenseMap<const ir::Unit *, const Member *> MemberOf;
  for (const Member &M : Members) {
    Groups[M.Job.Group].push_back(M.Unit->IR.get());
    MemberOf[M.Unit->IR.get()] = &M;
  }
  auto IsRequested = [&](const ir::Unit *U) {
    return any_of(U->Files, [&](StringRef F) { return Plan.isRequested(F); });
  };
  auto MayUse = [&](const ir::Unit &From, const ir::Unit &To) {
    return Plan.mayUse(MemberOf[&From]->Job, MemberOf[&To]->Job);
  };
  std::vector<Program> Programs;
  for (const auto &[Group, Units] : Groups)
    for (ir::Program &Linked : ir::link(Units, MayUse)) {
      if (none_of(Linked.Units, IsRequested))
        continue;
      Program &P = Programs.emplace_back();
      P.Owned = std::move(Linked.Owned);
      for (const ir::Unit *U : Linked.Units) {
        P.Members.push_back(MemberOf[U]);
        P.Context.push_back(!ReportCaused && !IsRequested(U));
      }
    }
  return Programs;
}

static const project::Job &firstJob(const Program &P) {
  return P.Members.front()->Job;
}

static std::string portable(const Program &P, StringRef Path) {
  const ParseRequest &First = firstJob(P).Request;
  return portablePath(project::parent(First.File), Path, First.CudaPath);
}

/// A program goes by the settings of the file with its main.
static AnalysisSettings settingsOf(const Program &P,
                                   const PipelineRequest &Asked) {
  const project::Config &C = *firstJob(P).From->Settings;
  return {C.PageableAccess, Asked.DescribePointers, C.Functions,
          Asked.Diagrams};
}

/// Each of its files brings its own share of time.
static project::Limits limitsOf(const Program &P) {
  project::Limits Limit = firstJob(P).From->Settings->Limit;
  Limit.Seconds = std::min<uint64_t>(Limit.Seconds * P.Members.size(), INT_MAX);
  return Limit;
}

static std::string inputsOf(const Program &P, const PipelineRequest &Asked) {
  std::string Inputs = pack(settingsOf(P, Asked), P.Owned, P.Context);
  for (const Member *M : P.Members) {
    Inputs += pack(M->Unit->Digest, M->Unit->IR->Files.size());
    for (StringRef File : M->Unit->IR->Files)
      Inputs += pack(portable(P, File));
  }
  return Inputs;
}

/// Renames every file in a result, asking about each name once.
static void renameFiles(AnalysisResult &Result,
                        function_ref<std::string(StringRef)> Rename) {
  StringMap<std::string> Names;
  forEachLocation(Result, [&](Location &Where) {
    if (Where.File.empty())
      return;
    auto [Name, New] = Names.try_emplace(Where.File);
    if (New)
      Name->second = Rename(Where.File);
    Where.File = Name->second;
  });
}

static void sendProgram(int Socket, const Program &P,
                        const PipelineRequest &Asked,
                        std::set<uint64_t> &Held) {
  Request Message{limitsOf(P), {}, {}, settingsOf(P, Asked)};
  for (auto [Index, M] : enumerate(P.Members))
    Message.Program.push_back(
        {xxh3_64bits(pack(M->Unit->Digest, M->Unit->IR->Files)), P.Owned[Index],
         P.Context[Index]});
  sendMessage(Socket, pack(Message));
  std::set<uint64_t> Before = std::exchange(Held, {});
  for (auto [M, U] : zip(P.Members, Message.Program))
    if (Held.insert(U.Id).second && !Before.contains(U.Id))
      sendMessage(Socket, serialize(*M->Unit->IR));
}

Error Analyses::obtain(MutableArrayRef<Program> Programs,
                       const PipelineRequest &Request) {
  forgetUnused(ByPath, ++Run, RunsRemembered);
  struct Task {
    size_t Size;
    Program *P;
    std::string Key;
  };
  std::vector<Task> Tasks;
  auto Keep = [&](Program &P, std::string Key, AnalysisResult Result) {
    P.Result = std::make_shared<AnalysisResult>(std::move(Result));
    ByPath[firstJob(P).Request.File] = {P.Result, std::move(Key), Run};
  };
  for (Program &P : Programs) {
    std::string Key = Store.key(inputsOf(P, Request));
    const std::string &First = firstJob(P).Request.File;
    if (Kept &Last = ByPath[First]; Last.Key == Key) {
      Last.LastRun = Run;
      P.Result = Last.Result;
    } else if (auto Stored =
                   unpack<AnalysisResult>(Store.get(Key).value_or(""))) {
      renameFiles(*Stored, [&](StringRef File) {
        return project::resolve(project::parent(First), File);
      });
      Keep(P, std::move(Key), std::move(*Stored));
    } else {
      Tasks.push_back({0, &P, std::move(Key)});
      for (const Member *M : P.Members)
        Tasks.back().Size += M->Unit->IR->Code.size();
    }
  }
  sort(Tasks, [](const Task &A, const Task &B) {
    return std::pair(B.Size, A.P) < std::pair(A.Size, B.P);
  });

  auto Ask = [&](size_t T, int Socket, std::set<uint64_t> &Held) {
    sendProgram(Socket, *Tasks[T].P, Request, Held);
  };
  auto OnAnswer = [&](size_t T, StringRef Answer) {
    Program &P = *Tasks[T].P;
    Keep(P, Tasks[T].Key, unpack<AnalysisResult>(Answer).value());
    if (any_of(P.Members, [](const Member *M) { return M->Unit->Transient; }))
      return;
    AnalysisResult Stored = *P.Result;
    renameFiles(Stored, [&](StringRef File) { return portable(P, File); });
    Store.put(Tasks[T].Key, pack(Stored));
  };
  auto OnFailure = [&](size_t T, const Failure &How) {
    Program &P = *Tasks[T].P;
    P.Incomplete = How.explain("analysing this file's program", limitsOf(P));
  };
  return Pool.run({Tasks.size(), Ask, OnAnswer, OnFailure}, Request.Cancelled);
}

} // namespace cudatidy::pipeline
