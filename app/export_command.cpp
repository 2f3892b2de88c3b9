#include <QFileInfo>

#include <fmt/format.h>

#include "app/common_options.hpp"
#include "app/file_arguments.hpp"
#include "app/output.hpp"
#include "app/run_output.hpp"
#include "core/analysis/run_report.hpp"
#include "core/report/forms/terminal.hpp"
#include "core/storage/csv/csv_tables.hpp"
#include "ui/benchmarks/report.hpp"
#include "ui/charts/chart_export.hpp"

namespace clferry {

enum class AxisScale : std::uint8_t { linear, log };
constexpr auto namesOf(AxisScale) { return names("linear", "log"); }

namespace {

struct ExportCommand {
  Words runs;
  Word csv;
  Word shortCsv;
  Word samplesCsv;
  Word chart;
  Word chosenCase;
  Word png;
  Word svg;
  Word chartSize;
  Word axis;
  Word chartCsv;
  Word html;

  [[nodiscard]] bool charts() const { return png || svg || chartCsv; }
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

/// Of several runs, the first is the baseline and the second is in focus, as in the window.
Focus focusOf(const ExportCommand& command, NamedRuns runs) {
  const std::size_t shown = runs.size() > 1 ? 1 : 0;
  return {shown, chosenCase(command.chosenCase, runs[shown].results), 0};
}

ChartData chartFor(const ExportCommand& command, ChartKind kind, NamedRuns runs, Focus focus) {
  const Results& results = runs[focus.run].results;
  if (!planHas(kind, results)) {
    throw InputError(kind == ChartKind::sweep
                         ? "a sweep needs a run of several sizes; make one with --size 64..2048"
                         : "a timeline needs a run with a stream; make one with 'stream/*'");
  }
  ChartData chart = chartOf(kind, runs, focus);
  if (command.axis)
    chart.logarithmic = parseChoice<AxisScale>("--axis", *command.axis) == AxisScale::log;
  if (std::holds_alternative<std::monostate>(chart.content)) {
    throw InputError(fmt::format(
        "there are no samples for the {} chart; choose a case that has some with --case",
        name(kind)));
  }
  return chart;
}

void checkEnding(const Word& path, const QString& format) {
  const QString ending = QFileInfo(QString::fromStdString(path.value_or(""))).suffix().toLower();
  if (ending.isEmpty() || ending == format) return;
  throw InputError(fmt::format("--{0} writes {1}, which '{2}' would hide; end the name with .{0}",
                               format.toStdString(), format.toUpper().toStdString(), *path));
}

Exit execute(const ExportCommand& command) {
  const auto kind = parseChoice<ChartKind>("--chart", command.chart.value_or("comparison"));
  const QSize size = command.chartSize ? parseChartSize(*command.chartSize) : QSize();
  const bool shaped = command.chart || command.chartSize || command.axis;
  if (!command.charts() && (shaped || (command.chosenCase && !command.html))) {
    throw InputError("the chart has nowhere to go; add --png FILE, --svg FILE or --chart-csv FILE");
  }
  checkEnding(command.png, "png");
  checkEnding(command.svg, "svg");
  const Output png{command.png, FileKind::png};
  const Output svg{command.svg, FileKind::svg};
  const Output html{command.html, FileKind::html};
  const auto csv = [](const Word& path) { return Output{path, FileKind::csv}; };
  const std::vector outputs{csv(command.csv),
                            csv(command.shortCsv),
                            csv(command.samplesCsv),
                            png,
                            svg,
                            csv(command.chartCsv),
                            html};
  checkOutputs(outputs, command.runs);
  const auto runs = openRunFiles(command.runs);
  const Focus focus = focusOf(command, runs);

  const auto write = [&](const Output& output, const std::function<void(QIODevice&)>& content) {
    writeResult(output, areEmpty(runs), content);
  };
  const ChartData chart = command.charts() ? chartFor(command, kind, runs, focus) : ChartData();
  for (const Output& each : {png, svg, csv(command.chartCsv)})
    write(each, [&](QIODevice& out) { chartWriter(chart, each.kind, size)(out); });
  write(csv(command.csv), [&](auto& out) { writeResultsCsv(out, runs); });
  write(csv(command.shortCsv), [&](auto& out) { writeShortCsv(out, runs); });
  write(csv(command.samplesCsv), [&](auto& out) { writeSamplesCsv(out, runs); });
  write(html, [&](auto& out) { out.write(QByteArray::fromStdString(reportOn(runs, focus))); });
  if (std::ranges::none_of(outputs, &Word::has_value, &Output::path))
    printResult(forTerminal(summaryOf(runs)));
  return Exit::ok;
}

}  // namespace

Command declareExport(CLI::App& app) {
  const auto command = std::make_shared<ExportCommand>();
  app.description(
      "Turn saved runs into CSV, charts and a report; with no option, print their tables");
  app.add_option("runs", command->runs,
                 "Saved runs; several overlay in charts, and the first is the baseline")
      ->type_name("RUN.jsonl")
      ->required();
  app.add_option("--csv", command->csv, "Write a row for each case")->type_name("FILE|-");
  app.add_option("--short-csv", command->shortCsv, "Write a few columns, for a slide")
      ->type_name("FILE|-");
  app.add_option("--samples-csv", command->samplesCsv, "Write a row for each sample")
      ->type_name("FILE|-");
  app.add_option("--html", command->html, "Write one self-contained report")->type_name("FILE");
  app.add_option("--chart", command->chart, nameList<ChartKind>() + "; default comparison")
      ->type_name("KIND");
  app.add_option("--case", command->chosenCase,
                 "The case to chart; default: the first in the table")
      ->type_name("KEY|CASE-ID");
  app.add_option("--png", command->png, "Draw the chart in pixels")->type_name("FILE");
  app.add_option("--svg", command->svg, "Draw the chart in vectors")->type_name("FILE");
  app.add_option("--chart-size", command->chartSize, "In pixels; default: 1800 wide")
      ->type_name("WxH");
  app.add_option("--axis", command->axis, "Of the chart's times or rates; default: as suits them")
      ->type_name(nameList<AxisScale>("|"));
  app.add_option("--chart-csv", command->chartCsv, "Write the chart's data")->type_name("FILE|-");
  app.footer(
      "Examples:\n"
      "  clferry export six.jsonl --csv six.csv\n"
      "  clferry export class/*.jsonl --html class.html\n"
      "  clferry export cpu.jsonl gpu.jsonl --svg both.svg --axis log\n"
      "  clferry export six.jsonl --chart convergence --png convergence.png\n"
      "  clferry export six.jsonl --chart phases --case tutorial/new-grid --png phases.png");
  return {[command] { return execute(*command); },
          [command] {
            return command->png || command->svg || command->html ? Screen::offscreen : Screen::none;
          }};
}

}  // namespace clferry
