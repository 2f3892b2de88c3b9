#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {
namespace {

/// A smaller group leaves most of a GPU's lanes idle, and a CPU's vectors.
constexpr std::uint64_t smallestUsefulGroup = 8;
constexpr std::uint32_t largestGroup = 1024;
constexpr std::uint32_t largestGroupOnCpu = 4096;

/// A driver chooses a group whose sides divide those of the range.
bool hasUsefulGroup(std::array<std::uint32_t, 3> range, std::uint32_t largest) {
  std::uint64_t items = 1;
  for (const std::uint32_t side : range) {
    std::uint32_t part = std::clamp(side, 1U, largest);
    while (side % part != 0) --part;
    items *= part;
  }
  return items >= smallestUsefulGroup;
}

std::uint64_t productOf(const auto& sides) {
  std::uint64_t product = 1;
  for (const std::uint64_t side : sides) product *= std::max<std::uint64_t>(side, 1);
  return product;
}

}  // namespace

std::optional<Proposal> poorWorkGroup(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  std::map<std::pair<std::array<std::uint32_t, 3>, std::uint32_t>, bool> divisible;
  const auto isPoor = [&](const Call& call) {
    const Device& device = trace.devices.at(call.device);
    const DeviceType type = device.type;
    const std::uint32_t largest = type == DeviceType::cpu ? largestGroupOnCpu : largestGroup;
    if (productOf(call.range) <= largest) return false;
    if (call.group[0] != 0) return productOf(call.group) == 1 && type == DeviceType::gpu;
    if (device.allowsUnevenGroups && trace.kernels.at(call.kernel).allowsUnevenGroups) return false;
    const auto [known, isNew] = divisible.try_emplace({call.range, largest});
    if (isNew) known->second = hasUsefulGroup(call.range, largest);
    return !known->second;
  };
  Places launches;
  std::vector<Span> commands;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (call.action != Action::launch || !evidence.index.commandOf(i).timed() || !isPoor(call))
      continue;
    launches.push_back(i);
    commands.push_back(evidence.index.commandOf(i).span);
  }
  if (launches.empty()) return std::nullopt;
  const Call& longest = trace.calls[std::ranges::max(
      launches, {}, [&](std::size_t place) { return evidence.index.commandOf(place).length; })];
  const std::string_view name = nameIn(trace, trace.labelOf(longest));
  return Proposal{
      .change = "Larger work-groups",
      .cause = fmt::format("{} ran over {}{}.", inQuotes(name), describeLaunch(longest),
                           longest.group[0] == 0 ? ", and no useful group divides that range"
                                                 : ", which leaves most of a GPU idle"),
      .mend =
          "Give clEnqueueNDRangeKernel a local size such as 16×16 or 256, round the range up to a "
          "multiple of it, and let the kernel return where it is past the edge.",
      .calls = std::move(launches),
      .time = Spans(std::move(commands)).within(evidence.activity.during(Part::kernels))};
}

}  // namespace clferry::trace
