#include "core/trace/figures/measured.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "core/run/json.hpp"
#include "core/storage/printable.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {
namespace {

/// Past the caches and the allocator's pools, time grows with size, and measuring must be quick.
constexpr Bytes largestMeasured = Bytes{64} << 20;

Shape shapeLike(const Call& call, Bytes bytes) {
  using enum PixelType;
  if (call.image && bytes <= largestMeasured) {
    for (const PixelType pixel : {u8, u16, f32, rgba32f}) {
      const Shape own{{call.range[0], call.range[1]}, pixel};
      if (bytes > 0 && own.bytes() == bytes) return own;
    }
  }
  const auto pixels = static_cast<std::uint32_t>(std::clamp<Bytes>(bytes, 4, largestMeasured) / 4);
  const std::uint32_t rows = (pixels + 4095) / 4096;
  return {{pixels / rows, rows}, f32};
}

std::optional<RouteTimes> timesIn(const Record& record, double scale) {
  const Outcome outcome = record.end ? record.end->outcome : Outcome::cancelled;
  if (outcome != Outcome::ok && outcome != Outcome::cancelled) return std::nullopt;
  const auto estimate = [&](std::span<const Nanos> column) {
    auto found = column.empty() ? std::nullopt : estimateOf(column, record.roundSizes);
    if (found) found->median *= scale;
    return found;
  };
  const Samples& samples = record.samples;
  std::vector<Nanos> moving = samples.wall;
  Millis allocating{};
  for (const auto& [phase, column] : samples.phases) {
    if (phase == Phase::firstUse) {
      std::ranges::transform(moving, column, moving.begin(), std::minus{});
    } else if ((phase == Phase::allocate || phase == Phase::release) && !column.empty()) {
      allocating += median(column) * scale;
    }
  }
  const auto whole = estimate(samples.wall);
  if (!whole || !whole->uncertainty) return std::nullopt;
  return RouteTimes{*whole, estimate(moving).value_or(Estimate{}), allocating,
                    estimate(samples.device)};
}

bool isCaseOf(const Route& route, const Case& spec) {
  return spec.benchmark.key == route.key && spec.settings.shape == route.shape &&
         spec.settings[setting::object].value_or(route.object) == route.object &&
         spec.settings[setting::hostOffset] == route.hostOffset &&
         spec.settings[setting::frames] == route.frames;
}

}  // namespace

Route routeLike(const Call& call, Bytes bytes, Technique technique, ObjectUse object) {
  return {call.device,
          fmt::format("{}/{}-{}", call.action == Action::download ? "download" : "upload",
                      call.image ? "image" : "buffer", name(technique)),
          shapeLike(call, bytes), object};
}

bool isSameDevice(const Device& traced, const DeviceInfo& here) {
  // Drivers pad their names, and not everything that reads them keeps the padding.
  const auto same = [](std::string_view first, std::string_view second) {
    std::array both{printable(first), printable(second)};
    for (std::string& text : both) std::erase(text, ' ');
    return both[0] == both[1];
  };
  return same(traced.name, here.name) && same(traced.platform, here.platform.name);
}

Measured::Measured(const Trace& trace) : trace_(&trace) {
  try {
    for (const std::string& line : trace.notes.runs) {
      Event event = decodeEvent(line);
      if (auto* start = std::get_if<RunStarted>(&event)) {
        runs_.emplace_back(std::move(*start));
      } else if (!runs_.empty()) {
        runs_.back().apply(event);
      }
    }
  } catch (const std::exception&) {
    // Damaged or newer runs cost the savings, and the trace is still worth reading.
    runs_.clear();
  }
}

std::optional<RouteTimes> Measured::timesOf(const Route& route, Bytes bytes, Millis atStake) {
  wishes_.push_back({route, atStake});
  const double scale = static_cast<double>(bytes) / static_cast<double>(route.shape.bytes());
  for (const Run& run : runs_) {
    if (!isSameDevice(trace_->devices.at(route.device), run.plan().device)) continue;
    for (std::size_t i = 0; i < run.plan().cases.size(); ++i) {
      if (!isCaseOf(route, run.plan().cases[i])) continue;
      if (auto times = timesIn(run.records()[i], scale)) return times;
    }
  }
  return std::nullopt;
}

std::optional<RouteTimes> Measured::pinnedTimesOf(Call call, Bytes bytes, Millis atStake,
                                                  Frames frames) {
  std::optional<RouteTimes> best;
  for (const Action direction : {Action::upload, Action::download}) {
    call.action = direction;
    Route route = routeLike(call, bytes, Technique::pinned);
    route.frames = frames;
    const auto times = timesOf(route, bytes, atStake);
    if (times && (!best || times->moving.median < best->moving.median)) best = times;
  }
  return best;
}

std::optional<Millis> Measured::costOfProfiling(std::uint32_t device, Millis atStake) {
  constexpr double callsInStep = 16;
  const Shape shape{{1024, 16}, PixelType::f32};
  const auto with = timesOf({device, "queue/profiling", shape}, shape.bytes(), atStake);
  const auto without = timesOf({device, "queue/plain", shape}, shape.bytes(), atStake);
  if (!with || !without) return std::nullopt;
  return std::max(with->whole.median - without->whole.median, Millis()) / callsInStep;
}

}  // namespace clferry::trace
