#include <algorithm>
#include <cmath>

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

/// Kernels that did the same work in both runs show what the machine has done meanwhile.
std::optional<std::string> changeOfMachine(const Report& before, const Report& after) {
  constexpr double clearChange = 1.25;
  constexpr Millis shortest(10);
  Millis then{};
  Millis now{};
  std::string longest;
  for (const KernelTotal& kernel : before.kernels) {
    const auto same = std::ranges::find(after.kernels, kernel.name, &KernelTotal::name);
    if (same == after.kernels.end() || same->count != kernel.count || same->work != kernel.work)
      continue;
    if (longest.empty()) longest = kernel.name;
    then += kernel.device;
    now += same->device;
  }
  if (std::max(then, now) < shortest || std::max(then, now) < std::min(then, now) * clearChange)
    return std::nullopt;
  // A far larger change stands, whatever the machine did.
  if (std::abs(std::log(after.wall / before.wall)) > 2 * std::abs(std::log(now / then)))
    return std::nullopt;
  return fmt::format(
      "But kernels with the same source and launches, such as {}, took {} against {}. So the "
      "machine has changed, or else their data has, and the two runs cannot be compared. Trace "
      "both again, one after the other.",
      inQuotes(longest), formatTime(now), formatTime(then));
}

/// Of the whole program, or of one iteration.
struct TimeInParts {
  Millis whole;
  std::map<Part, Millis> split;
};

std::string changeOfTime(std::string_view subject, const TimeInParts& before,
                         const TimeInParts& after) {
  const double ratio = after.whole / before.whole;
  const Part most = std::ranges::max(allOf<Part>(), {}, [&](Part part) {
    return std::chrono::abs(after.split.at(part) - before.split.at(part));
  });
  const bool close = std::max(ratio, 1 / ratio) < 1 + defaultMargin;
  const std::string from = formatTime(before.split.at(most));
  const std::string to = formatTime(after.split.at(most));
  return fmt::format(
      "{} took {} against {} before, which is {}.{} This is one run of each, so it has no "
      "interval.",
      subject, formatTime(after.whole), formatTime(before.whole),
      close ? "about the same" : timesAs(ratio),
      from == to ? "" : fmt::format(" {} changed most, from {} to {}.", describe(most), from, to));
}

std::string verdictOnChange(const Report& before, const Report& after) {
  if (!before.whyEmpty.empty() || !after.whyEmpty.empty() ||
      std::min(before.wall, after.wall) <= Millis{}) {
    return fmt::format("The {} trace has no calls, so there is nothing to compare.",
                       before.whyEmpty.empty() ? "later" : "earlier");
  }
  if (const auto machine = changeOfMachine(before, after)) {
    return fmt::format("The program took {} against {} before. {}", formatTime(after.wall),
                       formatTime(before.wall), *machine);
  }
  if (!before.loop || !after.loop)
    return changeOfTime("The program", {before.wall, before.split}, {after.wall, after.split});
  return changeOfTime(fmt::format("Each {}", after.loop->noun()),
                      {before.loop->iteration, before.loop->split},
                      {after.loop->iteration, after.loop->split}) +
         fmt::format(" The program took {} against {}.", formatTime(after.wall),
                     formatTime(before.wall));
}

}  // namespace

Changes changesOf(const Report& before, const Report& after) {
  Changes changes{verdictOnChange(before, after), {{"Whole program", before.wall, after.wall}}};
  for (const Part part : allOf<Part>()) {
    if (!isWorthNaming(part, before) && !isWorthNaming(part, after)) continue;
    changes.times.push_back(
        {std::string(describe(part)), before.split.at(part), after.split.at(part)});
  }
  addChanges(changes.times, before.kernels, after.kernels, &KernelTotal::device);
  addChanges(changes.times, before.transfers, after.transfers, &TransferTotal::time);
  return changes;
}

}  // namespace clferry::trace
