#include "core/engine/tuning/tuner.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/statistics.hpp"
#include "core/engine/log.hpp"
#include "core/system/pauses.hpp"

namespace clferry {
namespace {

using namespace std::chrono_literals;
using TuningClock = AwakeClock;

/// All that a variant's build depends on.
std::string buildName(const KernelVariant& variant, PixelType pixel) {
  return fmt::format("{} for {} ({}; build {:.6})", variant.source->name, name(pixel),
                     describe(variant), checksum(std::as_bytes(std::span(variant.options))));
}

std::string trialName(const KernelVariant& variant, Shape shape) {
  return fmt::format("{} at {}", buildName(variant, shape.pixel), describe(shape.size));
}

}  // namespace

std::vector<KernelVariant> Tuner::worthTrying(std::span<const KernelVariant> variants,
                                              Shape shape) const {
  // Each loss may cost a whole timeout, and the variants share their source.
  constexpr int mostLosses = 2;
  int losses = 0;
  std::vector<KernelVariant> worth;
  for (const KernelVariant& variant : variants) {
    if (std::ranges::count(guard_.lost, buildName(variant, shape.pixel)) > 0) {
      if (++losses == mostLosses) break;
    } else if (!failed_.contains(trialName(variant, shape))) {
      worth.push_back(variant);
    }
  }
  return worth;
}

bool Tuner::isRight(Search& search, Kernel& kernel) {
  const std::string trial = trialName(kernel.variant(), search.shape);
  if (proven_.contains(trial)) return true;
  const auto fault = search.trial.faultOf(kernel);
  if (fault) engineLog().warn("dropped {}, in which {}", trial, *fault);
  (fault ? failed_ : proven_).insert(trial);
  return !fault;
}

// A check can take longer than a build, so only one variant is checked before the race.
void Tuner::enter(Search& search, const KernelVariant& variant) {
  guard_.trying(buildName(variant, search.shape.pixel));
  try {
    Kernel kernel(*search.device, {&variant, 1}, search.shape);
    search.trial.time(kernel);
    guard_.trying({});
    if (search.candidates.empty() && !isRight(search, kernel)) return;
    search.candidates.push_back({kernel});
    ++search.settled;
  } catch (const Unsupported&) {
    guard_.trying({});
    ++search.settled;
  } catch (const std::exception& error) {
    guard_.trying({});
    const std::string trial = trialName(variant, search.shape);
    engineLog().warn("dropped {}: {}", trial, describe(error));
    failed_.insert(trial);
  }
}

void Tuner::build(Search& search, std::span<const KernelVariant> variants) {
  const auto began = TuningClock::now();
  for (std::size_t i = 0; i < variants.size(); ++i) {
    if (!search.candidates.empty() && TuningClock::now() - began > buildBudget_) return;
    progress_(i + 1, variants.size());
    enter(search, variants[i]);
  }
}

// The variants take turns, as cases do, so that a drift of the machine favours none of them.
void Tuner::race(Search& search) {
  auto& field = search.candidates;
  if (field.size() == 1) return;
  const auto began = TuningClock::now();
  for (int turn = 0; turn < 2 || (turn < 9 && TuningClock::now() - began < 1s); ++turn) {
    for (Candidate& candidate : field) {
      search.trial.time(candidate.kernel);  // The caches hold what the last variant left.
      Nanos spent{};
      for (int runs = 0; runs < 10 && spent < 3ms; ++runs) {
        spent += candidate.times.emplace_back(search.trial.time(candidate.kernel));
      }
    }
    progress_(field.size(), field.size());
  }
  std::ranges::sort(field, {}, [](const Candidate& each) { return median(each.times); });
  for (const Candidate& each : field) {
    engineLog().debug("{}: {}", describe(each.kernel.variant()), formatTime(median(each.times)));
  }
}

std::optional<Kernel> Tuner::choose(Search& search, std::span<const KernelVariant> variants,
                                    const std::string& key) {
  const auto worth = worthTrying(variants, search.shape);
  const auto known = std::ranges::find(worth, cache_.winner(key),
                                       [](const KernelVariant& each) { return describe(each); });
  if (known != worth.end()) {
    // It won on another frame of this class, or in another run, so it is checked on this one.
    enter(search, *known);
    if (!search.candidates.empty()) return search.candidates.front().kernel;
    search.settled = 0;
  }
  build(search, worthTrying(variants, search.shape));
  if (search.candidates.empty()) {
    if (search.settled < variants.size()) return std::nullopt;
    throw Unsupported("no variant of the kernel fits the device");
  }
  race(search);
  // There is one, since the first to enter the field was proven.
  const auto winner = std::ranges::find_if(
      search.candidates, [&](Candidate& each) { return isRight(search, each.kernel); });
  const bool complete = search.settled == variants.size() && winner == search.candidates.begin();
  cache_.keep(key, describe(winner->kernel.variant()),
              complete ? TuningCache::Stay::onDisk : TuningCache::Stay::thisRun);
  return winner->kernel;
}

std::optional<Kernel> Tuner::best(Device& device, std::span<const KernelVariant> variants,
                                  const Expectation& expected) {
  const Shape shape = expected.settings.shape;
  const std::string key = tuningKey(device.info(), variants, shape);
  const std::string frame = key + describe(shape);
  if (const auto found = chosen_.find(frame); found != chosen_.end()) {
    if (!found->second) return std::nullopt;
    return Kernel(device, {&*found->second, 1}, shape);
  }
  Search search{&device, shape, Trial(device, expected, *threads_)};
  auto kernel = choose(search, variants, key);
  chosen_[frame] = kernel ? std::optional(kernel->variant()) : std::nullopt;
  return kernel;
}

}  // namespace clferry
