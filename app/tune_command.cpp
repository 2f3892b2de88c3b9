#include <iostream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/file_arguments.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/users_process.hpp"
#include "core/report/forms/terminal.hpp"
#include "core/run/supervisor/worker_process.hpp"
#include "core/trace/boosting/program_tuner.hpp"

namespace clferry {
namespace {

struct TuneCommand {
  Words program;
  std::string output = "clferry-tuned.toml";
  int seconds = 60;
  Word json;
};

void saveTuning(const TuneCommand& command, const trace::ProgramTuning& result) {
  const trace::TunedEntries kept = result.kept();
  writeOutput({command.json, FileKind::json}, [&](QIODevice& out) { writeJson(out, result); });
  if (kept.empty()) return printProblem("'" + command.output + "' was not written");
  writeOutput({command.output, FileKind::code},
              [&](QIODevice& out) { out.write(sealed(trace::tunedFileOf(kept), "tuned.toml")); });
  checkPrinted();
  printProblem(
      fmt::format("now put 'clferry boost --tuned {} --' before the program", command.output));
}

Exit execute(const TuneCommand& command) {
  if (command.program.empty()) throw InputError("name a program, as in 'clferry tune -- ./blur'");
  checkOutputs({{command.output, FileKind::code}, {command.json, FileKind::json}},
               filesAmong(command.program));
  printProblem(fmt::format("the program will run up to {} times, with no standard input",
                           trace::mostRunsOfTuning));
  const SignalRelay relay;
  try {
    const auto result = trace::tuneProgram({.launch = {.command = command.program,
                                                       .traceFile = {},
                                                       .streams = trace::Launch::Streams::noInput},
                                            .worker = installedWorker(),
                                            .timeLimit = std::chrono::seconds(command.seconds),
                                            .announce = printProblem,
                                            .interrupted = [&] { return relay.interrupted(); }});
    if (!result) return Exit::interrupted;
    std::cerr << '\n' + forTerminal(documentOf(*result), 100);
    saveTuning(command, *result);
    return Exit::ok;
  } catch (const trace::ProgramFailure& failure) {
    printProblem(failure.what());
    return Exit::failed;
  }
}

}  // namespace

Command declareTune(CLI::App& app) {
  const auto command = std::make_shared<TuneCommand>();
  app.description("Find faster launches for your own program's kernels");
  app.add_option("-o,--output", command->output, "Where to write them; default clferry-tuned.toml")
      ->type_name("FILE");
  app.add_option("--time-limit", command->seconds,
                 "Of the search, beside the program's runs; default 60")
      ->option_text("SECONDS")
      ->check(CLI::Range(1, 86'400));
  app.add_option("--json", command->json, "Write the result as JSON")->type_name("FILE");
  app.footer(
      "The program and its arguments follow two dashes. It runs several times.\n\n"
      "Examples:\n"
      "  clferry tune -- python3 pipeline.py");
  return {.execute = [command] { return execute(*command); }, .program = &command->program};
}

}  // namespace clferry
