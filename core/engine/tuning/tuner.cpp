#include "core/engine/tuning/tuner.hpp"

#include "core/engine/log.hpp"
#include "core/engine/step.hpp"
#include "core/engine/verifying/pattern.hpp"
#include "core/model/errors.hpp"
#include "core/model/results/statistics.hpp"
#include "core/system/pauses.hpp"

namespace clferry {
namespace {

using namespace std::chrono_literals;
using TuningClock = AwakeClock;

/// By the event clock where it works, since a launch's latency is the same for every variant.
Nanos timeOnce(Kernel& kernel, const DeviceFrame& in, const DeviceFrame& out) {
  const auto run = [&](Step& step) {
    step.await(kernel.run(in, out));
    step.deliver({out});
  };
  const Sample sample = Step::time(run, {}).sample;
  return sample.device > Nanos{} ? sample.device : sample.wall;
}

}  // namespace

Tuner::Field Tuner::build(Device& device, std::span<const KernelVariant> variants, Shape shape) {
  const auto began = TuningClock::now();
  Field field;
  for (std::size_t i = 0; i < variants.size(); ++i) {
    if (!field.candidates.empty() && TuningClock::now() - began > buildBudget_) {
      field.incomplete = true;
      break;
    }
    progress_(i + 1, variants.size());
    try {
      field.candidates.push_back({Kernel(device, variants.subspan(i, 1), shape)});
    } catch (const std::exception& error) {
      field.incomplete |= dynamic_cast<const Unsupported*>(&error) == nullptr;
      if (field.candidates.empty() && i + 1 == variants.size()) throw;
      engineLog().debug("dropped {}: {}", describe(variants[i]), describe(error));
    }
  }
  return field;
}

// The variants take turns, as cases do, so that a drift of the machine favours none of them.
void Tuner::race(std::span<Candidate> field, const DeviceFrame& in, const DeviceFrame& out) {
  const auto began = TuningClock::now();
  for (int turn = 0; turn < 2 || (turn < 9 && TuningClock::now() - began < 1s); ++turn) {
    for (Candidate& candidate : field) {
      timeOnce(candidate.kernel, in, out);  // The caches hold what the last variant left.
      Nanos spent{};
      for (int runs = 0; runs < 10 && spent < 3ms; ++runs) {
        spent += candidate.times.emplace_back(timeOnce(candidate.kernel, in, out));
      }
    }
    progress_(field.size(), field.size());
  }
  std::ranges::sort(field, {}, [](const Candidate& each) { return median(each.times); });
}

std::optional<Kernel> Tuner::best(Device& device, std::span<const KernelVariant> variants,
                                  const Expectation& expected) {
  const Shape shape = expected.settings.shape;
  const std::string key = tuningKey(device.info(), variants, shape);
  const auto known = std::ranges::find(variants, cache_.winner(key),
                                       [](const KernelVariant& each) { return describe(each); });
  if (known != variants.end()) return Kernel(device, {known, 1}, shape);

  auto [field, incomplete] = build(device, variants, shape);
  const Frame pattern = makePattern(shape, *threads_);
  const DeviceFrame in(device, Memory::buffer, shape);
  const DeviceFrame out(device, Memory::buffer, resultShape(expected.work, expected.settings));
  in.write(rowsOf(pattern)).wait();
  race(field, in, out);

  Verifier verifier(*threads_);
  for (Candidate& candidate : field) {
    const std::string name = describe(candidate.kernel.variant());
    verifier.poison({out});
    candidate.kernel.run(in, out).wait();
    const Check check = verifier.check(verifier.fetch({out}, out.shape()), pattern, expected);
    if (check.mismatch) {
      engineLog().warn("dropped {}, in which {}", name, check.mismatch->text);
      incomplete = true;
      continue;
    }
    for (const Candidate& each : field) {
      engineLog().debug("{}: {}", describe(each.kernel.variant()), formatTime(median(each.times)));
    }
    cache_.keep(key, name, incomplete ? TuningCache::Stay::thisRun : TuningCache::Stay::onDisk);
    return candidate.kernel;
  }
  return std::nullopt;
}

}  // namespace clferry
