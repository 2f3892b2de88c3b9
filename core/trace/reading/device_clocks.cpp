#include "core/trace/reading/device_clocks.hpp"

namespace clferry::trace {

DeviceClocks::Period DeviceClocks::periodOf(const Call& call) {
  return {call.device, call.start / std::chrono::milliseconds(250)};
}

void DeviceClocks::note(Call& call, const format::Call& record) {
  if (record.queued == 0 || record.deviceStart == 0 || record.deviceEnd < record.deviceStart)
    return;
  const Nanos delay = boundedTime(record.deviceStart - std::min(record.queued, record.deviceStart));
  call.command = {delay, delay + boundedTime(record.deviceEnd - record.deviceStart)};
  // Only differences between stamps matter, and these cannot overflow without the top two bits.
  const Nanos distance = call.start - Nanos(static_cast<Nanos::rep>(record.queued << 2U >> 2U));
  distances_.push_back(distance);
  Nanos& best = best_.try_emplace(periodOf(call), distance).first->second;
  best = std::max(best, distance);
}

void DeviceClocks::bringToHost(std::span<Call> calls) const {
  auto distance = distances_.begin();
  for (Call& call : calls) {
    if (!call.command) continue;
    auto& [low, high] = *call.command;
    Nanos latest = call.end - call.start;
    // A blocking call returns only after its command has ended.
    if (call.blocking && call.returned) latest = std::max(latest - high, Nanos{});
    const Nanos queued = call.start + std::min(best_.at(periodOf(call)) - *distance++, latest);
    low += queued;
    high += queued;
  }
}

}  // namespace clferry::trace
