#include "core/trace/rules/rules.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/base/wording.hpp"

namespace clferry::trace {

Saving Saving::against(Millis traced, const Estimate& route, double times) {
  const auto left = [&](Millis step) { return std::max(traced - step * times, Millis{}); };
  const auto range = route.interval().value_or(Interval<Millis>{route.median, route.median});
  return {left(route.median), {left(range.high), left(range.low)}};
}

Saving& Saving::operator+=(const Saving& more) {
  time += more.time;
  interval = {interval.low + more.interval.low, interval.high + more.interval.high};
  return *this;
}

Saving Saving::times(double factor) const {
  return {time * factor, {interval.low * factor, interval.high * factor}};
}

std::vector<Batch> batchesOf(const Evidence& evidence, bool (*wanted)(const Call&, const Device&)) {
  const Trace& trace = evidence.trace;
  std::map<std::tuple<std::uint32_t, Action, bool, int>, Batch> sorted;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (call.error != 0 || !call.returned || call.device == 0) continue;
    if (!wanted(call, trace.devices.at(call.device))) continue;
    Batch& batch = sorted[{call.device, call.action, call.image, std::countl_zero(call.bytes)}];
    batch.calls.push_back(i);
    batch.bytes += call.bytes;
    batch.moving += evidence.activity.movingTime(call);
  }
  std::vector<Batch> batches;
  for (auto& [key, batch] : sorted) {
    batch.bytes /= batch.calls.size();
    std::set<std::uint64_t> places;
    for (const std::size_t place : batch.calls) places.insert(trace.calls[place].hostAddress);
    constexpr Bytes usualCache = Bytes{32} << 20;
    if (places.size() > 1 && places.size() * batch.bytes > usualCache)
      batch.frames = Frames::different;
    batch.heldUp = heldUpBy(evidence, batch.calls);
    if (worthMeasuring(evidence, batch.heldUp)) batches.push_back(std::move(batch));
  }
  return batches;
}

Spans waitsFor(const Evidence& evidence, std::span<const std::size_t> transfers) {
  std::vector<Span> spans;
  for (const std::size_t place : transfers) {
    const Call& call = evidence.trace.calls[place];
    spans.push_back({call.start, call.end});
    if (call.command) spans.push_back(*call.command);
  }
  return Spans(std::move(spans)).within(evidence.activity.during(Part::moving));
}

Millis heldUpBy(const Evidence& evidence, std::span<const std::size_t> transfers) {
  Millis moving{};
  for (const std::size_t place : transfers) {
    moving += evidence.activity.movingTime(evidence.trace.calls[place]);
  }
  return std::min<Millis>(moving, waitsFor(evidence, transfers).length());
}

bool matters(const Evidence& evidence, Millis time) {
  return time >= Millis(10) && time >= evidence.activity.wall() / 20;
}

bool worthMeasuring(const Evidence& evidence, Millis time) {
  return time >= Millis(2) && time >= evidence.activity.wall() / 100;
}

std::string describeCalls(const Trace& trace, std::span<const std::size_t> calls,
                          std::string_view noun) {
  Bytes bytes = 0;
  for (const std::size_t place : calls) bytes += trace.calls[place].bytes;
  return fmt::format("{} with {} in all", countOf(calls.size(), noun), formatBytes(bytes));
}

}  // namespace clferry::trace
