#include "app/file_arguments.hpp"
#include "app/image_option.hpp"
#include "app/output.hpp"
#include "app/run_output.hpp"
#include "app/terminal_run.hpp"
#include "core/analysis/run_report.hpp"
#include "core/base/system/host.hpp"
#include "core/devices/device_scan.hpp"
#include "core/report/forms/terminal.hpp"
#include "core/run/experiment.hpp"
#include "core/storage/csv/csv_tables.hpp"

namespace clferry {
namespace {

struct RunCommand {
  Words benchmarks;
  Words devices;
  RequestOptions request;
  ImageOption image;
  Word output;
  Word csv;
};

/// Each device's table, then each further device against the first.
std::string tablesOf(NamedRuns runs) {
  report::Document document = summaryOf(runs);
  for (const NamedRun& each : runs.subspan(1))
    document.append(documentOf(changesOf(runs[0], each)));
  return forTerminal(document);
}

Exit execute(const RunCommand& command) {
  Request request{command.benchmarks.empty() ? experiments().front().benchmarks
                                             : command.benchmarks};
  command.request.applyTo(request);
  const Output csv{command.csv, FileKind::csv};
  const std::vector<Output> outputs{csv, {command.output, FileKind::run}};
  checkOutputs(outputs, command.image.files());
  RunOutput output(command.output);
  const Frame image = command.image.applyTo(request, command.request);
  checkOutputs(outputs);
  const ScanResult found = DeviceScan(installedWorker()).wait();
  std::vector<Plan> plans;
  for (const DeviceInfo& device : chooseDevices(found.inventory, command.devices)) {
    plans.push_back(makePlan(request, found.catalog, device, thisMachine().memory));
  }

  const JobResult measured = runInTerminal(jobOf(std::move(plans), image), output.sink());
  const std::vector runs = output.named(measured.runs);
  for (const auto& run : measured.runs) std::ranges::for_each(run->problems(), printProblem);

  if (command.csv != "-") printResult(tablesOf(runs));
  writeResult(csv, areEmpty(runs), [&](auto& out) { writeResultsCsv(out, runs); });
  output.tellIfSpared();
  return measured.exit(std::ranges::all_of(runs, &Results::allGood, &NamedRun::results));
}

}  // namespace

Command declareRun(CLI::App& app) {
  const auto command = std::make_shared<RunCommand>();
  app.description("Measure, verify and rank benchmarks");
  app.add_option("keys", command->benchmarks, "Default: 'tutorial/*' and transpose/tuned")
      ->type_name("KEY-OR-GLOB");
  app.add_option("--device", command->devices,
                 "One or several, or all. Default: the first GPU, else the first device")
      ->option_text("INDEX|cpu|gpu|NAME,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  command->image.declare(app);
  command->request.declare(app, RequestOptions::Purpose::cross);
  app.add_option("-o,--output", command->output, "Save the run as it goes")->type_name("RUN.jsonl");
  app.add_option("--csv", command->csv, "Write a row for each case; - replaces the table")
      ->type_name("FILE|-");
  app.footer(
      "Examples:\n"
      "  clferry run\n"
      "  clferry run 'upload/*' --size 1920x1080 --pixel u16 --object new,reused\n"
      "  clferry run 'tutorial/*' --iterations 10000 -o six.jsonl\n"
      "  clferry run 'upload/buffer-*' --size 64..2048 --object reused -o sweep.jsonl\n"
      "  clferry run --device cpu,gpu -o both.jsonl\n"
      "  clferry run 'transpose/*' --input scan.tif --csv -");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
