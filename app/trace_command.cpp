#include <QTemporaryDir>
#include <iostream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/file_arguments.hpp"
#include "app/named_fixes.hpp"
#include "app/output.hpp"
#include "app/terminal_run.hpp"
#include "core/base/system/users_process.hpp"
#include "core/report/forms/markdown.hpp"
#include "core/report/forms/terminal.hpp"
#include "core/trace/document.hpp"
#include "core/trace/exports.hpp"
#include "core/trace/launching/new_trace.hpp"
#include "core/trace/profiler.hpp"
#include "core/user_kernel/capture.hpp"
#include "ui/program/trace_html.hpp"

namespace clferry {
namespace {

struct TraceCommand {
  Words program;
  Word output;
  bool contents = false;
  Words tried;
  Word tuned;
  Word capture;
  bool force = false;
  Bytes limitInMiB = trace::usualLimit >> 20;
  Word open;
  Word baseline;
  Word json;
  Word csv;
  Word chrome;
  Word html;
  Word markdown;

  [[nodiscard]] std::vector<Output> outputs() const {
    return {{json, FileKind::json}, {csv, FileKind::csv},           {chrome, FileKind::json},
            {html, FileKind::html}, {markdown, FileKind::markdown}, {output, FileKind::trace}};
  }
};

/// A key such as Ctrl+C ends the program alone, and a second one the measuring that follows.
Exit profile(const TraceCommand& command, const QString& file,
             const std::optional<user::Capture>& capture) {
  const NamedFixes tried(command.tried, command.tuned, command.force);
  if (const std::size_t ways = trace::waysToTry(tried.boost().fixes).size(); ways > 0) {
    printProblem(
        fmt::format("the program will run {}{} times, with no standard input: once traced, then in "
                    "turns with and without each fix",
                    command.force ? "" : "up to ", 1 + ways * trace::turnsOfEach));
  }
  std::optional<SignalRelay> relay(std::in_place);
  std::optional<int> ended;
  trace::Profiler profiler(installedWorker());
  QObject::connect(&profiler, &trace::Profiler::traced, [&](int status) {
    ended = status;
    relay->terminated() ? profiler.stop() : static_cast<void>(relay.emplace());
  });
  QObject::connect(&profiler, &trace::Profiler::progressed, [&] {
    if (ended && relay->interrupted()) profiler.stop();
    if (profiler.measuresRoutes()) drawProgress(profiler.progress());
  });
  QObject::connect(&profiler, &trace::Profiler::routesMeasured, clearProgress);
  QObject::connect(&profiler, &trace::Profiler::failed,
                   [](const InputError& error) { printProblem(error.what()); });
  profiler.start(
      {.command = command.program,
       .traceFile = file,
       .detail = command.contents ? trace::format::Detail::contents : trace::format::Detail::calls,
       .limit = command.limitInMiB << 20,
       .variables = capture ? capture->variables() : std::map<std::string, std::string>()},
      tried.boost());
  waitUntilFinished(profiler);
  return exitOfProgram(ended.value());
}

/// One thing that cannot be done costs none of the others.
class Attempts {
 public:
  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (const InputError& error) {
      printProblem(error.what());
      failed_ = true;
    }
  }

  /// A program's own failure comes first.
  [[nodiscard]] Exit statusAfter(Exit programs) const {
    return programs == Exit::ok && failed_ ? Exit::badInput : programs;
  }

