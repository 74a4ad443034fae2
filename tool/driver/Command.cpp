#include "driver/Command.h"
#include "driver/Fixer.h"
#include "driver/Manual.h"
#include "driver/Options.h"
#include "driver/Status.h"
#include "project/Paths.h"
#include "report/Baseline.h"
#include "report/Escape.h"
#include "report/Suppression.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cudatidy {
namespace {

Expected<SourceText> readStandardInput() {
  std::string Bytes;
  while (Bytes.size() <= MaxSourceSize) {
    char Chunk[1 << 16];
    Expected<size_t> Size =
        sys::fs::readNativeFile(sys::fs::getStdinHandle(), Chunk);
    if (!Size)
      return Size.takeError();
    if (*Size == 0)
      return decodeSource(Bytes);
    Bytes.append(Chunk, *Size);
  }
  return createStringError("it is larger than the limit of " +
                           Twine(MaxSourceSize >> 20) + " MB");
}

/// A run that analyses code.
class Run {
public:
  explicit Run(const Options &Opts)
      : Opts(Opts), Names(Paths::of(Opts.Paths)), Analyser(Opts),
        Edits(Texts, Opts.FixNotes) {}

  Expected<ExitStatus> execute();

private:
  /// Does all that may fail before the analysis, so that it fails at once.
  Error prepare();
  Error analyse(const Overlay &Unsaved);
  Error fix();
  Error writeBaseline();
  Error exportFixes();
  void writeDiff();
  void writeFindings(raw_ostream &OS);

  std::vector<Finding> &findings() { return Result.Analysis.Findings; }
  Report report() { return {findings(), Result.Files, Texts, Names}; }

