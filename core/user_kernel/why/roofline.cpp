#include "core/user_kernel/why/roofline.hpp"

#include <fmt/format.h>

#include "core/user_kernel/planning/kernel_plan.hpp"
#include "core/user_kernel/why/causes/evidence.hpp"

namespace clferry::user {
namespace {

constexpr std::size_t floatsInRow = 4096;
/// For each float and turn of limits.cl's loop.
constexpr double operationsInTurn = 16;

std::size_t turnsFor(const DeviceInfo& device) { return device.type == DeviceType::cpu ? 16 : 64; }

double perSecondAt(double count, Millis time) { return count / time.count() * 1000; }

}  // namespace

double Pace::perSecond() const { return perSecondAt(count, time.median); }

std::optional<Interval<double>> Pace::interval() const {
  const auto times = time.interval();
  if (!times) return std::nullopt;
  return Interval<double>{perSecondAt(count, times->high), perSecondAt(count, times->low)};
}

Plan limitsPlan(const Plan& ofKernel, Bytes moved) {
  const DeviceInfo& device = ofKernel.device;
  const Bytes most = std::min(Bytes{128} << 20, device.maxAllocation / 2);
  const Bytes each = std::min(std::max(moved / 2, Bytes{4} << 20), most);
  const Expressions size{std::to_string(floatsInRow),
                         std::to_string(each / sizeof(float) / floatsInRow)};
  const std::size_t lanes = device.type == DeviceType::cpu ? 16 : 4;
  const auto buffer = [&](const char* name, Holds holds, Start start) {
    return Buffer{.name = name, .holds = holds, .type = Element(), .size = size, .start = start};
  };
  const Description description{
      .name = "limits",
      .source = whyResource("limits.cl"),
      .options = fmt::format("-DVECTOR=float{}", lanes),
      .buffers = {buffer("in", Holds::input, Start::zeros),
                  buffer("out", Holds::result, Start::nothing)},
      .launches = {{.kernel = "limits",
                    .range = {fmt::format("{} * {} / {}", size[0], size[1], lanes)},
                    .arguments = {{{"in"}, "in"}, {{"out"}, "out"}, {{"one"}, "1.0"}}}},
      .fixedSize = true};
  const Shape unused{{1, 1}, PixelType::f32};
  Plan plan{device, {.imageName{}, .iterations = 20, .previews = false}, unused, {}, description};
  for (const std::size_t turns : {std::size_t{0}, turnsFor(device)}) {
    plan.cases.push_back(
        {infoOf(description),
         {unused},
         Role::chosen,
         Configuration{{std::min<std::size_t>(256, std::bit_floor(device.maxWorkGroup))},
                       {{"TURNS", std::to_string(turns)}}}});
  }
  return plan;
}

std::optional<DeviceLimits> limitsIn(const Run& run) {
  const Results results = resultsOf(run);
  const Result& copy = results.cases.at(0);
  const Result& arithmetic = results.cases.at(1);
  if (!copy.hasInterval() || !arithmetic.hasInterval()) return std::nullopt;
  const auto bytes = static_cast<double>(copy.bytes);
  const auto turns = static_cast<double>(turnsFor(run.plan().device));
  return DeviceLimits{
      {bytes, copy.wall->timing.estimate},
      {bytes / 2 / sizeof(float) * turns * operationsInTurn, arithmetic.wall->timing.estimate}};
}

double Roofline::roofAt(double perByte) const {
  return std::min(limits.operations.perSecond(), limits.bytes.perSecond() * perByte);
}

double Roofline::ridge() const { return limits.operations.perSecond() / limits.bytes.perSecond(); }

}  // namespace clferry::user
