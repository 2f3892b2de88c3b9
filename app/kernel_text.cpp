#include "app/kernel_text.hpp"

#include <fmt/format.h>

#include "app/text_table.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/files/printable.hpp"
#include "core/kernel/report/tuning_text.hpp"

namespace clferry {
namespace {

/// The fastest, with the baseline and the rivals wherever they come.
std::string configurationsTable(const user::Tuning& tuning) {
  using user::Heading;
  constexpr std::size_t most = 20;
  TextTable table = tableWith({Heading::configuration, Heading::note});
  std::size_t shown = 0;
  std::size_t slower = 0;
  for (const std::size_t index : tuning.rows) {
    if (!tuning.at(index).wall) continue;
    if (++shown > most && index != tuning.baseline && tuning.at(index).spec.configuration) {
      ++slower;
      continue;
    }
    std::vector<std::string> row;
    for (const Heading heading : allOf<Heading>()) row.push_back(cellOf(tuning, index, heading));
    table.add(std::move(row));
  }
  if (shown == 0) return {};
  return '\n' + table.text() +
         (slower == 0 ? ""
                      : fmt::format("{} slower ones are not shown; --csv has them all.\n", slower));
}

std::string heatMapText(const user::Tuning& tuning) {
  const std::vector parameters = parametersOf(tuning);
  if (parameters.size() < 2 || !tuning.winner) return {};
  const user::HeatMap map = heatMapOf(tuning, parameters[0], parameters[1]);
  TextTable table(std::vector(map.across.values.size() + 1, Align::right));
  std::vector<std::string> row = map.across.values;
  row.insert(row.begin(), "");
  table.add(row);
  for (std::size_t y = 0; y < map.cells.size(); ++y) {
    row = {map.down.values[y]};
    for (const auto& cell : map.cells[y]) row.push_back(cell ? heatOf(tuning, *cell) : "·");
    table.add(row);
  }
  return fmt::format("\nTime over the fastest, by {} (across) and {} (down){}\n{}", map.across.name,
                     map.down.name, parameters.size() > 2 ? ", at the best of the rest" : "",
                     table.text());
}

std::string paragraphOf(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += printable(line) + '\n';
  return text.empty() ? text : '\n' + text;
}

}  // namespace

std::string kernelText(const user::Tuning& tuning) {
  std::vector problems = problemsOf(tuning);
  // Where there is no winner, the verdict has the first.
  if (!tuning.baseline && !problems.empty()) problems.erase(problems.begin());
  return printable(tuning.description().name + " · " + describe(*tuning.run)) + '\n' +
         configurationsTable(tuning) + heatMapText(tuning) +
         paragraphOf(tuning.baseline ? footnotesOf(tuning.results) : std::vector<std::string>()) +
         paragraphOf(checksOf(tuning)) + paragraphOf(problems) + paragraphOf({verdictOf(tuning)});
}

}  // namespace clferry
