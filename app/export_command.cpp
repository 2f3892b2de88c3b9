#include <QFileInfo>

#include <fmt/core.h>

#include "app/common_options.hpp"
#include "app/output.hpp"
#include "app/results_table.hpp"
#include "core/files/csv_tables.hpp"
#include "core/files/run_file.hpp"
#include "ui/charts/chart_export.hpp"

namespace clferry {
namespace {

struct ExportCommand {
  Words runs;
  Word csv;
  Word samplesCsv;
  Word chart;
  Word chosenCase;
  Word png;
  Word chartCsv;
};

std::size_t chosenCase(const Word& wanted, const Results& results) {
  if (!wanted) return defaultChoice(results);
  for (const Result& result : results.cases) {
    if (result.spec.id() == *wanted || result.spec.benchmark.key == *wanted)
      return result.caseIndex;
  }
  throw InputError(fmt::format(
      "the run has no case '{}'; --csv - shows the benchmark and case_id of each", *wanted));
}

ChartData chartFor(const ExportCommand& command, ChartKind kind, const Run& run) {
  const Results results = resultsOf(run);
  if (!planHas(kind, results)) {
    throw InputError(kind == ChartKind::sweep
                         ? "a sweep needs a run of several sizes; make one with --size 64..2048"
                         : "a timeline needs a run with a stream; make one with 'stream/*'");
  }
  ChartData chart = chartOf(kind, run, results, chosenCase(command.chosenCase, results));
  if (std::holds_alternative<std::monostate>(chart.content)) {
    throw InputError(fmt::format(
        "there are no samples for the {} chart; choose a case that has some with --case",
        name(kind)));
  }
  return chart;
}

Exit execute(const ExportCommand& command) {
  const auto kind = parseChoice<ChartKind>("--chart", command.chart.value_or("comparison"));
  const bool charted = command.png || command.chartCsv;
  if (!charted && (command.chart || command.chosenCase)) {
    throw InputError("the chart has nowhere to go; add --png FILE or --chart-csv FILE");
  }
  if (charted && command.runs.size() > 1) {
    throw InputError("a chart shows one run; name a single run file");
  }
  if (const QString ending = QFileInfo(command.png.value_or("").c_str()).suffix().toLower();
      !ending.isEmpty() && ending != "png") {
    throw InputError(fmt::format(
        "--png writes a PNG, which '{}' would hide; end the name with .png", *command.png));
  }
  checkOutputs({command.csv, command.samplesCsv, command.png, command.chartCsv}, command.runs);
  std::vector<Run> runs;
  runs.reserve(command.runs.size());
  for (const std::string& path : command.runs)
    runs.push_back(openRun(QString::fromStdString(path)));

  if (charted) {
    const ChartData chart = chartFor(command, kind, runs.front());
    if (command.png) writeOutput(*command.png, [&](auto& out) { writeChartPng(out, chart); });
    if (command.chartCsv) {
      writeOutput(*command.chartCsv, [&](auto& out) { writeChartCsv(out, chart); });
    }
  }
  if (command.csv) writeOutput(*command.csv, [&](auto& out) { writeResultsCsv(out, runs); });
  if (command.samplesCsv) {
    writeOutput(*command.samplesCsv, [&](auto& out) { writeSamplesCsv(out, runs); });
  }
  if (!charted && !command.csv && !command.samplesCsv) {
    for (const Run& run : runs) printResult((&run == runs.data() ? "" : "\n") + resultsTable(run));
  }
  return Exit::ok;
}

}  // namespace

Command declareExport(CLI::App& app) {
  const auto command = std::make_shared<ExportCommand>();
  app.description("Turn saved runs into CSV and charts; with no option, print their tables");
  app.add_option("runs", command->runs, "Saved runs")->type_name("RUN.jsonl")->required();
  app.add_option("--csv", command->csv, "Write a row for each case")->type_name("FILE|-");
  app.add_option("--samples-csv", command->samplesCsv, "Write a row for each sample")
      ->type_name("FILE|-");
  app.add_option("--chart", command->chart, nameList<ChartKind>() + "; default comparison")
      ->type_name("KIND");
  app.add_option("--case", command->chosenCase,
                 "The case to chart; default: the first in the table")
      ->type_name("KEY|CASE-ID");
  app.add_option("--png", command->png, "Draw the chart")->type_name("FILE");
  app.add_option("--chart-csv", command->chartCsv, "Write the chart's data")->type_name("FILE|-");
  app.footer(
      "Examples:\n"
      "  clferry export six.jsonl --csv six.csv\n"
      "  clferry export six.jsonl --chart convergence --png convergence.png\n"
      "  clferry export six.jsonl --chart phases --case tutorial/new-grid --png phases.png");
  return {[command] { return execute(*command); },
          [command] { return command->png ? Screen::offscreen : Screen::none; }};
}

}  // namespace clferry
