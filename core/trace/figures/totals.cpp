#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/trace/figures/evidence.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {
namespace {

/// So many of the longest kinds of transfer get their limits measured.
constexpr std::size_t transfersWithLimits = 12;

template <class Total>
std::vector<Total> ranked(std::vector<Total> totals, Millis Total::* time) {
  std::erase_if(totals, [](const Total& total) { return total.count == 0; });
  std::ranges::stable_sort(totals, std::greater{}, time);
  return totals;
}

bool copiesBytes(const Call& call, const Trace& trace) {
  if (call.action != Action::map && call.action != Action::unmap)
    return call.action != Action::migrate;
  if (trace.devices.at(call.device).sharesHostMemory) return false;
  return call.action == Action::map ? (call.flags & flag::mapInvalidate) == 0
                                    : (call.flags & (flag::mapWrite | flag::mapInvalidate)) != 0;
}

/// The rate of the reference copy on the call's path, by the clock that timed the call. A driver
/// may put off what a new object or a map has to copy, a fill reads nothing, and a small transfer's
/// time is mostly its call's. So no reference does the same work as those.
std::optional<Rate> limitFor(const Call& call, const TransferTotal& total, Measured& measured) {
  const bool withHost = call.action == Action::upload || call.action == Action::download;
  if ((!withHost && call.action != Action::copy) || call.bytes < smallestFrame) return std::nullopt;
  // A limit matters less than a saving that bears on the same time.
  const Millis atStake = total.time / 4;
  const Call plain{.device = call.device};
  Route copy = routeLike(plain, call.bytes, Technique::pinned);
  copy.key = "copy/enqueue";
  const auto times = withHost ? measured.pinnedTimesOf(plain, call.bytes, atStake)
                              : measured.timesOf(copy, call.bytes, atStake);
  if (!times) return std::nullopt;
  const bool byEvents = !call.blocking && times->byEvents;
  const Millis time = byEvents ? times->byEvents->median : times->moving.median;
  if (time <= Millis{}) return std::nullopt;
  // A program that beats it had an easier task, such as data that was still in a cache.
  const Rate limit = rateOf(call.bytes, time);
  return total.rate.value().gbPerSecond <= limit.gbPerSecond ? std::optional(limit) : std::nullopt;
}

std::string nameOfTransfer(const Call& call, const Trace& trace, bool withDevice) {
  std::string name(nameIn(trace, call.function));
  if (call.createsCopy()) name += " with COPY_HOST_PTR";
  // Its function goes either way.
  if (call.object == 0 && (call.action == Action::upload || call.action == Action::download))
    name += call.action == Action::upload ? ", upload" : ", download";
  name += ", " + formatBytes(call.bytes);
  if (call.host != HostMemory::none) name += fmt::format(", {}", describe(call.host));
  return withDevice ? fmt::format("{}, device {}", name, call.device) : name;
}

}  // namespace

std::vector<CallTotal> callTotalsOf(const Trace& trace) {
  std::vector<CallTotal> totals(trace.names.size());
  for (std::uint32_t name = 0; name < totals.size(); ++name)
    totals[name].name = nameIn(trace, name);
  for (const Tally& tally : trace.tallies) {
    totals.at(tally.function).count += tally.calls;
    totals.at(tally.function).host += tally.time;
  }
  for (const Call& call : trace.calls) {
    if (call.action == Action::idle || call.action == Action::check) continue;
    CallTotal& total = totals.at(call.function);
    ++total.count;
    if (call.error == 0) total.bytes += call.bytes;
    total.host += call.end - call.start;
  }
  return ranked(std::move(totals), &CallTotal::host);
}

std::vector<KernelTotal> kernelTotalsOf(const Index& index) {
  const Trace& trace = index.trace();
  std::vector<KernelTotal> totals(trace.names.size());
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (!call.runsKernels() || call.error != 0) continue;
    const Command& command = index.commandOf(i);
    KernelTotal& total = totals.at(trace.labelOf(call));
    if (total.count++ == 0 || command.length > index.commandOf(total.longest).length)
      total.longest = i;
    total.device += command.length;
    if (command.timing == Command::Timing::estimated) ++total.estimated;
    std::uint64_t work = trace.kernels.at(call.kernel).code;
    for (std::size_t side = 0; side < 3; ++side)
      work = (work * 31 + call.range.at(side)) * 65'537 + call.group.at(side);
    total.work += work;
  }
  totals = ranked(std::move(totals), &KernelTotal::device);
  for (KernelTotal& total : totals) {
    total.name = nameIn(trace, trace.labelOf(trace.calls[total.longest]));
    total.launch = describeLaunch(trace.calls[total.longest]);
  }
  return totals;
}

std::vector<TransferTotal> transferTotalsOf(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  struct Sum {
    TransferTotal total;
    Nanos longest{-1};
    Bytes timedBytes = 0;
  };
  std::map<std::tuple<std::uint32_t, Bytes, HostMemory, Action, std::uint32_t>, Sum> sums;
  std::set<std::uint32_t> devices;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (!call.isTransfer() || call.error != 0) continue;
    Sum& sum = sums[{call.function, call.bytes, call.host, call.action, call.device}];
    devices.insert(call.device);
    const Command& command = evidence.index.commandOf(i);
    const Nanos time = evidence.activity.movingTime(i);
    ++sum.total.count;
    sum.total.bytes += call.bytes;
    sum.total.time += time;
    if (command.timed() || (call.returned && (call.blocking || call.createsCopy()))) {
      sum.timedBytes += call.bytes;
    }
    if (time > sum.longest) std::tie(sum.longest, sum.total.longest) = std::pair(time, i);
  }
  std::vector<TransferTotal> totals;
  totals.reserve(sums.size());
  for (const auto& [key, sum] : sums) {
    TransferTotal& total = totals.emplace_back(sum.total);
    const Call& call = trace.calls[total.longest];
    total.name = nameOfTransfer(call, trace, devices.size() > 1);
    if (copiesBytes(call, trace) && sum.timedBytes > 0 && total.time > Millis{}) {
      total.rate = rateOf(sum.timedBytes, total.time);
    }
  }
  totals = ranked(std::move(totals), &TransferTotal::time);
  for (TransferTotal& total :
       std::span(totals).first(std::min(totals.size(), transfersWithLimits))) {
    if (total.rate) total.limit = limitFor(trace.calls[total.longest], total, evidence.measured);
  }
  return totals;
}

}  // namespace clferry::trace
