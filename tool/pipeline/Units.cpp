#include "pipeline/Units.h"
#include "pipeline/Archive.h"
#include "project/Paths.h"
#include "project/Toolkit.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy::pipeline {

using project::Files;
using project::Job;

static constexpr unsigned RunsRemembered = 256;

namespace {
/// A unit in the cache, with portable paths.
struct Entry {
  std::vector<Dependency> Own;
  InstalledHeaders::Id Installed;
  std::vector<std::string> Files;
  StringRef IR; ///< Without its files.
};

/// A file to parse.
struct Task {
  uint64_t Size;
  size_t Index; ///< Among the members.
  std::string Key;
};
} // namespace

static std::string portable(const Job &J, StringRef Path) {
  return portablePath(project::parent(J.Request.File), Path,
                      J.Request.CudaPath);
}

void Units::beginRun() {
  Installed.beginRun();
  forgetUnused(ByPath, ++Run, RunsRemembered);
}

/// The headers that the file is thought to include are here too, so that each
/// version of them has its own entry.
std::string Units::key(const Job &J) {
  const ParseRequest &R = J.Request;
  std::string Inputs =
      pack(project::baseName(R.File), Disk.digest(R.File), R.Language,
           R.CudaPath, J.From->Settings->Limit, R.Flags.size());
  for (StringRef Flag : R.Flags) {
    StringRef Path =
        Flag.starts_with("/") ? Flag : project::includeFolder(Flag);
    Inputs += pack(Flag.drop_back(Path.size()), portable(J, Path));
  }
  for (StringRef Header : J.From->Included.Headers)
    Inputs += pack(portable(J, Header), Disk.digest(Header));
  return Store.key(Inputs);
}

/// The project's files go by their text, as a checkout gives them new times.
uint64_t Units::mark(StringRef Path) {
  Files::Kinds Kind = Disk.status(Path).Kind;
  return Kind == Files::Regular ? ~Disk.digest(Path) : uint64_t(Kind);
}

bool Units::isCurrent(const ParsedUnit &Unit) {
  return all_of(Unit.Own,
                [&](const Dependency &D) { return mark(D.Path) == D.Mark; }) &&
         Installed.isCurrent(Unit.Installed);
}

Units::Pointer Units::load(const Job &J, StringRef Key) {
  std::string Bytes = Store.get(Key).value_or("");
  std::optional<Entry> Stored = unpack<Entry>(Bytes);
  if (!Stored)
    return nullptr;
  StringRef Folder = project::parent(J.Request.File);
  ParsedUnit Unit{nullptr, xxh3_64bits(Stored->IR), std::move(Stored->Own),
                  Stored->Installed};
  for (Dependency &D : Unit.Own)
    D.Path = project::resolve(Folder, D.Path);
  std::optional<ir::Unit> IR =
      isCurrent(Unit) ? ir::deserialize(Stored->IR) : std::nullopt;
  if (!IR)
    return nullptr;
  for (StringRef File : Stored->Files)
    IR->Files.push_back(project::resolve(Folder, File));
  Unit.IR = std::make_shared<ir::Unit>(std::move(*IR));
  return std::make_shared<ParsedUnit>(std::move(Unit));
}

Units::Pointer Units::accept(const Job &J, StringRef Key, StringRef Answer,
                             const Overlay &Unsaved) {
  ParseReply Reply = unpack<ParseReply>(Answer).value();
  ParsedUnit Unit;
  std::vector<StringRef> Machine;
  for (auto *Paths : {&Reply.Inputs.Read, &Reply.Inputs.Absent}) {
    sort(*Paths);
    Paths->erase(unique(*Paths), Paths->end());
    for (const std::string &Path : *Paths) {
      bool Saved = Unsaved.empty() || !Unsaved.contains(Path);
      if (Saved && project::isSystemPath(J.Request.CudaPath, Path)) {
        Machine.emplace_back(Path);
      } else if (Paths == &Reply.Inputs.Absent) {
        Unit.Own.push_back({Path});
      } else {
        // The worker may have read other text than was hashed, and then the
        // mark must never match.
        Unit.Own.push_back(
            {Path, Disk.isUntouched(Path) ? mark(Path) : ~mark(Path)});
        Unit.Transient |= !Saved;
      }
    }
  }
  Unit.Installed = Installed.add(Machine);

  ir::Unit IR = ir::deserialize(Reply.Unit).value();
  std::vector<std::string> Paths = std::exchange(IR.Files, {});
  std::string Bytes = serialize(IR);
  Unit.Digest = xxh3_64bits(Bytes);
  if (!Unit.Transient) {
    Entry Stored{Unit.Own, Unit.Installed, Paths, Bytes};
    for (Dependency &D : Stored.Own)
      D.Path = portable(J, D.Path);
    for (std::string &Path : Stored.Files)
      Path = portable(J, Path);
    Store.put(Key, pack(Stored));
  }
  IR.Files = std::move(Paths);
  Unit.IR = std::make_shared<ir::Unit>(std::move(IR));
  return std::make_shared<ParsedUnit>(std::move(Unit));
}