 private:
  bool failed_ = false;
};

/// Gives the names of the kernels that were launched.
Words tellAnswer(const TraceCommand& command, const trace::Trace& recorded,
                 const trace::Report* baseline, Attempts& attempts) {
  const trace::Activity activity(recorded);
  const trace::Report report = reportOf(activity);
  const std::string text = forTerminal(summaryOf(report, baseline), 100);
  if (command.open && std::ranges::count(command.outputs(), Word("-"), &Output::path) == 0) {
    printResult(text);
  } else {
    std::cerr << (command.open ? "" : "\nclferry: ") + text;
  }
  const auto write = [&](const Output& output, const std::function<void(QIODevice&)>& how) {
    attempts.attempt([&] { writeResult(output, isEmptyResult(recorded), how); });
  };
  write({command.json, FileKind::json}, [&](QIODevice& out) { writeJson(out, report, baseline); });
  write({command.csv, FileKind::csv}, [&](QIODevice& out) { writeCsv(out, report, baseline); });
  write({command.chrome, FileKind::json},
        [&](QIODevice& out) { writeChromeTrace(out, activity.index()); });
  write({command.html, FileKind::html},
        [&](QIODevice& out) { out.write(traceReport(activity, report, baseline).c_str()); });
  write({command.markdown, FileKind::markdown}, [&](QIODevice& out) {
    out.write(report::Markdown::of(documentOf(recorded, report, baseline)).c_str());
  });
  attempts.attempt(checkPrinted);
  return kernelNames(report);
}

Exit execute(const TraceCommand& command) {
  if (command.program.empty() == !command.open) {
    throw InputError(
        "name either a program, as in 'clferry trace -- ./blur', or a saved trace with --open");
  }
  Words inputs = filesAmong(command.program);
  for (const Word& input : {command.open, command.baseline, command.tuned}) {
    if (input) inputs.push_back(*input);
  }
  checkOutputs(command.outputs(), inputs);
  std::optional<trace::Report> baseline;
  if (command.baseline)
    baseline = reportOf(trace::readTrace(QString::fromStdString(*command.baseline)));

  const QTemporaryDir scratch;
  const Word named = command.open ? command.open : command.output;
  const QString file = named ? QString::fromStdString(*named) : scratch.filePath("trace");
  if (!named && !scratch.isValid())
    throw InputError("there is no temporary folder for the trace; name a file with -o");
  std::optional<user::Capture> capture;
  if (command.capture) capture.emplace(*command.capture, ".");
  std::optional<trace::OlderTrace> older;
  if (command.output) older.emplace(file);
  const Exit status = command.open ? Exit::ok : profile(command, file, capture);
  Attempts attempts;
  Words launched;
  attempts.attempt([&] {
    const trace::Trace recorded = trace::readTrace(file);
    const bool saved = !older || older->giveWayTo(recorded);
    launched = tellAnswer(command, recorded, baseline ? &*baseline : nullptr, attempts);
    if (!saved)
      printProblem(
          fmt::format("the program gave no device any work, so '{}' stays as it was", *named));
  });
  attempts.attempt([&] {
    if (!capture) return;
    const QString description = QFileInfo(capture->finish(launched)).fileName();
    printProblem(
        fmt::format("saved one launch, which added to the times above; now run 'clferry kernel {}'",
                    description.toStdString()));
  });
  return attempts.statusAfter(status);
}

}  // namespace

Command declareTrace(CLI::App& app) {
  const auto command = std::make_shared<TraceCommand>();
  app.description("Show where your own program's time goes, and what each change would save");
  auto* open = app.add_option("--open", command->open, "A saved trace, in place of a program")
                   ->type_name("FILE");
  app.add_option("-o,--output", command->output, "Keep the trace, for --open or the window")
      ->type_name("FILE.cltrace")
      ->excludes(open);
  app.add_flag("--contents", command->contents, "Hash every transfer, to find needless ones")
      ->excludes(open);
  auto* trial =
      app.add_option("--try", command->tried,
                     "Also time it with and without: " + nameList<trace::Fix>() + " or all")
          ->option_text("FIX[,FIX...]")
          ->delimiter(',')
          ->allow_extra_args(false)
          ->excludes(open);
  app.add_option("--tuned", command->tuned, "The file of the fix 'tuned'")
      ->type_name("FILE")
      ->needs(trial);
  app.add_flag("--force", command->force, "Apply each fix wherever it is safe, even with no gain")
      ->needs(trial);
  app.add_option("--capture", command->capture,
                 "Save one launch as KERNEL.toml, for 'clferry kernel'")
      ->type_name("KERNEL")
      ->excludes(open, trial);
  app.add_option("--limit", command->limitInMiB, "Stop recording at this size; default 1024")
      ->option_text("MIB")
      ->check(CLI::Range(1, 1 << 16))
      ->excludes(open);
  app.add_option("--baseline", command->baseline, "An earlier trace to compare with")
      ->type_name("FILE");
  app.add_option("--json", command->json, "Write the answer as JSON")->type_name("FILE|-");
  app.add_option("--csv", command->csv, "Write the answer as CSV")->type_name("FILE|-");
  app.add_option("--html", command->html, "Write the answer as one page")->type_name("FILE");
  app.add_option("--markdown", command->markdown, "Write the answer for a bug tracker")
      ->type_name("FILE|-");
  app.add_option("--chrome", command->chrome, "Write the timeline as Chrome trace JSON")
      ->type_name("FILE|-");
  app.footer(
      "The program and its arguments follow two dashes. clferry exits with its status.\n\n"
      "Examples:\n"
      "  clferry trace -o before.cltrace -- python3 pipeline.py\n"
      "  clferry trace --contents --try all -- ./blur frames\n"
      "  clferry trace --open after.cltrace --baseline before.cltrace --html change.html");
  return {[command] { return execute(*command); },
          [command] { return command->html ? Screen::offscreen : Screen::none; },
          &command->program};
}

}  // namespace clferry
