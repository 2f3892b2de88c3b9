#include "core/engine/round.hpp"

#include <map>

#include <fmt/format.h>

#include "core/base/statistics.hpp"
#include "core/base/system/host.hpp"
#include "core/engine/verifying/pattern.hpp"

namespace clferry {
namespace {

using namespace std::chrono_literals;

constexpr auto sendInterval = 100ms;

}  // namespace

RoundSummary Round::measure(Nanos setUpTime) {
  const auto began = Clock::now() - setUpTime;
  parts_.verifier.forgetResult();
  if (order_.first) coldSampleAndPattern();
  parts_.route.load(parts_.frame);

  // Linux brings other threads' CPU time up to date only now and then, so one step is too short.
  const Nanos cpuBefore = processCpuTime();
  const auto stepping = Clock::now();
  warmUp();

  const auto sampling = Clock::now();
  while (walls_.size() + 1 < order_.samples &&
         (!order_.time || Clock::now() - sampling < *order_.time)) {
    keep(step());
  }
  const double cores = Millis(processCpuTime() - cpuBefore) / (Clock::now() - stepping);
  const Step::Times probe = poisoningStep(true);
  if (parts_.benchmark.info.mayShareMemory) parts_.route.load(parts_.frame);
  const Step::Times last = verifiedStep(parts_.frame, "the round's last sample", parts_.showResult);
  if (stale_) throw WrongData("after a write that reported success, " + stale_->text, *stale_);
  keep(last);
  sendSamples();

  const Nanos spent = Clock::now() - began;
  parts_.send(RoundFinished{order_.caseIndex, spent, probe.sample.wall, probe.residentUse,
                            clockProblem_, last.timeline, cores, error_, std::nullopt, notCompared_,
                            calls_});
  return {walls_.size(), median(walls_), spent};
}

void Round::coldSampleAndPattern() {
  parts_.route.load(parts_.frame);
  const Nanos cold = poisoningStep(false).sample.wall;
  const auto [variant, parameters] = parts_.route.variant();
  const auto& bytes = parts_.benchmark.workload->bytes;
  parts_.send(ColdSample{order_.caseIndex,
                         retaken_ ? Nanos{} : cold,
                         variant,
                         {},
                         parameters,
                         bytes ? std::optional(bytes(parts_.settings)) : std::nullopt});

  // The frame alone proves little: much of a phantom is zero, or equals its own transpose.
  const auto& own = parts_.benchmark.workload->pattern;
  const Frame pattern = own ? own(parts_.frame) : makePattern(parts_.frame.shape(), parts_.threads);
  if (pattern.empty()) return;
  parts_.route.load(pattern);
  verifiedStep(pattern, "the test pattern");
}

// A new object takes two steps to be placed, clocks a few milliseconds to rise, and a large cache
// about ten passes to take a frame in. Slow steps get less, since their frames fit no cache.
void Round::warmUp() {
  const auto began = Clock::now();
  CallLog log;
  step({.log = order_.first ? &log : nullptr});
  calls_ = log.calls();
  for (int steps = 1; steps < 2 || Clock::now() - began < (steps < 10 ? 30ms : 5ms); ++steps)
    step();
}

Step::Times Round::step(const Step::Extras& extras) {
  const bool stopping = parts_.stop.stop_requested();
  if (stopping || Clock::now() - lastSent_ > sendInterval) sendSamples();
  if (stopping) throw Stopped();
  // A paused step is taken again, but not for ever: a throttle may pause every one.
  for (int attempt = 1;; ++attempt) {
    const auto pauses = pausesSoFar();
    Step::Times times = Step::time([this](Step& each) { parts_.route.step(each); }, extras);
    retaken_ = attempt > 1;
    if (pausesSoFar() == pauses || attempt == 4) return times;
  }
}

// A step that allocates has no destination before it runs. So the step before it is poisoned as it
// delivers, which covers a reused object and recycled memory alike.
Step::Times Round::poisoningStep(bool probeUse) {
  stale_.reset();
  return step({[this](const Delivery& result) {
                 if (auto stale = parts_.verifier.poison(result)) stale_ = std::move(stale);
               },
               probeUse});
}

Step::Times Round::verifiedStep(const Frame& source, std::string_view what,
                                const std::function<void(const Frame&)>& show) {
  const Expectation expected{*parts_.benchmark.workload, parts_.benchmark.tolerance,
                             parts_.settings};
  const auto results = expected.workload.results(expected.settings);
  std::optional<Mismatch> mismatch;
  std::string where(what);
  std::size_t number = 0;
  std::map<std::size_t, Check> checks;
  auto times = step({[&](const Delivery& delivery) {
    if (mismatch) return;
    const bool streamed = !delivery.source.empty();
    const Frame result = parts_.verifier.fetch(delivery, results.at(delivery.result).shape);
    const bool first = checks.empty();
    mismatch = (checks[delivery.result] = parts_.verifier.check(
                    result, streamed ? delivery.source : source, expected, delivery.result))
                   .mismatch;
    if (show && !mismatch && first) show(result);
    if (streamed || results.size() > 1)
      where = fmt::format("result {} of {}", streamed ? ++number : delivery.result + 1, what);
  }});
  if (mismatch) throw WrongData(fmt::format("in {}, {}", where, mismatch->text), *mismatch);
  if (checks.size() < results.size())
    throw std::logic_error("the step did not deliver all of its workload's results");
  error_.reset();
  notCompared_ = 0;
  for (const auto& [index, check] : checks) {
    error_ = std::max(error_, check.error);
    notCompared_ += check.notCompared;
  }
  return times;
}

void Round::keep(const Step::Times& times) {
  unsent_.samples.append(times.sample);
  std::ranges::copy(times.latencies, std::back_inserter(unsent_.latencies));
  walls_.push_back(times.sample.wall);
  if (!times.clockProblem.empty()) clockProblem_ = times.clockProblem;
}

void Round::sendSamples() {
  if (unsent_.samples.empty()) {
    parts_.send(Heartbeat{});
  } else {
    unsent_.caseIndex = order_.caseIndex;
    parts_.send(std::exchange(unsent_, {}));
  }
  lastSent_ = Clock::now();
}

}  // namespace clferry
