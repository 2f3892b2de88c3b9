#include "core/user_kernel/report/tuning_report.hpp"

#include <fmt/format.h>

#include "core/analysis/results/result_table.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/user_kernel/report/tuning_text.hpp"

namespace clferry::user {
namespace {

using report::Content;

report::Columns<Result> columnsOf(const Tuning& tuning) {
  const auto memory = [](const char* key) {
    return [key](const Result& each) {
      return each.parameters.contains(key) ? formatBytes(each.parameters.at(key)) : "";
    };
  };
  return {
      {{"#", "Configurations that the measurement cannot part share a place, marked ="}, rankText},
      {{"Configuration", "The local size, and the defines", Content::name},
       [](const Result& each) { return each.label; }},
      {{"Median time", "The time from the launch to its end, by the wall clock", Content::time},
       [](const Result& each) {
         report::Cell cell = medianCell(each);
         cell.colour = 0;
         return cell;
       }},
      {{"Give or take", "How far the median may move in another run"}, marginText},
      {{"Gain", "How many times as fast as the baseline"},
       [&](const Result& each) {
         const auto gain = tuning.gainOf(each.caseIndex);
         return gain ? formatNumber(gain->ratio) + "×" : "";
       }},
      {{"Of best copy",
        "The rate at which it reads and writes its buffers, as a share of this run's best copy"},
       [&](const Result& each) { return limitCell(each, tuning.results).text; }},
      {{"Local memory", "Local memory for each group"}, memory("local-memory-bytes")},
      {{"Private memory", "Private memory for each work-item, as the driver reports it"},
       memory("private-memory-bytes")},
      {{"Samples", "Clear losers are dropped early, so they have fewer"}, samplesText},
      {{"Notes", "What became of it", Content::note},
       [&](const Result& each) { return fateOf(tuning, each); }}};
}

/// With the baseline and the rivals wherever they come.
report::Table fastestOf(const Tuning& tuning) {
  constexpr std::size_t most = 20;
  report::Table table = configurationsOf(tuning);
  std::size_t shown = 0;
  std::size_t slower = 0;
  for (report::Row& row : std::exchange(table.groups.front().rows, {})) {
    const Result& result = tuning.at(row.subject.value());
    if (!result.wall) continue;
    if (++shown > most && row.subject != tuning.baseline && result.spec.configuration) {
      ++slower;
    } else {
      table.add(std::move(row));
    }
  }
  if (slower > 0)
    table.note = fmt::format("{} slower ones are not shown; --csv has them all.", slower);
  return table;
}

report::Table heatTableOf(const Tuning& tuning, const std::vector<std::string>& parameters) {
  const HeatMap map = heatMapOf(tuning, parameters.at(0), parameters.at(1));
  report::Table table{
      {{""}},
      {{fmt::format("Gain over the baseline, by {} (across) and {} (down){}", map.across.name,
                    map.down.name, parameters.size() > 2 ? ", at the best of the rest" : "")}}};
  for (const std::string& value : map.across.values) table.columns.push_back({value});
  for (std::size_t y = 0; y < map.cells.size(); ++y) {
    std::vector row{map.down.values[y]};
    for (const auto& cell : map.cells[y]) row.push_back(cell ? heatOf(tuning, *cell) : "·");
    table.addTexts(std::move(row));
  }
  return table;
}

}  // namespace

report::Table configurationsOf(const Tuning& tuning) {
  const report::Columns<Result> columns = columnsOf(tuning);
  report::Table table = tableWith(columns);
  for (const std::size_t index : tuning.rows) {
    const Result& result = tuning.at(index);
    report::Row row = rowOf(columns, result, index);
    for (report::Cell& cell : row.cells) {
      cell.tone = result.failed() ? report::Tone::bad : report::Tone::plain;
      cell.tip = result.reason.empty() ? result.variant : result.reason;
    }
    table.add(std::move(row));
  }
  return table;
}

report::Document documentOf(const Tuning& tuning) {
  report::Document document;
  document.say(tuning.description().name + " · " + describe(*tuning.run));
  document.add(fastestOf(tuning));
  if (const std::vector parameters = parametersOf(tuning); parameters.size() > 1 && tuning.winner)
    document.add(heatTableOf(tuning, parameters));
  if (tuning.baseline) document.sayAll(footnotesOf(tuning.results), report::Tone::quiet);
  document.sayAll(checksOf(tuning));
  std::vector problems = problemsOf(tuning);
  // Where there is no winner, the verdict has the first.
  if (!tuning.baseline && !problems.empty()) problems.erase(problems.begin());
  document.sayAll(std::move(problems), report::Tone::bad);
  document.say(verdictOf(tuning), report::Tone::answer);
  return document;
}

}  // namespace clferry::user
