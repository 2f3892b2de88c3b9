#include "core/trace/rules/rules.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/base/wording.hpp"

namespace clferry::trace {
namespace {

/// A slow start must hide nothing in the loop.
Millis yardstickOf(const Evidence& evidence) {
  const Millis wall = evidence.activity.wall();
  return evidence.loop ? std::min(wall, evidence.loop->steadyTime()) : wall;
}

}  // namespace

Millis savingAgainst(Millis traced, const Estimate& route, std::size_t times) {
  return std::max(traced - route.median * static_cast<double>(times), Millis{});
}

std::vector<Batch> batchesOf(Evidence& evidence, bool (*wanted)(const Call&, const Device&)) {
  const Trace& trace = evidence.trace;
  std::map<std::tuple<std::uint32_t, Action, bool, int>, Batch> sorted;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (call.error != 0 || !call.returned || call.device == 0) continue;
    if (!wanted(call, trace.devices.at(call.device))) continue;
    Batch& batch = sorted[{call.device, call.action, call.image, std::countl_zero(call.bytes)}];
    batch.calls.push_back(i);
    batch.bytes += call.bytes;
  }
  std::vector<Batch> batches;
  for (auto& [key, batch] : sorted) {
    batch.bytes /= batch.calls.size();
    std::set<std::uint64_t> places;
    for (const std::size_t place : batch.calls) places.insert(trace.calls[place].hostAddress);
    constexpr Bytes usualCache = Bytes{32} << 20;
    if (places.size() > 1 && places.size() * batch.bytes > usualCache)
      batch.frames = Frames::different;
    batch.heldUp = untracedTimeOf(evidence, batch.calls);
    if (worthMeasuring(evidence, batch.heldUp)) batches.push_back(std::move(batch));
  }
  return batches;
}

Millis untracedTimeOf(Evidence& evidence, const Places& transfers) {
  const Trace& trace = evidence.trace;
  const Millis traced = evidence.activity.heldUpBy(transfers).length();
  std::map<std::uint32_t, double> profiledOn;
  for (const std::size_t place : transfers) {
    const Call& call = trace.calls[place];
    if (trace.queues.at(call.queue).profilingAdded &&
        trace.devices.at(call.device).type != DeviceType::cpu)
      ++profiledOn[call.device];
  }
  Millis time = traced;
  for (const auto& [device, count] : profiledOn) {
    constexpr Millis usualCost(0.01);
    if (usualCost * count < traced / 50 || !worthMeasuring(evidence, traced)) continue;
    time -= evidence.measured.costOfProfiling(device, traced).value_or(usualCost) * count;
  }
  return std::max(time, Millis());
}

bool hostMayWrite(const Call& making) {
  return (making.flags & (flag::hostNoAccess | flag::hostReadOnly)) == 0;
}

bool matters(const Evidence& evidence, Millis time) {
  return time >= Millis(10) && time >= yardstickOf(evidence) / 20;
}

bool worthMeasuring(const Evidence& evidence, Millis time) {
  return time >= Millis(2) && time >= yardstickOf(evidence) / 100;
}

std::string describeCalls(const Trace& trace, std::span<const std::size_t> calls,
                          std::string_view noun) {
  Bytes bytes = 0;
  for (const std::size_t place : calls) bytes += trace.calls[place].bytes;
  return fmt::format("{} with {} in all", countOf(calls.size(), noun), formatBytes(bytes));
}

}  // namespace clferry::trace
