#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/statistics.hpp"
#include "core/run/run.hpp"
#include "core/trace/trace.hpp"

namespace clferry::trace {

/// A smaller transfer costs more for its call than for its bytes.
inline constexpr Bytes smallestFrame = Bytes{256} << 10;

/// One of clferry's benchmarks, on a device of the program and at one of its sizes.
struct Route {
  std::uint32_t device = 0;  ///< In `Trace::devices`.
  std::string key;
  Shape shape;
  ObjectUse object = ObjectUse::reused;
  Bytes hostOffset = 0;
  Frames frames = Frames::same;

  bool operator==(const Route&) const = default;
};

/// The route of this technique, in the call's direction and kind of object. Its frame has about
/// `bytes`, or 64 MiB if they are more.
Route routeLike(const Call& call, Bytes bytes, Technique technique,
                ObjectUse object = ObjectUse::reused);

/// One step of a route.
struct RouteTimes {
  Estimate whole;   ///< With the frame's first use, in which a driver may do what it had put off.
  Estimate moving;  ///< Without that.
  Millis allocating{};  ///< Of `moving`: making and releasing a new object.
  std::optional<Estimate> byEvents{};
};

/// The routes that were measured for a trace. It remembers what it is asked for, so making a report
/// also finds out what is worth measuring.
class Measured {
 public:
  struct Wish {
    Route route;
    Millis atStake{};  ///< The program's time that the answer bears on.
  };

  /// The trace must outlive it.
  explicit Measured(const Trace& trace);

  /// Scaled from the route's frame to `bytes`. Nothing unless it was measured, with an interval.
  std::optional<RouteTimes> timesOf(const Route& route, Bytes bytes, Millis atStake);
  /// The faster direction of the pinned route for the call's kind of object. A download is measured
  /// with every core reading the frame, and that slows the next one as few programs would.
  std::optional<RouteTimes> pinnedTimesOf(Call call, Bytes bytes, Millis atStake,
                                          Frames frames = Frames::same);
  /// What a profiling queue adds to each transfer on that device.
  std::optional<Millis> costOfProfiling(std::uint32_t device, Millis atStake);
  [[nodiscard]] const std::vector<Wish>& wishes() const { return wishes_; }
  [[nodiscard]] bool empty() const { return runs_.empty(); }

 private:
  const Trace* trace_;
  std::vector<Run> runs_;
  std::vector<Wish> wishes_;
};

bool isSameDevice(const Device& traced, const DeviceInfo& here);

}  // namespace clferry::trace
