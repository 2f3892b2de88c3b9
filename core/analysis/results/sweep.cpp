#include "core/analysis/results/sweep.hpp"

#include <fmt/format.h>

#include "core/analysis/results/ranking.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

bool sameSweep(const Case& a, const Case& b) {
  return a.role == Role::chosen && b.role == Role::chosen &&
         a.settings.sizeless() == b.settings.sizeless() &&
         a.benchmark.jobTitle() == b.benchmark.jobTitle();
}

bool isSwept(const Case& spec, const Results& results) {
  return std::ranges::any_of(results.cases, [&](const Result& other) {
    return other.spec.settings.shape.size != spec.settings.shape.size &&
           sameSweep(other.spec, spec);
  });
}

std::optional<Fit> fitOf(const SweptRoute& route, const Results& results) {
  std::vector<Measured> points;
  for (const std::size_t index : route.cases) {
    const Result& result = results.cases[index];
    if (result.zeroCopy) return std::nullopt;
    points.push_back({result.bytes, result.wall->timing.estimate.median});
  }
  return fitLatencyAndPeak(points);
}

/// Going down in size, a route keeps the lead until it fails, or the one comparison says that it
/// has lost it.
std::string leadersOf(std::span<const Group* const> sizes, const Results& results) {
  const auto losesIn = [&](const Group& group, const Result& route) {
    return std::ranges::any_of(group.cases, [&](std::size_t index) {
      const Result& result = results.cases[index];
      return sameRoute(result, route) && (result.rank ? result.rank->place > 1 : result.failed());
    });
  };
  const auto sizeOf = [&](const Group& group) {
    return describe(results.cases[group.cases[0]].spec.settings.shape.size);
  };
  // From the largest size down, where differences are clearest.
  const Result* best = &results.cases[sizes.back()->cases[0]];
  std::string changes;
  for (std::size_t i = sizes.size() - 1; i-- > 0;) {
    if (!losesIn(*sizes[i], *best)) continue;
    changes.insert(0, fmt::format("; {} takes over between {} and {}", inQuotes(best->label),
                                  sizeOf(*sizes[i]), sizeOf(*sizes[i + 1])));
    best = &results.cases[sizes[i]->cases[0]];
  }
  if (changes.empty())
    return fmt::format("No route is clearly faster than {} at any size.", inQuotes(best->label));
  return fmt::format("{} leads on small frames{}.", inQuotes(best->label), changes);
}

Sweep sweepLike(const Case& example, const Results& results) {
  Sweep sweep{fmt::format("{}, {}", jobOf(example), name(example.settings.shape.pixel)), {}, {}};
  for (const Result& result : results.cases) {
    if (!sameSweep(result.spec, example)) continue;
    auto route = std::ranges::find_if(sweep.routes, [&](const SweptRoute& each) {
      return sameRoute(results.cases[each.firstCase], result);
    });
    if (route == sweep.routes.end()) route = sweep.routes.insert(route, {result.caseIndex, {}, {}});
    if (result.wall) route->cases.push_back(result.caseIndex);
  }
  const auto bytesOf = [&](std::size_t index) {
    return results.cases[index].spec.settings.shape.bytes();
  };
  for (SweptRoute& route : sweep.routes) {
    std::ranges::sort(route.cases, {}, bytesOf);
    route.fit = fitOf(route, results);
  }
  std::vector<const Group*> sizes;
  for (const Group& group : results.groups) {
    const Result& first = results.cases[group.cases[0]];
    // A lesson may have a size for one route alone, which leads nothing there.
    if (group.cases.size() < 2 || !sameSweep(first.spec, example)) continue;
    const auto awaitsRank = [&](std::size_t index) { return results.cases[index].awaitsRank(); };
    if (std::ranges::any_of(group.cases, awaitsRank)) return sweep;
    if (first.rank) sizes.push_back(&group);
  }
  std::ranges::sort(sizes, {}, [&](const Group* group) { return bytesOf(group->cases[0]); });
  if (sizes.size() > 1) sweep.finding = leadersOf(sizes, results);
  return sweep;
}

}  // namespace

std::optional<Fit> fitLatencyAndPeak(std::span<const Measured> points) {
  double meanBytes = 0;
  for (const Measured& point : points) meanBytes += static_cast<double>(point.bytes);
  meanBytes /= static_cast<double>(points.size());
  double covariance = 0;
  double variance = 0;
  for (const auto [bytes, time] : points) {
    const double distance = static_cast<double>(bytes) - meanBytes;
    covariance += distance * time.count();
    variance += distance * distance;
  }
  if (variance == 0) return std::nullopt;
  const double slope = covariance / variance;

  double rests = 0;
  double weights = 0;
  for (const auto [bytes, time] : points) {
    const double weight = 1 / (time.count() * time.count());
    rests += weight * (time.count() - slope * static_cast<double>(bytes));
    weights += weight;
  }
  const double latency = std::max(0.0, rests / weights);

  // A peak can only be told from a latency once size has come to matter.
  const Measured largest = std::ranges::max(points, {}, &Measured::bytes);
  if (slope * static_cast<double>(largest.bytes) < latency / 2) return std::nullopt;
  return Fit{Millis(latency), rateOf(1, Millis(slope))};
}

bool hasSweep(const Results& results) {
  // Every job of a plan has every size, so the first tells.
  const auto first = std::ranges::find(results.cases, Role::chosen,
                                       [](const Result& result) { return result.spec.role; });
  return first != results.cases.end() && isSwept(first->spec, results);
}

std::optional<Sweep> sweepAround(std::size_t caseIndex, const Results& results) {
  const Case& spec = results.cases.at(caseIndex).spec;
  return isSwept(spec, results) ? std::optional(sweepLike(spec, results)) : std::nullopt;
}

std::vector<Sweep> sweepsOf(const Results& results) {
  std::vector<const Case*> examples;
  std::vector<Sweep> sweeps;
  for (const Result& result : results.cases) {
    const Case& spec = result.spec;
    const auto like = [&](const Case* other) { return sameSweep(*other, spec); };
    if (spec.role != Role::chosen || std::ranges::any_of(examples, like)) continue;
    examples.push_back(&spec);
    if (isSwept(spec, results)) sweeps.push_back(sweepLike(spec, results));
  }
  return sweeps;
}

std::string describe(const SweptRoute& route, const Results& results) {
  if (!route.cases.empty() && results.cases[route.cases.back()].zeroCopy) return "zero copy";
  if (!route.fit) return {};
  return fmt::format("peak {}, latency {}", formatRate(route.fit->peak),
                     formatTime(route.fit->latency));
}

}  // namespace clferry
