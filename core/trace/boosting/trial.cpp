#include "core/trace/boosting/trial.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/layer/thresholds.hpp"

namespace clferry::trace {
namespace {

std::string withMargin(const Estimate& estimate) {
  const auto margin = estimate.margin();
  return formatTime(estimate.median) + (margin ? " (" + formatMargin(*margin) + ")" : "");
}

std::string conclusionOf(const Trial& trial) {
  if (!trial.endedAlike)
    return "The runs ended with different exit statuses, so their times prove nothing.";
  if (sumOf(trial.work).calls == 0) return "So any difference is chance.";
  const Comparison fixed = trial.comparison();
  const std::string range = fixed.interval ? " (" + formatFactors(*fixed.interval) + ")" : "";
  switch (fixed.verdict) {
    case Verdict::faster:
    case Verdict::slower: return fmt::format("That is {}{}.", timesAs(fixed.ratio), range);
    case Verdict::same: return fmt::format("That makes no difference that matters{}.", range);
    case Verdict::inconclusive: break;
  }
  return fmt::format("The runs vary too much to say which is faster{}.", range);
}

/// Both fixes keep their things for one context, so a new one starts the count again.
bool repeatsInAContext(const Trace& trace, std::size_t times, auto keyOf) {
  std::map<std::uint32_t, std::map<std::uint64_t, std::size_t>> countsOfProcesses;
  return std::ranges::any_of(trace.calls, [&](const Call& call) {
    auto& counts = countsOfProcesses.try_emplace(call.process).first->second;
    if (call.action == Action::setUp && trace.isCallOf(call, "clCreateContext")) counts.clear();
    const std::uint64_t key = keyOf(call);
    return key != 0 && ++counts.try_emplace(key).first->second >= times;
  });
}

Bytes pooledBytesOf(const Call& call, const Trace& trace) {
  const bool onCpu = trace.devices.at(call.device).type == DeviceType::cpu;
  const bool pooled = call.action == Action::allocate && (call.flags & flag::useHostPtr) == 0 &&
                      (!onCpu || call.bytes >= smallestPooledOnCpu);
  return pooled ? call.bytes : 0;
}

}  // namespace

bool couldGain(Fix fix, const Trace& trace) {
  switch (fix) {
    case Fix::staged:
      return std::any_of(trace.devices.begin() + 1, trace.devices.end(),
                         [](const Device& device) { return !device.sharesHostMemory; });
    case Fix::pool:
      return std::ranges::count_if(trace.calls, &Call::letsGo) > 6 &&
             repeatsInAContext(trace, 2,
                               [&](const Call& call) { return pooledBytesOf(call, trace); });
    case Fix::builds:
      return repeatsInAContext(trace, 3,
                               [](const Call& call) { return call.skippable ? call.hash : 0; });
    case Fix::tuned: break;
  }
  return true;
}

std::vector<FixSet> waysToTry(const FixSet& fixes) {
  if (fixes.empty()) return {};
  std::vector<FixSet> ways{{}};
  for (const Fix fix : fixes) ways.push_back({fix});
  if (fixes.size() > 1) ways.push_back(fixes);
  return ways;
}

std::size_t wayOfTurn(std::size_t turn, std::size_t ways) {
  return turn / ways % 2 == 0 ? turn % ways : ways - 1 - turn % ways;
}

std::string Trial::text() const {
  return fmt::format(
      "In {} taken in turns, the program took {} without and {} with “{}”. Each time "
      "clferry {}. {}",
      countOf(runs, "run"), withMargin(without), withMargin(with), nameOf(fixes),
      describeWork(fixes, work), conclusionOf(*this));
}

std::vector<Trial> trialsOf(std::span<const Turn> turns, const FixSet& base) {
  const auto timesWith = [&](const FixSet& fixes) {
    std::vector<Millis> times;
    for (const Turn& turn : turns) {
      if (turn.fixes == fixes) times.emplace_back(std::max(turn.wall, Nanos(1)));
    }
    return times;
  };
  const std::vector<Millis> without = timesWith(base);
  std::vector<Trial> trials;
  std::set<FixSet> seen{base};
  for (const Turn& turn : turns) {
    if (without.empty() || !seen.insert(turn.fixes).second) continue;
    const std::vector<Millis> with = timesWith(turn.fixes);
    Trial& trial = trials.emplace_back(FixSet(), trimmedMeanOf(without), trimmedMeanOf(with),
                                       without.size() + with.size());
    for (const Fix fix : turn.fixes) {
      if (base.contains(fix)) continue;
      trial.fixes.insert(fix);
      trial.work[std::string(name(fix))] = workOf(turn.work, fix);
    }
    trial.endedAlike = std::ranges::all_of(turns, [&](const Turn& other) {
      return (other.fixes != base && other.fixes != turn.fixes) || other.status == turn.status;
    });
  }
  return trials;
}

}  // namespace clferry::trace
