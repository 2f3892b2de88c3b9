#include "core/engine/round.hpp"

#include <fmt/core.h>

#include "core/engine/pattern.hpp"
#include "core/model/statistics.hpp"

namespace clferry {
namespace {

using namespace std::chrono_literals;

constexpr auto sendInterval = 100ms;

}  // namespace

RoundSummary Round::measure(Nanos setUpTime) {
  const auto began = Clock::now() - setUpTime;
  if (order_.first) coldSampleAndPattern();
  parts_.route.load(parts_.frame);

  warmUp();

  const auto sampling = Clock::now();
  while (walls_.size() + 1 < order_.samples &&
         (!order_.time || Clock::now() - sampling < *order_.time)) {
    keep(step());
  }
  const Step::Times probe = poisoningStep(true);
  if (parts_.benchmark.info.mayShareMemory) parts_.route.load(parts_.frame);
  keep(verifiedStep(parts_.frame, "the round's last sample"));
  sendSamples();

  const Nanos spent = Clock::now() - began;
  parts_.send(
      RoundFinished{order_.caseIndex, spent, probe.sample.wall, probe.residentUse, clockProblem_});
  return {walls_.size(), median(walls_), spent};
}

void Round::coldSampleAndPattern() {
  parts_.route.load(parts_.frame);
  const Nanos cold = poisoningStep(false).sample.wall;
  parts_.send(ColdSample{order_.caseIndex, cold, parts_.route.variant()});

  // The frame alone proves little: much of a phantom is zero, or equals its own transpose.
  const Frame pattern = makePattern(parts_.frame.shape(), parts_.threads);
  parts_.route.load(pattern);
  verifiedStep(pattern, "the test pattern");
}

// A new object takes two steps to be placed, clocks a few milliseconds to rise, and a large cache
// about ten passes to take a frame in. Slow steps get less, since their frames fit no cache.
void Round::warmUp() {
  const auto began = Clock::now();
  for (int steps = 0; steps < 2 || Clock::now() - began < (steps < 10 ? 30ms : 5ms); ++steps)
    step();
}

Step::Times Round::step(const Step::Extras& extras) {
  const bool stopping = parts_.stop.stop_requested();
  if (stopping || Clock::now() - lastSent_ > sendInterval) sendSamples();
  if (stopping) throw Stopped();
  return Step::time([this](Step& each) { parts_.route.step(each); }, extras);
}

// A step that allocates has no destination before it runs. So the step before it is poisoned as it
// delivers, which covers a reused object and recycled memory alike.
Step::Times Round::poisoningStep(bool probeUse) {
  return step({[this](const Delivery& result) { parts_.verifier.poison(result); }, probeUse});
}

Step::Times Round::verifiedStep(const Frame& source, std::string_view what) {
  const Work work = parts_.benchmark.info.work;
  std::optional<Mismatch> mismatch;
  auto times = step({[&](const Delivery& delivery) {
    const Frame result = parts_.verifier.fetch(delivery, source.shape(), work);
    mismatch = parts_.verifier.compare(result, source, work, parts_.benchmark.tolerance);
  }});
  if (mismatch)
    throw WrongData(fmt::format("in {}, {}", what, mismatch->text), mismatch->difference);
  return times;
}

void Round::keep(const Step::Times& times) {
  unsent_.append(times.sample);
  walls_.push_back(times.sample.wall);
  if (!times.clockProblem.empty()) clockProblem_ = times.clockProblem;
}

void Round::sendSamples() {
  if (unsent_.empty()) {
    parts_.send(Heartbeat{});
  } else {
    parts_.send(WarmSamples{order_.caseIndex, std::exchange(unsent_, {})});
  }
  lastSent_ = Clock::now();
}

}  // namespace clferry
