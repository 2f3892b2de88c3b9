#include "core/trace/reading/device_clocks.hpp"

namespace clferry::trace {
namespace {

constexpr Nanos largestDrift = std::chrono::microseconds(500);

}  // namespace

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
    const Nanos later = best_.at(periodOf(call)) - *distance++;
    Nanos latest = call.end - call.start;
    if (call.blocking && call.returned) {
      latest = std::max(latest - high, Nanos{});  // It returns only after its command has ended.
    } else if (later > latest + largestDrift) {
      latest = later;  // NVIDIA's driver queues nothing until the user events before it are set.
    }
    const Nanos queued = call.start + std::min(later, latest);
    low += queued;
    high += queued;
  }
}

}  // namespace clferry::trace
