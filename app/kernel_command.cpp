#include <QFileInfo>
#include <iostream>

#include <fmt/format.h>

#include "app/file_arguments.hpp"
#include "app/kernel_explanation.hpp"
#include "app/kernel_option.hpp"
#include "app/output.hpp"
#include "app/run_output.hpp"
#include "app/terminal_run.hpp"
#include "core/devices/device_scan.hpp"
#include "core/images/image_writer.hpp"
#include "core/report/forms/terminal.hpp"
#include "core/storage/csv/csv_tables.hpp"
#include "core/storage/guard.hpp"
#include "core/storage/printable.hpp"
#include "core/storage/save_file.hpp"
#include "core/user_kernel/planning/time_limit.hpp"
#include "core/user_kernel/report/tuning_report.hpp"
#include "core/user_kernel/report/tuning_text.hpp"
#include "core/user_kernel/running/simulation.hpp"

namespace clferry {
namespace {

struct KernelCommand {
  Word file;
  Word starter;
  std::string device;
  RequestOptions request;
  ImageOption image;
  user::KernelOptions options;
  bool oclgrind = false;
  Word draft;
  Word result;
  Word output;
  Word csv;
  Word timeLimit;
  ExplanationOptions explanation;

  /// Whether standard output is free for the report.
  [[nodiscard]] bool prints() const { return csv != "-" && !explanation.takesOutput(); }
};

Exit copyStarter(const std::string& name) {
  QStringList names;
  for (const QString& path : user::starterKernels()) {
    names << QFileInfo(path).baseName();
    if (names.back().toStdString() != name) continue;
    std::set files{path, user::openKernelFile(path).sourcePath};
    const auto copyOf = [](const QString& file) { return QFileInfo(file).fileName(); };
    std::erase_if(files, [&](const QString& file) {
      return hasContent(copyOf(file)) && user::textOf(copyOf(file)) == user::textOf(file);
    });
    for (const QString& file : files) {
      releaseInput(copyOf(file));
      checkOutput(copyOf(file), FileKind::other);
    }
    for (const QString& file : files) {
      saveOutput(copyOf(file), FileKind::other,
                 [&](QIODevice& out) { out.write(user::textOf(file).toUtf8()); });
    }
    printResult("Now run: clferry kernel " + QFileInfo(path).fileName().toStdString() + '\n');
    return Exit::ok;
  }
  throw InputError(fmt::format("there is no starter '{}'; choose from {}", name,
                               names.join(", ").toStdString()));
}

void saveResult(const QString& path, const user::Tuning& tuning) {
  if (!tuning.result().empty()) return writeImage(path, tuning.result());
  printProblem(fmt::format(
      "'{}' is not written: {}", path.toStdString(),
      tuning.winner ? "the result is too long to be an image" : "no configuration is right"));
}

/// Whether it found nothing.
bool simulate(const user::PreparedKernel& kernel, const user::Tuning& tuning, bool toOutput) {
  const auto chosen = tuning.worthSimulating();
  if (!chosen) return true;
  user::Simulation simulation(installedWorker());
  simulation.start(kernel, tuning.at(*chosen).spec,
                   std::max<Nanos>(tuning.run->plan().conditions.timeout, defaultTimeout));
  waitUntilFinished(simulation);
  std::string text = '\n' + printable(simulation.report().summary) + '\n';
  for (const user::Diagnostic& fault : simulation.report().faults)
    text += printable(describe(fault)) + ".\n";
  toOutput ? printResult(text) : static_cast<void>(std::cerr << text);
  return simulation.report().clean;
}

/// Prints each run, and has Oclgrind follow the first that fails. Whether all is well.
bool tellOf(const KernelCommand& command, const std::vector<user::PreparedKernel>& kernels,
            const JobResult& measured) {
  bool good = true;
  bool explained = false;
  for (std::size_t i = 0; i < measured.runs.size(); ++i) {
    const user::Tuning tuning(measured.runs[i]);
    std::ranges::for_each(tuning.run->problems(), printProblem);
    if (command.prints()) printResult((i == 0 ? "" : "\n") + forTerminal(documentOf(tuning)));
    if (!command.prints()) std::ranges::for_each(problemsOf(tuning), printProblem);
    // What a time limit has cut short has not failed.
    const bool limited = command.timeLimit && tuning.baseline;
    good = good && (limited ? std::ranges::none_of(tuning.results.cases, &Result::failed)
                            : tuning.results.allGood());
    const bool wanted = (command.oclgrind && i == 0) || user::Simulation::isCalledFor(tuning);
    if (!wanted || measured.interrupted || std::exchange(explained, !good)) continue;
    good = simulate(kernels[i], tuning, command.prints()) && good;
  }
  return good;
}

Exit tune(const KernelCommand& command, const user::KernelFile& file) {
  Request request;
  command.request.applyTo(request);
  if (!request.settings.empty())
    throw InputError(
        fmt::format("a kernel takes no --{}; leave it out", request.settings.begin()->first->name));
  const QString result = QString::fromStdString(command.result.value_or(""));
  if (command.result) formatToWrite(result);
  const Output csv{command.csv, FileKind::csv};
  const Output draft{command.draft, FileKind::other};
  std::vector outputs = command.explanation.outputs();
  outputs.insert(
      outputs.end(),
      {csv, {command.result, kindByEnding(result)}, draft, {command.output, FileKind::run}});
  std::optional<Millis> limit;
  if (command.timeLimit) limit = user::parseTimeLimit(*command.timeLimit);
  checkOutputs(outputs, command.image.files());
  if (command.oclgrind) user::Simulation::program();
  RunOutput output(command.output);
  const Frame image = command.image.applyTo(request, command.request);
  const std::vector choices =
      frameChoices(command.request, request, image, command.image.privacy());
  command.explanation.checkFrames(choices.size());
  for (const user::FrameChoice& choice : choices) checkRanges(file, choice);
  const ScanResult found = DeviceScan(installedWorker()).wait();
  const DeviceInfo& device = chooseDevice(found.inventory, command.device);
  const std::vector signatures = buildKernel(file, device, request.conditions.timeout);
  if (command.draft) {
    const std::string text =
        user::draftOf(file, signatures, choices.front(), QString::fromStdString(*command.draft));
    writeOutput(draft, [&](QIODevice& out) { out.write(text.c_str()); });
    return Exit::ok;
  }

  std::vector<user::PreparedKernel> kernels;
  std::vector<Plan> plans;
  plans.reserve(choices.size());
  for (const user::FrameChoice& choice : choices) {
    plans.push_back(tuningPlan(kernels.emplace_back(prepare(file, signatures, choice)),
                               request.conditions, found.catalog, device));
  }
  checkOutputs(outputs);
  const auto began = std::chrono::steady_clock::now();
  Job job = tuningJob(std::move(plans), kernels.front());
  if (limit) {
    const Millis own = command.explanation.explain ? user::partForTuning(*limit) : *limit;
    job = user::withTimeLimit(std::move(job), own / kernels.size());
  }
  JobResult measured = runInTerminal(
      std::move(job), output.sink(),
      command.result ? Supervisor::Pictures::wholeFrames : Supervisor::Pictures::previews);
  const bool good = tellOf(command, kernels, measured);
  const std::vector runs = output.named(measured.runs);
  writeResult(csv, areEmpty(runs), [&](auto& out) { writeResultsCsv(out, runs); });
  if (command.result) saveResult(result, user::Tuning(measured.runs.front()));
  output.tellIfSpared();
  if (limit) *limit -= std::chrono::steady_clock::now() - began;
  command.explanation.carryOut(kernels.front(), measured, limit, command.prints());
  return measured.exit(good);
}

Exit execute(const KernelCommand& command) {
  if (command.starter) return copyStarter(*command.starter);
  if (!command.file)
    throw InputError(
        "name a kernel's file, or begin with one of clferry's: 'clferry kernel --starter blur'");
  user::KernelFile file = user::openKernelFile(QString::fromStdString(*command.file));
  command.options.applyTo(file);
  return tune(command, file);
}

}  // namespace

Command declareKernel(CLI::App& app) {
  const auto command = std::make_shared<KernelCommand>();
  app.description("Check, time and tune your own kernel, with no host code");
  auto* file = app.add_option("file", command->file, "OpenCL C, or a description of its launch")
                   ->type_name("FILE.cl|FILE.toml");
  app.add_option("--starter", command->starter,
                 "Copy one here: blur, edges, transpose, convolve, separable or histogram")
      ->type_name("NAME")
      ->excludes(file);
  addDeviceOption(app, command->device);
  command->image.declare(app);
  command->request.declare(
      app, RequestOptions::Purpose::change,
      {FrameOption::size, FrameOption::pixel, RunOption::iterations, RunOption::timeout});
  addKernelOptions(app, command->options);
  app.add_flag("--oclgrind", command->oclgrind,
               "Then run it small under Oclgrind, which finds races and bad reads");
  app.add_option("--time-limit", command->timeLimit,
                 "End the tuning and the what-ifs then, with the best so far")
      ->type_name("SECONDS");
  command->explanation.declare(app);
  app.add_option("--draft", command->draft, "Write a first description, and run nothing")
      ->type_name("FILE.toml");
  app.add_option("--result", command->result, "Save the checked result")->type_name("IMAGE");
  app.add_option("-o,--output", command->output, "Save the run as it goes")->type_name("RUN.jsonl");
  app.add_option("--csv", command->csv, "Write a row for each configuration; - replaces the table")
      ->type_name("FILE|-");
  app.footer(
      "The first const global pointer or read-only image is the frame, and the first other one is\n"
      "the result. Integers named width and height get its sides, and each pixel gets a "
      "work-item.\n\n"
      "Examples:\n"
      "  clferry kernel --starter blur\n"
      "  clferry kernel blur.cl --size 1920x1080 --oclgrind\n"
      "  clferry kernel blur.cl --explain --time-limit 30 --html why.html\n"
      "  clferry kernel blur.cl --input scan.tif --local 16x16,32x8 --round-up --result "
      "blurred.tif\n"
      "  clferry kernel blur.cl --draft blur.toml");
  return {[command] { return execute(*command); },
          [command] { return command->explanation.html ? Screen::offscreen : Screen::none; }};
}

}  // namespace clferry