  const Options &Opts;
  Paths Names;
  Pipeline Analyser;
  Sources Texts;
  Fixer Edits;
  std::string Stdin; ///< The path that standard input stands for.
  std::optional<Baseline> Accepted;
  PipelineResult Result;
  Omitted Gone;
  std::set<std::string> Warned;
  bool Failed = false;
};

Error Run::prepare() {
  if (!Opts.Baseline.empty() || !Opts.WriteBaseline.empty()) {
    Expected<Baseline> Read =
        Opts.Baseline.empty() ? Baseline::readOrStart(Opts.WriteBaseline, Names)
                              : Baseline::read(Opts.Baseline, Names);
    if (!Read)
      return Read.takeError();
    Accepted = std::move(*Read);
  }
  // In `--export-fixes main.cu`, the source was meant as the PATH.
  StringRef Export = Opts.ExportFixes;
  if (!Export.empty() && !Export.ends_with(".yaml") &&
      !Export.ends_with(".yml")) {
    StringRef Old = Texts[Export].Text;
    if (!Old.empty() && !Old.starts_with("---"))
      return createStringError("--export-fixes would overwrite '" + Export +
                               "', which is not YAML");
  }
  if (!Opts.StdinFilename.empty()) {
    if (sys::fs::is_directory(Opts.StdinFilename))
      return createStringError("--stdin-filename takes a file, and '" +
                               Opts.StdinFilename + "' is a folder");
    Expected<SourceText> Source = readStandardInput();
    if (!Source)
      return createStringError("cannot read standard input: " +
                               toString(Source.takeError()));
    Stdin = project::resolve(Names.Working, Opts.StdinFilename);
    Edits.start(Stdin, std::move(*Source));
  }
  return Error::success();
}

Error Run::analyse(const Overlay &Unsaved) {
  {
    ProgressLine Progress(errs());
    PipelineRequest Request{Stdin.empty() ? Opts.Paths : std::vector{Stdin},
                            Unsaved};
    Request.KeepUnits = Opts.DumpIR;
    Request.Diagrams = Opts.Format == "html";
    if (!Opts.Quiet && errs().is_displayed())
      Request.OnProgress = [&](size_t Done, size_t Total) {
        Progress.update(Done, Total);
      };
    if (Error E = Analyser.run(Request).moveInto(Result))
      return E;
  }
  // A .cuda-tidy may silence a folder, but nobody starts a run to check
  // nothing.
  if (!Opts.Checks.empty() && !Opts.DumpIR && !Result.Files.empty() &&
      all_of(Result.Files,
             [](const AnalysedFile &File) { return File.Checks.empty(); }))
    return createStringError("--checks leaves no check on");
  for (const std::string &Warning : Result.Warnings)
    if (Warned.insert(Warning).second)
      writeWarning(Warning, errs());
  for (const auto &[Name, Text] : Result.Cells)
    Texts.set(Name, {Text});

  if (!Opts.IgnoreNolint)
    Gone.Suppressed =
        suppress(findings(), Texts,
                 Opts.ReportUnusedNolint ? ArrayRef(Result.Files)
                                         : ArrayRef<AnalysedFile>());
  if (!Opts.Baseline.empty())
    Gone.InBaseline = Accepted->hide(findings(), Texts);
  return Error::success();
}

Error Run::fix() {
  if (Error E = Edits.fixAll(
          [&](const Overlay &Unsaved) -> Expected<std::vector<Finding>> {
            if (Error E = analyse(Unsaved))
              return E;
            // A filter has no business changing other files.
            std::vector<Finding> Findings = findings();
            std::erase_if(Findings, [&](const Finding &F) {
              return !Stdin.empty() && F.Repair &&
                     any_of(F.Repair->Edits, [&](const Edit &E) {
                       return E.Where.File != Stdin;
                     });
            });
            return Findings;
          }))
    return E;
  if (Opts.Diff)
    return Error::success();

  if (!Stdin.empty()) {
    Expected<std::string> Bytes =
        encodeSource(Edits.drafts().at(Stdin).current());
    if (!Bytes)
      return Bytes.takeError();
    outs() << (outs().is_displayed() ? printable(*Bytes, "\t\r\n") : *Bytes);
  } else if (Error Unsaved = Edits.save()) {
    writeErrors(std::move(Unsaved), errs());
    Failed = true;
    if (Error E = analyse(Edits.overlay()))
      return E;
  }
  Gone.Fixed = Edits.fixed().size();
  if (!Opts.Quiet)
    for (const Finding &F : Edits.fixed())
      errs() << (Names.shown(F.Where.File) + ":" + Twine(F.Where.Line) + ":" +
                 Twine(F.Where.Column) + ": fixed: " +
                 printable(F.Repair->Title) + " [" + F.Check + "]\n")
                    .str();
  return Error::success();
}

void Run::writeDiff() {
  size_t Changed = 0;
  for (const auto &[Path, D] : Edits.drafts()) {
    if (!D.changed())
      continue;
    ++Changed;
    std::string Diff = D.diff(relativeTo(Names.Working, Path));
    // `patch` needs the very bytes, which a terminal must not be given.
    if (!outs().is_displayed() && !outs().colors_enabled()) {
      outs() << Diff;
      continue;
    }
    for (StringRef Rest = Diff, Line; !Rest.empty();) {
      std::tie(Line, Rest) = Rest.split('\n');
      if (!Line.starts_with(" "))
        outs().changeColor(Line.starts_with("+")   ? raw_ostream::GREEN
                           : Line.starts_with("-") ? raw_ostream::RED
                                                   : raw_ostream::CYAN);
      outs() << printable(Line.rtrim('\r'), "\t");
      outs().resetColor() << '\n';
    }
  }
  outs().flush();
  if (!Opts.Quiet)
    errs() << "The diff fixes " << counted(Edits.fixed().size(), "finding")
           << " in " << counted(Changed, "file") << " and leaves "
           << findings().size() << ".\n";
}

Error Run::writeBaseline() {
  Accepted->record(findings(), Result.Files, Texts);
  if (Error E = Accepted->write())
    return E;
  if (Opts.Quiet)
    return Error::success();
  errs() << "Wrote " << counted(findings().size(), "finding") << " to "
         << printable(Opts.WriteBaseline) << ".\n";
  return Error::success();
}

Error Run::exportFixes() {
  std::string Yaml;
  raw_string_ostream OS(Yaml);
  writeReplacements(report(), Opts.FixNotes, OS);
  if (Opts.ExportFixes != "-")
    return saveFile(Opts.ExportFixes, Yaml);
  outs() << Yaml;
  return Error::success();
}

void Run::writeFindings(raw_ostream &OS) {
  for (const OutputFormat &Format : allFormats())
    if (Format.Name == Opts.Format)
      Format.Write(report(), OS);
  outs().flush();
  if (!Opts.Quiet)
    writeSummary(report(), Gone, errs());
}

Expected<ExitStatus> Run::execute() {
  if (Error E = prepare())
    return E;
  bool Exporting = !Opts.ExportFixes.empty();
  bool Fixing = !Exporting && (Opts.Fix || Opts.FixNotes || Opts.Diff);
  if (Error E = Fixing ? fix() : analyse(Edits.overlay()))
    return E;

  bool Found = !findings().empty();
  if (Opts.DumpIR) {
    std::string Dump;
    raw_string_ostream OS(Dump);
    for (const auto &Unit : Result.Units)
      ir::print(*Unit, OS);
    outs() << printable(Dump, "\t\n");
    Found = false;
  } else if (!Opts.WriteBaseline.empty()) {
    if (Error E = writeBaseline())
      return E;
    Found = false;
  } else if (Opts.Diff) {
    writeDiff();
    Found |= !Edits.fixed().empty();
  } else {
    bool OutputTaken = (Fixing && !Stdin.empty()) || Opts.ExportFixes == "-";
    writeFindings(OutputTaken ? errs() : outs());
  }
  if (Exporting)
    if (Error E = exportFixes())
      return E;
  if (Opts.Stats)
    writeStatistics(Result, Names, errs());
  return Failed                    ? ExitFailed
         : Found && !Opts.ExitZero ? ExitFindings
                                   : ExitClean;
}

Error listChecks(const Options &Opts) {
  Expected<std::vector<std::string>> Checks =
      Pipeline(Opts).enabledChecks(Opts.Paths.front());
  if (!Checks)
    return Checks.takeError();
  outs() << "Enabled checks:\n";
  for (const std::string &Check : *Checks)
    outs() << "    " << Check << '\n';
  return Error::success();
}

void setColors(std::optional<bool> Wanted) {
  bool Allowed = sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  for (raw_fd_ostream *OS : {&outs(), &errs()})
    OS->enable_colors(Wanted.value_or(Allowed && OS->has_colors()));
}

Expected<ExitStatus> dispatch(ArrayRef<const char *> Arguments) {
  Expected<Options> Opts = parseOptions(Arguments.drop_front());
  setColors(Opts ? Opts->UseColor : std::nullopt);
  if (!Opts)
    return Opts.takeError();
  // A chroot often has no /proc, through which workers are started otherwise.
  if (!sys::fs::exists("/proc/self/exe"))
    Opts->WorkerProgram = sys::fs::getMainExecutable(Arguments[0], nullptr);
  if (Opts->Help) {
    writeHelp(outs());
  } else if (Opts->Version) {
    outs() << "cuda-tidy " << version() << " (Clang " LLVM_VERSION_STRING ")\n";
  } else if (!Opts->Generate.empty()) {
    writeGenerated(Opts->Generate, outs());
  } else if (!Opts->Explain.empty()) {
    if (Error E = explain(Opts->Explain, outs()))
      return E;
  } else if (Opts->ListChecks) {
    if (Error E = listChecks(*Opts))
      return E;
  } else if (Opts->Lsp) {
    Expected<bool> ShutDown = runServer(*Opts);
    if (!ShutDown)
      return ShutDown.takeError();
    // The protocol asks for status 1 if the editor left without a shutdown.
    return *ShutDown ? ExitClean : ExitFindings;
  } else {
    return Run(*Opts).execute();
  }
  return ExitClean;
}

} // namespace

ExitStatus runCommand(ArrayRef<const char *> Arguments) {
  ExitStatus Status = ExitFailed;
  writeErrors(dispatch(Arguments).moveInto(Status), errs());
  outs().flush();
  if (std::error_code Code = outs().error()) {
    if (Code != std::errc::broken_pipe)
      writeErrors(
          createStringError("cannot write the output: " + Code.message()),
          errs());
    Status = ExitFailed;
  }
  // LLVM aborts if a stream is destroyed with an error on it.
  outs().clear_error();
  errs().clear_error();
  return Status;
}

} // namespace cudatidy
