#include "app/image_option.hpp"
#include "app/output.hpp"
#include "app/results_table.hpp"
#include "app/terminal_run.hpp"
#include "core/files/csv_tables.hpp"
#include "core/files/run_file.hpp"
#include "core/model/experiment.hpp"
#include "core/model/host.hpp"
#include "core/supervisor/surveyor.hpp"

namespace clferry {
namespace {

struct RunCommand {
  Words benchmarks;
  std::string device;
  RequestOptions request;
  ImageOption image;
  Word output;
  Word csv;
};

Exit execute(const RunCommand& command) {
  if (command.output == "-") throw InputError("-o cannot be '-'; name a file, or use --csv -");
  Request request{command.benchmarks.empty() ? experiments().front().benchmarks
                                             : command.benchmarks};
  command.request.applyTo(request);
  checkOutputs({command.output, command.csv}, command.image.files());
  const Frame image = command.image.applyTo(request, command.request);
  const Survey survey = Surveyor(installedWorker()).wait();
  const DeviceInfo& device = chooseDevice(survey.inventory, command.device);
  Supervisor supervisor(installedWorker(),
                        makePlan(request, survey.catalog, device, thisMachine().memory), image,
                        Supervisor::Pictures::previews);

  // A full disk must not cost the results: the run goes on, and its table is still printed.
  std::optional<RunFileWriter> file;
  std::optional<InputError> unsaved;
  if (command.output) file.emplace(QString::fromStdString(*command.output));
  QObject::connect(&supervisor, &Supervisor::happened, [&](const Event& event) {
    try {
      if (file) file->append(event);
    } catch (const InputError& error) {
      unsaved = error;
    }
  });
  const bool interrupted = runInTerminal(supervisor);

  const Run& run = *supervisor.run();
  for (const std::string& problem : run.problems()) printProblem(problem);
  if (command.csv != "-") printResult(resultsTable(run));
  if (command.csv) writeOutput(*command.csv, [&](auto& out) { writeResultsCsv(out, {&run, 1}); });
  if (unsaved) throw InputError(*unsaved);
  if (interrupted) return Exit::interrupted;
  return resultsOf(run).allGood() ? Exit::ok : Exit::failed;
}

}  // namespace

Command declareRun(CLI::App& app) {
  const auto command = std::make_shared<RunCommand>();
  app.description("Measure, verify and rank benchmarks");
  app.add_option("keys", command->benchmarks, "Default: 'tutorial/*' and transpose/tuned")
      ->type_name("KEY-OR-GLOB");
  addDeviceOption(app, command->device);
  command->image.declare(app);
  command->request.declare(app);
  app.add_option("-o,--output", command->output, "Save the run as it goes")->type_name("RUN.jsonl");
  app.add_option("--csv", command->csv, "Write a row for each case; - replaces the table")
      ->type_name("FILE|-");
  app.footer(
      "Examples:\n"
      "  clferry run\n"
      "  clferry run 'upload/*' --size 1920x1080 --pixel u16 --object new,reused\n"
      "  clferry run 'tutorial/*' --iterations 10000 -o six.jsonl\n"
      "  clferry run 'upload/buffer-*' --size 64..2048 --object reused -o sweep.jsonl\n"
      "  clferry run 'transpose/*' --input scan.tif --csv -");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
