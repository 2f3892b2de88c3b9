#include <QEventLoop>
#include <QTemporaryDir>

#include <CLI/CLI.hpp>

#include "app/command.hpp"
#include "app/output.hpp"
#include "core/base/errors.hpp"
#include "core/system/users_process.hpp"
#include "core/trace/report.hpp"
#include "core/trace/traced_program.hpp"

namespace clferry {
namespace {

struct BoostCommand {
  Words program;
  bool force = false;
};

Exit execute(const BoostCommand& command) {
  if (command.program.empty()) throw InputError("name a program, as in 'clferry boost -- ./blur'");
  const QTemporaryDir scratch;
  if (!scratch.isValid()) throw InputError("there is no temporary folder; set TMPDIR to one");
  const QString counts = scratch.filePath("counts");
  const SignalRelay relay;
  const trace::TracedProgram program(
      {.command = command.program,
       .traceFile = counts,
       .detail = trace::format::Detail::counts,
       .staging = command.force ? trace::Staging::forced : trace::Staging::whereItGains});
  QEventLoop loop;
  QObject::connect(&program, &trace::TracedProgram::finished, &loop, &QEventLoop::exit);
  const int status = loop.exec();
  try {
    const trace::Trace run = trace::readTrace(counts);
    printProblem(run.processes == 0
                     ? "staged 0 calls. " + program.likelyCauses()
                     : trace::describeStaging(run.staged().calls, run.staged().bytes));
  } catch (const InputError& error) {
    printProblem(error.what());
  }
  return exitOfProgram(status);
}

}  // namespace

Command declareBoost(CLI::App& app) {
  const auto command = std::make_shared<BoostCommand>();
  app.description("Run your own program with its large transfers staged");
  app.add_flag("--force", command->force, "Stage every transfer that is safe, even with no gain");
  app.footer(
      "The program and its arguments follow two dashes. clferry exits with its status.\n\n"
      "Examples:\n"
      "  clferry boost -- python3 pipeline.py");
  return {.execute = [command] { return execute(*command); }, .program = &command->program};
}

}  // namespace clferry
