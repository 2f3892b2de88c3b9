#include <CLI/CLI.hpp>

#include "app/file_arguments.hpp"
#include "app/named_fixes.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/users_process.hpp"
#include "core/run/supervisor/worker_process.hpp"
#include "core/trace/boosting/trial_json.hpp"
#include "core/trace/traced_program.hpp"

namespace clferry {
namespace {

struct BoostCommand {
  Words program;
  Words only{"all"};
  Word tuned;
  bool force = false;
  Word json;
};

Exit execute(const BoostCommand& command) {
  if (command.program.empty()) throw InputError("name a program, as in 'clferry boost -- ./blur'");
  const NamedFixes named(command.only, command.tuned, command.force);
  const Output json{command.json, FileKind::json};
  checkOutputs({json}, filesAmong(command.program));
  const QTemporaryDir scratch;
  if (!scratch.isValid()) throw InputError("there is no temporary folder; set TMPDIR to one");
  const QString counts = scratch.filePath("counts");
  const SignalRelay relay;
  const trace::TracedProgram program({.command = command.program,
                                      .traceFile = counts,
                                      .detail = trace::format::Detail::counts,
                                      .boost = named.boost()});
  QEventLoop loop;
  QObject::connect(&program, &trace::TracedProgram::finished, &loop, &QEventLoop::exit);
  const int status = loop.exec();
  try {
    const trace::Trace run = trace::readTrace(counts);
    const trace::FixSet& fixes = named.boost().fixes;
    std::string line = fixes.empty() ? "changed nothing" : describeWork(fixes, run.fixes);
    if (sumOf(run.fixes).calls == 0) {
      line += run.processes == 0 ? ". " + program.likelyCauses()
                                 : ", as no fix gains here; 'clferry trace' shows what would";
    }
    printProblem(line);
    if (run.processes > 0) named.reportIfStale(run.fixes);
    writeOutput(json, [&](QIODevice& out) {
      trace::writeIndented(out, {{"fixes", jsonOf(fixes, run.fixes)}});
    });
    checkPrinted();
  } catch (const InputError& error) {
    printProblem(error.what());
    if (status == 0 && command.json) return Exit::badInput;
  }
  return exitOfProgram(status);
}

}  // namespace

Command declareBoost(CLI::App& app) {
  const auto command = std::make_shared<BoostCommand>();
  app.description("Run your own program faster, with no edit and the same output");
  app.add_option("--only", command->only, "Of the fixes " + nameList<trace::Fix>())
      ->option_text("FIX[,FIX...]")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--tuned", command->tuned, "Also launch kernels as 'clferry tune' found best")
      ->type_name("FILE");
  app.add_flag("--force", command->force, "Apply each fix wherever it is safe, even with no gain");
  app.add_option("--json", command->json, "Write what each fix did as JSON")->type_name("FILE");
  app.footer(
      "The program and its arguments follow two dashes. clferry exits with its status.\n\n"
      "Examples:\n"
      "  clferry boost -- python3 pipeline.py\n"
      "  clferry boost --tuned clferry-tuned.toml -- python3 pipeline.py");
  return {.execute = [command] { return execute(*command); }, .program = &command->program};
}

}  // namespace clferry
