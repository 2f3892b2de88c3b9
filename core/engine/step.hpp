#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "core/engine/device_frame.hpp"
#include "core/model/samples.hpp"

namespace clferry {

/// Where a step left its result.
using Delivery = std::variant<DeviceFrame, std::span<std::byte>>;

/// What a benchmark may tell the measuring loop during one timed step.
class Step {
 public:
  /// What the loop wants done inside this step. The clock stands still for it.
  struct Extras {
    std::function<void(const Delivery&)> onDelivery{};
    /// Takes the first use apart: the step only touches its result, and reading it is timed alone.
    bool probeUse = false;
  };

  struct Times {
    Sample sample;
    Nanos residentUse{};
    std::string clockProblem;
  };

  /// The only clock: times `body` from its call to its return, with its locals' destructors.
  static Times time(const std::function<void(Step&)>& body, const Extras& extras);

  /// From here on, time counts towards `next`.
  void phase(Phase next);

  /// Waits for a command that does the step's declared work, and counts it on the event clock.
  void await(cl::Event event);

  /// Runs `use`, which reads all of the result where it now is. `touch` does the same but for the
  /// reading, so that a probe can tell moving the frame from using it.
  void firstUse(const std::function<void()>& use, const std::function<void()>& touch = [] {});

  /// The result is complete and not yet released. The verifier may compare or poison it now.
  void deliver(const DeviceFrame& result);
  void deliver(std::span<std::byte> result);

 private:
  using Clock = std::chrono::steady_clock;

  explicit Step(const Extras& extras);
  void lap();
  void offTheClock(const std::function<void()>& work);

  const Extras* extras_;
  Times times_;
  std::vector<cl::Event> events_;
  std::optional<Phase> phase_;
  bool delivered_ = false;
  Clock::time_point lapStart_;
};

/// A command's start and end by the device's clock.
struct Stamps {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

/// The time that the commands of a step took together, or why their stamps cannot be true.
std::variant<Nanos, std::string> eventTime(std::span<const Stamps> commands, Nanos wall);

}  // namespace clferry
