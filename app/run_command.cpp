#include <QFileInfo>
#include <charconv>

#include <fmt/core.h>

#include "app/option_values.hpp"
#include "app/output.hpp"
#include "app/results_table.hpp"
#include "app/terminal_run.hpp"
#include "core/files/csv_tables.hpp"
#include "core/files/run_file.hpp"
#include "core/model/experiment.hpp"
#include "core/model/host.hpp"
#include "core/model/limits.hpp"
#include "core/supervisor/surveyor.hpp"

namespace clferry {
namespace {

Nanos parseTimeout(std::string_view text) {
  double seconds = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), seconds);
  const std::chrono::duration<double> timeout(seconds);
  if (error == std::errc{} && end == text.end() && seconds >= 1 && timeout <= limits::timeout) {
    return std::chrono::duration_cast<Nanos>(timeout);
  }
  throw InputError(fmt::format("--timeout cannot be '{}'; give seconds from 1 to {}", text,
                               limits::timeout.count()));
}

/// Leaves the default in place if the option was not given.
template <class T>
void parseList(std::vector<T>& values, const Words& words, auto parse) {
  if (words.empty()) return;
  values.clear();
  for (const std::string& word : words) values.push_back(parse(word));
}

Request requestOf(const RunCommand& command) {
  if (command.input && !(command.sizes.empty() && command.pixels.empty())) {
    throw InputError("--input brings its own size and pixel type; leave out --size and --pixel");
  }
  if (command.output == "-") throw InputError("-o cannot be '-'; name a file, or use --csv -");
  Request request{command.benchmarks.empty() ? experiments().front().benchmarks
                                             : command.benchmarks};
  if (!command.sizes.empty()) request.sizes.clear();
  for (const std::string& word : command.sizes)
    std::ranges::copy(parseSizes(word), std::back_inserter(request.sizes));
  parseList(request.pages, command.pages,
            [](auto& word) { return parseChoice<Pages>("--pages", word); });
  parseList(request.contexts, command.contexts,
            [](auto& word) { return parseChoice<ContextScope>("--context", word); });
  parseList(request.hostOffsets, command.hostOffsets,
            [](auto& word) { return parseBytes(Setting::hostOffset, word); });
  if (command.pitch) request.pitch = parseBytes(Setting::pitch, *command.pitch);
  if (command.region) request.region = parseRegion(*command.region);
  parseList(request.pixels, command.pixels,
            [](auto& word) { return parseChoice<PixelType>("--pixel", word); });
  parseList(request.objects, command.objects,
            [](auto& word) { return parseChoice<ObjectUse>("--object", word); });
  request.conditions.iterations = parseIterations(command.iterations);
  if (command.timeout) request.conditions.timeout = parseTimeout(*command.timeout);
  return request;
}

}  // namespace

Exit execute(const RunCommand& command) {
  Request request = requestOf(command);
  checkOutputs({command.output, command.csv}, command.input ? Words{*command.input} : Words{});
  Frame image;
  if (command.input) {
    image = readImageAndTell(*command.input).frame;
    request.useImage(QFileInfo(command.input->c_str()).fileName().toStdString(), image.shape());
  }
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

}  // namespace clferry
