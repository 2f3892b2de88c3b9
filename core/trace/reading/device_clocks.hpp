#pragma once

#include <algorithm>
#include <map>
#include <span>

#include "core/trace/trace.hpp"

namespace clferry::trace {

/// A time from a file. No run lasts a year, and a longer one could overflow a sum.
inline Nanos boundedTime(std::uint64_t nanoseconds) {
  constexpr std::uint64_t year = std::uint64_t{365} * 86'400 * 1'000'000'000;
  return Nanos(static_cast<Nanos::rep>(std::min(nanoseconds, year)));
}

/// Brings commands' stamps onto the host's clock. A command is queued during its call, so each call
/// bounds the distance between the clocks, and the call that was quickest to queue bounds it best.
/// Clocks drift, so each quarter of a second has a distance of its own.
class DeviceClocks {
 public:
  /// For calls, in order. Until `bringToHost`, its stamps count from when it was queued.
  void note(Call& call, const format::Command& record);
  void bringToHost(std::span<Call> calls) const;

 private:
  using Period = std::pair<Id, Nanos::rep>;
  static Period periodOf(const Call& call);

  /// For each call with stamps: its start by the host's clock, less `queued` by the device's.
  std::vector<Nanos> distances_;
  std::map<Period, Nanos> best_;
};

}  // namespace clferry::trace