/// A unit with nothing in it but what went wrong. It is never stored, as the
/// fault may lie with the machine.
static std::shared_ptr<const ParsedUnit> failedUnit(const Job &J,
                                                    const Failure &How) {
  auto IR = std::make_shared<ir::Unit>();
  IR->addFile(J.Request.File);
  IR->Incomplete = How.explain("parsing this file", J.From->Settings->Limit);
  return std::make_shared<ParsedUnit>(ParsedUnit{IR});
}

/// Puts the tasks in the order that keeps every worker busy.
static void schedule(std::vector<Task> &Tasks, ArrayRef<Member> Members) {
  // The largest go first, so that no core is left working alone at the end.
  sort(Tasks, [](const Task &A, const Task &B) {
    return std::pair(B.Size, A.Index) < std::pair(A.Size, B.Index);
  });
  // One file precompiles Thrust, and the others that need it wait their turn
  // behind files that do not.
  auto Others =
      std::stable_partition(Tasks.begin(), Tasks.end(), [&](const Task &T) {
        return any_of(Members[T.Index].Job.From->own().Includes,
                      [](const auto &Header) {
                        return StringRef(Header.Path).starts_with("thrust/") ||
                               StringRef(Header.Path).starts_with("cub/");
                      });
      });
  if (Others != Tasks.begin())
    std::rotate(Tasks.begin() + 1, Others, Others + (Tasks.end() - Others) / 2);
  // Files of another language need none of the headers that the first is busy
  // with.
  auto Language = [&](const Task &T) {
    return Members[T.Index].Job.Request.Language;
  };
  if (!Tasks.empty())
    std::stable_partition(Tasks.begin() + 1, Tasks.end(), [&](const Task &T) {
      return Language(T) != Language(Tasks[0]);
    });
}

Error Units::obtain(std::vector<Job> Jobs, const PipelineRequest &Request,
                    PipelineResult &Result, std::vector<Member> &Members) {
  std::vector<Task> Tasks;
  size_t Total = Members.size() + Jobs.size();
  auto Keep = [&](Member &M, std::string Key, Pointer Unit, size_t &Count) {
    M.Unit = Unit;
    ByPath[M.Job.Request.File] = {std::move(Key), std::move(Unit), Run};
    ++Count;
    if (Request.OnProgress)
      Request.OnProgress(Result.Parsed + Result.FromCache, Total);
  };
  for (Job &Next : Jobs) {
    Member &M = Members.emplace_back(Member{std::move(Next)});
    std::string Key = key(M.Job);
    const Kept &Last = ByPath[M.Job.Request.File];
    if (Pointer Unit = Last.Key == Key && isCurrent(*Last.Unit)
                           ? Last.Unit
                           : load(M.Job, Key)) {
      Keep(M, std::move(Key), std::move(Unit), Result.FromCache);
      continue;
    }
    uint64_t Size = Disk.status(M.Job.Request.File).Size;
    for (StringRef Header : M.Job.From->Included.Headers)
      Size += Disk.status(Header).Size;
    Tasks.push_back({Size, Members.size() - 1, std::move(Key)});
  }
  schedule(Tasks, Members);

  auto Ask = [&](size_t T, int Socket, std::set<uint64_t> &) {
    const Job &J = Members[Tasks[T].Index].Job;
    pipeline::Request Message{J.From->Settings->Limit, J.Request};
    // A header may be included in a way that only the preprocessor can follow.
    for (const auto &[Path, Text] : Request.Unsaved)
      if (!isSource(project::fileType(Path)))
        Message.Parse->Unsaved.try_emplace(Path, Text);
    sendMessage(Socket, pack(Message));
  };
  auto OnAnswer = [&](size_t T, StringRef Answer) {
    Member &M = Members[Tasks[T].Index];
    Keep(M, Tasks[T].Key, accept(M.Job, Tasks[T].Key, Answer, Request.Unsaved),
         Result.Parsed);
  };
  auto OnFailure = [&](size_t T, const Failure &How) {
    Member &M = Members[Tasks[T].Index];
    Keep(M, Tasks[T].Key, failedUnit(M.Job, How), Result.Parsed);
  };
  return Pool.run({Tasks.size(), Ask, OnAnswer, OnFailure}, Request.Cancelled);
}

} // namespace cudatidy::pipeline
