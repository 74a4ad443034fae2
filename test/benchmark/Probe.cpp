// Shows tests and benchmarks what the command does not.
//
//   cuda-tidy-probe plan [-p BUILD] PATH...
//     One line for each file that would be parsed, without parsing it: its
//     language, its path and its flags, with tabs between them.
//   cuda-tidy-probe edit FILE COUNT
//     Analyses FILE as an editor would after each of COUNT edits, and prints
//     the milliseconds, the megabytes held, and the units parsed and reused.

#include "pipeline/Pipeline.h"
#include "pipeline/Watchdog.h"
#include "project/Paths.h"
#include "project/Plan.h"
#include "text/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include <chrono>

using namespace llvm;
using namespace cudatidy;

static const ExitOnError Must("error: ", 2);

static void plan(ArrayRef<std::string> Arguments) {
  project::Files Disk;
  Disk.beginRun({});
  project::Configs Settings(Disk, "", "", {});
  project::Databases Commands(Disk);
  bool HasBuild = Arguments.size() > 2 && Arguments[0] == "-p";
  Must(Commands.beginRun(HasBuild ? Arguments[1] : ""));
  project::Plan Plan(Disk, Settings, Commands, "");
  std::vector<project::Job> Jobs =
      Must(Plan.begin(Arguments.drop_front(HasBuild ? 2 : 0)));
  StringSet<> Read;
  std::map<std::string, ParseRequest> Sorted;
  do {
    for (const project::Job &Job : Jobs) {
      Read.insert(Job.Request.File);
      Read.insert_range(Job.From->Included.Headers);
      Sorted[Job.Request.File] = Job.Request;
    }
    Jobs = Plan.leftovers(Read);
  } while (!Jobs.empty());
  constexpr const char *Languages[] = {"cuda", "c++", "c"};
  for (const auto &[File, Request] : Sorted) {
    outs() << Languages[Request.Language] << '\t' << project::display(File);
    for (const std::string &Flag : Request.Flags)
      outs() << '\t' << Flag;
    outs() << '\n';
  }
}

static void edit(const std::string &Path, unsigned Count) {
  std::string Text = Must(readSource(Path)).Text;
  Pipeline Editor({});
  for (unsigned I = 0; I <= Count; ++I) {
    PipelineRequest Request{.Paths = {Path}, .DescribePointers = true};
    Request.Unsaved[project::resolve(project::currentFolder(), Path)] =
        Text + "\nint edited() { return " + std::to_string(I) + "; }\n";
    auto Start = std::chrono::steady_clock::now();
    PipelineResult Result = Must(Editor.run(Request));
    std::chrono::duration<double, std::milli> Taken =
        std::chrono::steady_clock::now() - Start;
    outs() << format("%.1f", Taken.count()) << '\t'
           << pipeline::residentMegabytes() << '\t' << Result.Parsed << '\t'
           << Result.FromCache << '\n';
  }
}

int main(int Argc, char **Argv) {
  serveAsWorker(Argc, Argv);
  std::vector<std::string> Arguments(Argv + 1, Argv + Argc);
  unsigned Count = 0;
  if (Arguments.size() > 1 && Arguments[0] == "plan")
    plan(ArrayRef(Arguments).drop_front());
  else if (Arguments.size() == 3 && Arguments[0] == "edit" &&
           to_integer(Arguments[2], Count))
    edit(Arguments[1], Count);
  else
    Must(createStringError("expected 'plan PATH...' or 'edit FILE COUNT'"));
}
