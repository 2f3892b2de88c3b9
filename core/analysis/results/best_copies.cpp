#include "core/analysis/results/best_copies.hpp"

#include <tuple>

namespace clferry {
namespace {

using Clock = std::optional<Reading> Result::*;

/// Cases that have something in common, so that none has to be held against all the others.
using Peers = std::vector<Result*>;

std::vector<Peers> peersBy(std::span<Result> cases, auto keyOf) {
  std::map<decltype(keyOf(cases.front())), std::size_t> places;
  std::vector<Peers> all;
  for (Result& result : cases) {
    const auto [place, added] = places.try_emplace(keyOf(result), all.size());
    if (added) all.emplace_back();
    all[place->second].push_back(&result);
  }
  return all;
}

auto pathAndShapeOf(const Result& result) {
  const Shape moved = movedPart(result.spec.settings);
  return std::tuple(result.spec.benchmark.path, moved.size.width, moved.size.height,
                    moved.size.depth, moved.pixel);
}

/// A route that may move nothing is no measure of the path, and a step that skips the first use is
/// none for a step that has one. Nor is a frame in a cache one for frames that are not.
bool setsLimitFor(const Result& copy, const Result& result) {
  return copy.spec.benchmark.work == "copy" && !copy.spec.benchmark.mayShareMemory &&
         copy.spec.settings[setting::frames] == result.spec.settings[setting::frames] &&
         (copy.phases.contains(Phase::firstUse) || !result.phases.contains(Phase::firstUse));
}

void setLimit(Result& result, const Peers& onPath, Clock clock) {
  auto& own = result.*clock;
  if (!own) return;
  for (const Result* copy : onPath) {
    const auto& other = copy->*clock;
    if (!other || (own->limit && own->limit->rate.gbPerSecond >= other->rate->gbPerSecond))
      continue;
    if (!setsLimitFor(*copy, result)) continue;
    own->limit = {copy->caseIndex, *other->rate, own->rate->gbPerSecond / other->rate->gbPerSecond};
  }
}

/// The handover of the best copy that really moves such a frame.
std::optional<Millis> realHandover(const Result& result, const Peers& onPath) {
  std::optional<Millis> best;
  for (const Result* copy : onPath) {
    if (copy->handover && (!best || copy->handover < best) && setsLimitFor(*copy, result)) {
      best = copy->handover;
    }
  }
  return best;
}

/// A route has moved nothing if, from its smallest size in the run to its largest, its handover
/// grows by under half as much as the best real copy's. A single size is compared with nothing.
/// `realHandovers` has an entry for each case of the run.
bool movedNothing(const Result& result, const Peers& sizes,
                  std::span<const std::optional<Millis>> realHandovers) {
  if (!result.spec.benchmark.mayShareMemory) return false;
  // A launch's latency can hide that a small frame did not move, but not from the event clock.
  if (result.device && result.device->limit && result.device->limit->share > 3) return true;
  if (!result.handover) return false;
  const Result* smallest = &result;
  const Result* largest = &result;
  for (const Result* other : sizes) {
    if (!other->handover || !realHandovers[other->caseIndex]) continue;
    if (other->bytes < smallest->bytes) smallest = other;
    if (other->bytes > largest->bytes) largest = other;
  }
  auto real = realHandovers[largest->caseIndex];
  Millis own = *largest->handover;
  // Between sizes that are close, noise would outweigh the growth.
  if (const auto base = realHandovers[smallest->caseIndex]; real && base && *base < *real / 2) {
    *real -= *base;
    own -= *smallest->handover;
  }
  return real && own < *real / 2;
}

}  // namespace

void holdAgainstCopies(std::span<Result> cases) {
  std::vector<std::optional<Millis>> realHandovers(cases.size());
  for (const Peers& onPath : peersBy(cases, pathAndShapeOf)) {
    for (Result* result : onPath) {
      setLimit(*result, onPath, &Result::wall);
      setLimit(*result, onPath, &Result::device);
      realHandovers[result->caseIndex] = realHandover(*result, onPath);
    }
  }
  for (const Peers& sizes : peersBy(cases, [](const Result& result) { return result.route; })) {
    for (Result* result : sizes) {
      result->zeroCopy = movedNothing(*result, sizes, realHandovers);
      for (auto* reading : {&result->wall, &result->device}) {
        if (result->zeroCopy && *reading) *reading = Reading{(*reading)->timing};
      }
    }
  }
}

}  // namespace clferry
