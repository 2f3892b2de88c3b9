#pragma once

#include <chrono>
#include <stop_token>

#include "core/base/system/pauses.hpp"
#include "core/engine/benchmark.hpp"
#include "core/engine/verifying/verifier.hpp"
#include "core/run/events.hpp"

namespace clferry {

/// Thrown out of a round whose result is not what it must be.
struct WrongData : std::runtime_error {
  explicit WrongData(const std::string& reason, Mismatch found = {})
      : std::runtime_error(reason), mismatch(std::move(found)) {}
  Mismatch mismatch;  ///< Its pictures may be empty.
};

/// Thrown out of a round that was asked to stop, after its samples have been sent.
struct Stopped : std::exception {};

/// The one measuring loop: one turn of one case.
class Round {
 public:
  struct Parts {
    const Benchmark& benchmark;
    const Settings& settings;
    Route& route;
    const Frame& frame;
    ThreadPool& threads;
    Verifier& verifier;
    const EventSink& send;
    std::stop_token stop;
    /// Is given the verified result of the last sample, which lasts only for the call.
    std::function<void(const Frame&)> showResult{};
  };

  Round(Parts parts, RoundOrder order) : parts_(std::move(parts)), order_(order) {}

  /// Warms up, samples and verifies. Sends its events between timed spans. `setUpTime` counts
  /// towards the time that the round spent.
  RoundSummary measure(Nanos setUpTime);

 private:
  using Clock = AwakeClock;

  Step::Times step(const Step::Extras& extras = {});
  Step::Times poisoningStep(bool probeUse);
  Step::Times verifiedStep(const Frame& source, std::string_view what,
                           const std::function<void(const Frame&)>& show = {});
  void coldSampleAndPattern();
  void warmUp();
  void keep(const Step::Times& times);
  void sendSamples();

  Parts parts_;
  RoundOrder order_;
  WarmSamples unsent_;
  std::vector<Nanos> walls_;
  bool retaken_ = false;  ///< The last step had a pause in it, and was taken again.
  std::string clockProblem_;
  std::vector<StepCall> calls_;
  std::optional<double> error_;
  std::uint64_t notCompared_ = 0;
  std::optional<Mismatch> stale_;  ///< What the last poisoning failed to overwrite.
  Clock::time_point lastSent_ = Clock::now();
};

}  // namespace clferry
