#include <algorithm>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/report.hpp"

namespace clferry::trace {
namespace {

template <class Total>
void addChanges(std::vector<Change>& changes, const std::vector<Total>& before,
                const std::vector<Total>& after, Millis Total::* time) {
  std::map<std::string_view, std::size_t> places;
  const auto add = [&](const std::vector<Total>& totals, std::optional<Millis> Change::* side) {
    for (const Total& total : totals) {
      const auto [entry, isNew] = places.try_emplace(total.name, changes.size());
      if (isNew) changes.push_back({total.name, {}, {}});
      auto& sum = changes[entry->second].*side;
      sum = sum.value_or(Millis{}) + total.*time;
    }
  };
  add(before, &Change::before);
  add(after, &Change::after);
}

std::string verdictOnChange(const Report& before, const Report& after) {
  if (!before.whyEmpty.empty() || !after.whyEmpty.empty() ||
      std::min(before.wall, after.wall) <= Millis{}) {
    return fmt::format("The {} trace has no calls, so there is nothing to compare.",
                       before.whyEmpty.empty() ? "later" : "earlier");
  }
  const double ratio = after.wall / before.wall;
  const Part most = std::ranges::max(allOf<Part>(), {}, [&](Part part) {
    return std::chrono::abs(after.split.at(part) - before.split.at(part));
  });
  const bool close = std::max(ratio, 1 / ratio) < 1 + defaultMargin;
  return fmt::format(
      "The program took {} against {} before, which is {}. {} changed most, from {} to {}. This "
      "is one run of each, so it has no interval.",
      formatTime(after.wall), formatTime(before.wall), close ? "about the same" : timesAs(ratio),
      describe(most), formatTime(before.split.at(most)), formatTime(after.split.at(most)));
}

}  // namespace

Changes changesOf(const Report& before, const Report& after) {
  Changes changes{verdictOnChange(before, after), {{"Whole program", before.wall, after.wall}}};
  for (const Part part : allOf<Part>()) {
    changes.times.push_back(
        {std::string(describe(part)), before.split.at(part), after.split.at(part)});
  }
  addChanges(changes.times, before.kernels, after.kernels, &KernelTotal::device);
  addChanges(changes.times, before.transfers, after.transfers, &TransferTotal::time);
  return changes;
}

}  // namespace clferry::trace
