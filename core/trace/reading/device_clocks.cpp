#include "core/trace/reading/device_clocks.hpp"

namespace clferry::trace {

DeviceClocks::Period DeviceClocks::periodOf(const Call& call) {
  return {call.device, call.start / std::chrono::milliseconds(250)};
}

void DeviceClocks::note(Call& call, const format::Command& record) {
  if (record.queued == 0 || record.start == 0 || record.end < record.start) return;
  const Nanos delay = boundedTime(record.start - std::min(record.queued, record.start));
  call.stamps = {delay, delay + boundedTime(record.end - record.start)};
  // Only differences between stamps matter, and these cannot overflow without the top two bits.
  const Nanos distance = call.start - Nanos(static_cast<Nanos::rep>(record.queued << 2U >> 2U));
  distances_.push_back(distance);
  Nanos& best = best_.try_emplace(periodOf(call), distance).first->second;
  best = std::max(best, distance);
}

void DeviceClocks::bringToHost(std::span<Call> calls) const {
  auto distance = distances_.begin();
  for (Call& call : calls) {
    if (!call.stamps) continue;
    auto& [low, high] = *call.stamps;
    Nanos latest = call.end - call.start;
    // A blocking call returns only after its command has ended.
    if (call.blocking && call.returned) latest = std::max(latest - high, Nanos{});
    const Nanos queued = call.start + std::min(best_.at(periodOf(call)) - *distance++, latest);
    low += queued;
    high += queued;
  }
}

}  // namespace clferry::trace
