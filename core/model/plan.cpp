#include "core/model/plan.hpp"

#include <charconv>

#include <fmt/core.h>

#include "core/model/errors.hpp"
#include "core/model/limits.hpp"

namespace clferry {
namespace {

/// The most frames that one case holds on the device.
constexpr Bytes framesOnDevice = 2;

void checkFits(Shape shape, const DeviceInfo& device, Bytes hostMemory) {
  checkLimits(shape);
  const auto [room, limit] = std::min<std::pair<Bytes, std::string>>({
      {device.maxAllocation,
       fmt::format("the device allocates at most {} at once", formatBytes(device.maxAllocation))},
      {device.globalMemory / framesOnDevice,
       fmt::format("a case needs {} frames in the device's {}", framesOnDevice,
                   formatBytes(device.globalMemory))},
      {hostMemory / limits::framesInMemory,
       fmt::format("a run needs {} frames in the host's {}", limits::framesInMemory,
                   formatBytes(hostMemory))},
  });
  if (shape.bytes() <= room) return;
  throw InputError(fmt::format("a {} frame takes {}, but {}; the largest square that fits is {}",
                               describe(shape), formatBytes(shape.bytes()), limit,
                               largestSquare(room, shape.pixel)));
}

/// A benchmark that cannot use its object in the way asked for uses it in the way that it can.
Settings settingsFor(const BenchmarkInfo& benchmark, Shape shape, ObjectUse object) {
  if (benchmark.objects.empty()) return {shape, std::nullopt};
  const bool can = std::ranges::count(benchmark.objects, object) > 0;
  return {shape, can ? object : benchmark.objects.front()};
}

void addOnce(std::vector<Case>& cases, Case added) {
  const bool there = std::ranges::any_of(cases, [&](const Case& other) {
    return other.settings == added.settings && other.benchmark.key == added.benchmark.key;
  });
  if (there) return;
  if (cases.size() == limits::cases) {
    throw InputError(fmt::format(
        "the run would have over {} cases, which is the limit; ask for fewer sizes, pixel types "
        "or benchmarks",
        formatCount(limits::cases)));
  }
  cases.push_back(std::move(added));
}

void addCases(std::vector<Case>& cases, Shape shape, const Request& request, const Catalog& chosen,
              const Catalog& catalog) {
  for (const ObjectUse object : request.objects) {
    for (const BenchmarkInfo& benchmark : chosen) {
      addOnce(cases, {benchmark, settingsFor(benchmark, shape, object), Role::chosen});
    }
  }
  for (const BenchmarkInfo& copy : catalog) {
    if (copy.reference && std::ranges::count(chosen, copy.path, &BenchmarkInfo::path) > 0) {
      addOnce(cases, {copy, settingsFor(copy, shape, ObjectUse::reused), Role::reference});
    }
  }
}

}  // namespace

std::string Case::id() const {
  const Shape shape = settings.shape;
  auto text = fmt::format("{}:{}x{}:{}", benchmark.key, shape.size.width, shape.size.height,
                          name(shape.pixel));
  if (settings.object) text += fmt::format(":{}", name(*settings.object));
  return text;
}

void Request::useImage(std::string imageName, Shape shape) {
  conditions.imageName = std::move(imageName);
  sizes = {shape.size};
  pixels = {shape.pixel};
}

Iterations parseIterations(std::string_view text) {
  if (text == "auto") return std::nullopt;
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (error != std::errc{} || end != text.end() || count == 0 || count > limits::iterations) {
    throw InputError(
        fmt::format("'{}' is not an iteration count; write auto or a whole number from 1 to {}",
                    text, limits::iterations));
  }
  return count;
}

Plan makePlan(const Request& request, const Catalog& catalog, const DeviceInfo& device,
              Bytes hostMemory) {
  const Catalog chosen = selectBenchmarks(catalog, request.benchmarks);
  Plan plan{device, request.conditions, {request.sizes.at(0), request.pixels.at(0)}, {}};
  // Cases of one shape stay together, so a pass over the plan makes each frame only once.
  for (const PixelType pixel : request.pixels) {
    for (const Size size : request.sizes) {
      checkFits({size, pixel}, device, hostMemory);
      addCases(plan.cases, {size, pixel}, request, chosen, catalog);
    }
  }
  return plan;
}

}  // namespace clferry
