#include "core/user_kernel/report/tuning.hpp"

#include "core/analysis/results/disputes.hpp"
#include "core/base/numbers.hpp"

namespace clferry::user {
namespace {

constexpr auto groupSides = names("Group width", "Group height", "Group depth");

std::vector<Define> parameterValuesOf(const Result& result) {
  if (!result.spec.configuration) return {};
  std::vector values = result.spec.configuration->defines;
  for (std::size_t i = 0; const std::size_t side : result.spec.configuration->local) {
    if (i < groupSides.size())
      values.push_back({std::string(groupSides.at(i++)), std::to_string(side)});
  }
  return values;
}

std::optional<std::string> valueIn(const Result& result, const std::string& parameter) {
  const std::vector values = parameterValuesOf(result);
  const auto found = std::ranges::find(values, parameter, &Define::name);
  return found == values.end() ? std::nullopt : std::optional(found->value);
}

HeatMap::Axis axisOf(const Tuning& tuning, const std::string& parameter) {
  HeatMap::Axis axis{parameter, {}};
  for (const Result& result : tuning.results.cases) {
    const auto value = valueIn(result, parameter);
    if (value && std::ranges::count(axis.values, *value) == 0) axis.values.push_back(*value);
  }
  std::ranges::stable_sort(axis.values, {}, [](const std::string& value) {
    return parseNumber(value, -1e300, 1e300).value_or(0);
  });
  return axis;
}

}  // namespace

Tuning::Tuning(std::shared_ptr<const Run> measured)
    : run(std::move(measured)), results(resultsOf(*run)) {
  for (const Group& group : results.groups) {
    if (group.role == Role::chosen) rows.insert(rows.end(), group.cases.begin(), group.cases.end());
  }
  std::ranges::stable_partition(rows,
                                [this](std::size_t index) { return at(index).wall.has_value(); });
  for (const std::size_t index : rows) {
    if (!at(index).spec.configuration || run->records()[index].rounds.empty() || !at(index).wall)
      continue;
    baseline = std::min(baseline.value_or(index), index);
    if (!winner) winner = index;
  }
  if (baselineIsDisputed(run->plan(), results.cases)) winner.reset();
}

std::optional<Comparison> Tuning::gainOf(std::size_t index) const {
  const auto& own = at(index).wall;
  if (!baseline || baseline == index || !own) return std::nullopt;
  return compare(at(*baseline).wall.value().timing.estimate, own->timing.estimate);
}

std::size_t Tuning::pictured(std::size_t index) const {
  const bool own = run->picture(PictureKind::result, index) != nullptr || !at(index).wall;
  return own ? index : baseline.value_or(index);
}

Frame Tuning::result() const {
  const Picture* picture = winner ? run->picture(PictureKind::result, pictured(*winner)) : nullptr;
  return picture == nullptr ? Frame() : picture->pixels;
}

std::optional<std::size_t> Tuning::worthSimulating() const {
  const auto worth = [this](std::size_t index) {
    const Result& result = at(index);
    if (!result.spec.configuration || result.outcome == Outcome::unsupported ||
        result.outcome == Outcome::error)
      return 0;
    // Left to itself, Oclgrind makes groups of one, in which nothing is shared.
    const bool faulty = result.outcome == Outcome::crashed || result.outcome == Outcome::wrongData;
    return 1 + (faulty ? 4 : 0) + (result.failed() ? 2 : 0) +
           (result.spec.configuration->local.empty() ? 0 : 1);
  };
  const auto best = std::ranges::max_element(rows, {}, worth);
  return best == rows.end() || worth(*best) == 0 ? std::nullopt : std::optional(*best);
}

std::vector<std::string> parametersOf(const Tuning& tuning) {
  std::map<std::string, std::size_t> counts;
  std::vector<std::string> parameters;
  for (const Result& result : tuning.results.cases) {
    for (const Define& each : parameterValuesOf(result)) {
      if (counts.contains(each.name)) continue;
      counts[each.name] = axisOf(tuning, each.name).values.size();
      if (counts[each.name] > 1) parameters.push_back(each.name);
    }
  }
  std::ranges::stable_sort(parameters, std::greater(),
                           [&](const std::string& each) { return counts[each]; });
  return parameters;
}

HeatMap heatMapOf(const Tuning& tuning, const std::string& across, const std::string& down) {
  HeatMap map{axisOf(tuning, across), axisOf(tuning, down), {}};
  map.cells.assign(map.down.values.size(),
                   std::vector<std::optional<std::size_t>>(map.across.values.size()));
  for (const std::size_t index : tuning.rows) {
    const auto placeOn = [&](const HeatMap::Axis& axis) {
      return static_cast<std::size_t>(
          std::ranges::find(axis.values, valueIn(tuning.at(index), axis.name).value_or("")) -
          axis.values.begin());
    };
    const std::size_t row = placeOn(map.down);
    const std::size_t column = placeOn(map.across);
    if (row < map.cells.size() && column < map.cells[row].size() && !map.cells[row][column])
      map.cells[row][column] = index;
  }
  return map;
}

}  // namespace clferry::user
