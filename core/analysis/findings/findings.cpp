#include "core/analysis/findings/findings.hpp"

#include <fmt/format.h>

#include "core/base/wording.hpp"

namespace clferry {
namespace {

struct Entry {
  const Result* result;

  [[nodiscard]] const Estimate& estimate() const { return result->wall.value().timing.estimate; }
  [[nodiscard]] std::string name() const { return inQuotes(result->label); }
  [[nodiscard]] std::string time() const {
    return formatTime(estimate().median) + (result->zeroCopy ? ", zero copy" : "");
  }
};

std::string timesAsFast(const Entry& fast, const Entry& slow) {
  return timesAs(compare(fast.estimate(), slow.estimate()).ratio) + " as " + slow.name();
}

std::string alone(const Entry& entry) {
  auto text = fmt::format("{} takes {}", entry.name(), entry.time());
  if (const auto& limit = entry.result->wall.value().limit;
      limit && limit->caseIndex != entry.result->caseIndex) {
    text += fmt::format(", {} of the best copy's rate", formatPercent(limit->share));
  }
  return text;
}

/// What the one comparison says of the front of a field, which is sorted by time.
std::string leaders(std::span<const Entry> field) {
  const Entry& first = field.front();
  if (field.size() == 1) return alone(first);
  const auto verdict = [&](const Entry& other) {
    return compare(other.estimate(), first.estimate()).verdict;
  };
  const auto rest = field.subspan(1);
  const auto beaten = std::ranges::find(rest, Verdict::slower, verdict);
  const std::span close(rest.begin(), beaten);
  if (close.empty()) {
    return fmt::format("{} is fastest ({}), {}", first.name(), first.time(),
                       timesAsFast(first, *beaten));
  }
  const bool same = std::ranges::count(close, Verdict::same, verdict) == std::ssize(close);
  const auto others = close.size() == 1 ? close[0].name() : fmt::format("{} others", close.size());
  return fmt::format(
      "{} ({}) and {} are {}{}", first.name(), first.time(), others,
      same ? "equally fast" : "too close to tell apart",
      beaten == rest.end() ? "" : "; " + first.name() + " is " + timesAsFast(first, *beaten));
}

/// `field` holds a group's ranked cases, of which there is at least one.
std::string verdictOn(std::span<const Entry> field, std::span<const Result* const> rivals) {
  if (rivals.front() != field.front().result) {
    std::vector<Entry> fromHost;
    for (const Result* each : rivals) fromHost.push_back({each});
    return fmt::format("{} ({}) starts with the frame already on the device; from the host, {}.",
                       field.front().name(), field.front().time(), leaders(fromHost));
  }
  // A stream without a kernel is no way to run one.
  if (const BenchmarkInfo& front = field.front().result->spec.benchmark;
      front.path == Path::stream && front.reference && field.size() > 1) {
    return fmt::format("{} ({}) is the limit; with a kernel, {}.", field.front().name(),
                       field.front().time(), leaders(field.subspan(1)));
  }
  return leaders(field) + ".";
}

}  // namespace

std::vector<const Result*> rivalsIn(const Group& group, const Results& results) {
  std::vector<const Result*> ranked;
  std::vector<const Result*> uploads;
  for (const std::size_t index : group.cases) {
    const Result& result = results.cases[index];
    if (!result.rank || !result.wall) continue;
    ranked.push_back(&result);
    if (result.spec.benchmark.path == Path::toDevice) uploads.push_back(&result);
  }
  return uploads.empty() ? ranked : uploads;
}

std::string findingFor(const Group& group, const Results& results) {
  std::vector<Entry> field;
  std::size_t unranked = 0;
  for (const std::size_t index : group.cases) {
    const Result& result = results.cases[index];
    if (result.rank && result.wall) field.push_back({&result});
    if (result.awaitsRank() && (result.wall || result.outcome)) ++unranked;
  }
  if (field.empty()) {
    const Result& first = results.cases[group.cases.front()];
    if (!first.wall) return {};
    if (group.role == Role::reference)
      return "Reference copies are not ranked: they show what the device can do.";
    return "There are too few rounds to rank.";
  }

  std::string verdict = verdictOn(field, rivalsIn(group, results));
  if (unranked == 0) return verdict;
  return fmt::format("{} That leaves out {} that could not be ranked in so few rounds.", verdict,
                     countOf(unranked, "route"));
}

std::string findingAbout(std::size_t caseIndex, const Results& results) {
  std::string first;
  for (const Group& group : results.groups) {
    auto finding = findingFor(group, results);
    if (!finding.empty() && std::ranges::count(group.cases, caseIndex) > 0) return finding;
    if (first.empty()) first = std::move(finding);
  }
  return first;
}

}  // namespace clferry
