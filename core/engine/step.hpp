#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "core/engine/calls/call_log.hpp"
#include "core/engine/delivery.hpp"
#include "core/run/samples.hpp"

namespace clferry {

/// What a benchmark may tell the measuring loop during one timed step.
class Step {
 public:
  /// What the loop wants done inside this step. The clock stands still for it.
  struct Extras {
    std::function<void(const Delivery&)> onDelivery{};
    /// Takes the first use apart: the step only touches its result, and reading it is timed alone.
    bool probeUse = false;
    CallLog* log = nullptr;  ///< Takes down its calls, which makes its times useless.
  };

  struct Times {
    Sample sample;
    Nanos residentUse{};
    std::string clockProblem;
    std::vector<Nanos> latencies;
    std::vector<QueuedCommand> timeline;
  };

  /// The only clock: times `body` from its call to its return, with its locals' destructors.
  static Times time(const std::function<void(Step&)>& body, const Extras& extras);

  /// From here on, time counts towards `next`.
  void phase(const Phase& next);

  /// Waits for a command that does the step's declared work, and counts it on the event clock.
  void await(cl::Event event);

  /// Counts a command that has ended and has no OpenCL event, by the device's own clock.
  void countOnDevice(Nanos time) { otherCommands_ += time; }

  /// Runs `use`, which reads all of the result where it now is. `touch` does the same but for the
  /// reading, so that a probe can tell moving the frame from using it.
  void firstUse(const std::function<void()>& use, const std::function<void()>& touch = [] {});

  /// The result is complete and not yet released. The verifier may compare or poison it now.
  void deliver(Delivery result);

  // For a route whose frames take turns. They fill in `Delivery::source` and `Delivery::later`.
  void startsFrom(Frame frame) { source_ = std::move(frame); }
  void willFillLater(std::array<std::span<std::byte>, 2> places) { later_ = places; }

  /// The frame moves outside any command, so the events that the step has would tell too little.
  void withoutEventTime() { eventsCover_ = false; }

  /// Work that a real program would have done anyway, such as making the frame that it downloads.
  void offTheClock(const std::function<void()>& work);

  // A stream's step carries several frames, and its times are divided by their number.
  void frameSubmitted() { submitted_.push_back(Clock::now()); }
  /// For the oldest frame that is still on its way.
  void frameArrived();
  /// Puts a command on the timeline. It must complete within the step.
  void draw(QueuedCommand command, cl::Event event);

 private:
  using Clock = std::chrono::steady_clock;

  explicit Step(const Extras& extras);
  void lap();
  void readStamps();

  const Extras* extras_;
  Times times_;
  std::vector<cl::Event> events_;
  Nanos otherCommands_{};
  std::vector<std::pair<Phase, Nanos>> laps_;
  bool inPhase_ = false;
  std::vector<Clock::time_point> submitted_;
  Frame source_;
  std::array<std::span<std::byte>, 2> later_{};
  bool eventsCover_ = true;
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
