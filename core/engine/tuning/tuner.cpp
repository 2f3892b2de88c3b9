#include "core/engine/tuning/tuner.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/system/pauses.hpp"
#include "core/engine/log.hpp"
#include "core/engine/tuning/search.hpp"

namespace clferry {
namespace {

using namespace std::chrono_literals;
using TuningClock = AwakeClock;

/// All that a variant's build depends on.
std::string buildName(const KernelVariant& variant, PixelType pixel) {
  return fmt::format("{} for {} ({}; build {:.6})", variant.source->name, name(pixel),
                     describe(variant), checksum(std::as_bytes(std::span(variant.options))));
}

std::string nameOnFrame(const KernelVariant& variant, Shape shape) {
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
    } else if (!failed_.contains(nameOnFrame(variant, shape))) {
      worth.push_back(variant);
    }
  }
  return worth;
}

bool Tuner::isRight(Attempt& attempt, Kernel& kernel) {
  const std::string tried = nameOnFrame(kernel.variant(), attempt.shape);
  if (proven_.contains(tried)) return true;
  const auto fault = attempt.buffers.faultOf(kernel);
  if (fault) engineLog().warn("dropped {}, in which {}", tried, *fault);
  (fault ? failed_ : proven_).insert(tried);
  return !fault;
}

// A check can take longer than a build, so only one variant is checked before they are timed.
void Tuner::enter(Attempt& attempt, const KernelVariant& variant) {
  guard_.trying(buildName(variant, attempt.shape.pixel));
  try {
    Kernel kernel(*attempt.device, {&variant, 1}, attempt.shape);
    attempt.buffers.time(kernel);
    guard_.trying({});
    if (attempt.candidates.empty() && !isRight(attempt, kernel)) return;
    attempt.candidates.push_back(kernel);
    ++attempt.settled;
  } catch (const Unsupported&) {
    guard_.trying({});
    ++attempt.settled;
  } catch (const std::exception& error) {
    guard_.trying({});
    const std::string tried = nameOnFrame(variant, attempt.shape);
    engineLog().warn("dropped {}: {}", tried, describe(error));
    failed_.insert(tried);
  }
}

void Tuner::build(Attempt& attempt, std::span<const KernelVariant> variants) {
  const auto began = TuningClock::now();
  for (std::size_t i = 0; i < variants.size(); ++i) {
    if (!attempt.candidates.empty() && TuningClock::now() - began > buildBudget_) return;
    progress_(i + 1, variants.size());
    enter(attempt, variants[i]);
  }
}

std::optional<Kernel> Tuner::choose(Attempt& attempt, std::span<const KernelVariant> variants,
                                    const std::string& key) {
  const auto worth = worthTrying(variants, attempt.shape);
  const auto known = std::ranges::find(worth, cache_.winner(key),
                                       [](const KernelVariant& each) { return describe(each); });
  if (known != worth.end()) {
    // It won on another frame of this class, or in another run, so it is checked on this one.
    enter(attempt, *known);
    if (!attempt.candidates.empty()) return attempt.candidates.front();
    attempt.settled = 0;
  }
  build(attempt, worthTrying(variants, attempt.shape));
  if (attempt.candidates.empty()) {
    if (attempt.settled < variants.size()) return std::nullopt;
    throw Unsupported("no variant of the kernel fits the device");
  }
  std::vector<Kernel>& built = attempt.candidates;
  const std::vector order =
      fastestFirst({built.size(), [&](std::size_t i) { return attempt.buffers.time(built[i]); }, 1s,
                    [&] { progress_(built.size(), built.size()); }});
  // There is one, since the first candidate was proven.
  const std::size_t winner =
      *std::ranges::find_if(order, [&](std::size_t i) { return isRight(attempt, built[i]); });
  const bool complete = attempt.settled == variants.size() && winner == order.front();
  cache_.keep(key, describe(built[winner].variant()),
              complete ? TuningCache::Stay::onDisk : TuningCache::Stay::thisRun);
  return built[winner];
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
  Attempt attempt{&device, shape, TestBuffers(device, expected, *threads_)};
  auto kernel = choose(attempt, variants, key);
  chosen_[frame] = kernel ? std::optional(kernel->variant()) : std::nullopt;
  return kernel;
}

}  // namespace clferry
