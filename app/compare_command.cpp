#include <fmt/format.h>

#include "app/common_options.hpp"
#include "app/file_arguments.hpp"
#include "app/output.hpp"
#include "app/run_output.hpp"
#include "core/analysis/changes/change_text.hpp"
#include "core/analysis/run_report.hpp"
#include "core/base/numbers.hpp"
#include "core/report/forms/terminal.hpp"
#include "core/storage/csv/csv_tables.hpp"

namespace clferry {
namespace {

struct CompareCommand {
  std::string older;
  Words newer;
  Word csv;
  Word failIfSlower;
};

double toleranceOf(std::string_view percent) {
  if (percent.ends_with('%')) percent.remove_suffix(1);
  if (const auto number = parseNumber(percent, 0.0, 1e6)) return *number / 100;
  throw InputError(
      fmt::format("--fail-if-slower cannot be '{}'; give a percentage, such as 10", percent));
}

/// Says why on standard error, and also warns of what could not be judged.
bool passesGate(const Changes& changes, double tolerance) {
  bool passes = true;
  for (const Change& change : changes.cases) {
    if (const auto remark = gateRemarkOn(change, tolerance); !remark.empty()) printProblem(remark);
    if (isRegression(change, tolerance)) passes = false;
  }
  return passes;
}

Exit execute(const CompareCommand& command) {
  const double tolerance =
      command.failIfSlower ? toleranceOf(*command.failIfSlower) : defaultMargin;
  Words files = command.newer;
  files.push_back(command.older);
  const Output csv{command.csv, FileKind::csv};
  checkOutputs({csv}, files);
  auto runs = openRunFiles({command.older});
  const std::size_t baselines = command.newer.empty() ? 1 : runs.size();
  std::ranges::move(openRunFiles(command.newer), std::back_inserter(runs));
  if (runs.size() == 1) throw InputError("there is only one run; name a second file after it");
  nameRuns(runs);

  std::vector<Changes> comparisons;
  for (const NamedRun& later : std::span(runs).subspan(baselines)) {
    const NamedRun& baseline = baselineFor(later, std::span(runs).first(baselines));
    comparisons.push_back(changesOf(baseline, later, std::min(tolerance, defaultMargin)));
    const auto shared = [](const Change& each) {
      return each.before != nullptr && each.after != nullptr;
    };
    if (std::ranges::any_of(comparisons.back().cases, shared)) continue;
    throw InputError(fmt::format(
        "'{}' and '{}' have no case in common; make both with the same benchmarks and settings. {}",
        baseline.name, later.name,
        describeDifferences(std::array{baseline.run.get(), later.run.get()})));
  }
  writeResult(csv, areEmpty(std::span(runs).subspan(baselines)),
              [&](auto& out) { writeChangesCsv(out, comparisons); });
  bool passes = true;
  for (const Changes& changes : comparisons) {
    if (command.csv != "-")
      printResult((&changes == comparisons.data() ? "" : "\n") + forTerminal(documentOf(changes)));
    if (command.failIfSlower && !passesGate(changes, tolerance)) passes = false;
  }
  return passes ? Exit::ok : Exit::failed;
}

}  // namespace

Command declareCompare(CLI::App& app) {
  const auto command = std::make_shared<CompareCommand>();
  app.description("Compare saved runs with a baseline, allowing for the machine's drift");
  app.add_option("old", command->older, "The baseline")->type_name("OLD.jsonl")->required();
  app.add_option("new", command->newer,
                 "The runs to judge; default: the baseline file's other devices")
      ->type_name("NEW.jsonl");
  app.add_option("--csv", command->csv, "Write a row for each case; - replaces the table")
      ->type_name("FILE|-");
  app.add_option("--fail-if-slower", command->failIfSlower,
                 "Exit with 1 if a case is called slower by more than this, or fails")
      ->type_name("PERCENT");
  app.footer(
      "Examples:\n"
      "  clferry compare old.jsonl new.jsonl\n"
      "  clferry compare old.jsonl new.jsonl --fail-if-slower 10\n"
      "  clferry compare teacher.jsonl class/*.jsonl --csv class.csv");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
