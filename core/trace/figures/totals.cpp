#include <algorithm>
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
  if (call.action != Action::map && call.action != Action::unmap) {
    return trace.names.at(call.function).find("Migrate") == std::string::npos;
  }
  if (trace.devices.at(call.device).sharesHostMemory) return false;
  return call.action == Action::map ? (call.flags & flag::mapInvalidate) == 0
                                    : (call.flags & (flag::mapWrite | flag::mapInvalidate)) != 0;
}

/// The rate of the reference copy on the call's path, by the clock that timed the call.
std::optional<Rate> limitFor(const Call& call, Millis atStake, Measured& measured) {
  const Call plain{.device = call.device};
  Route copy = routeLike(plain, call.bytes, Technique::pinned);
  copy.key = "copy/enqueue";
  const auto times = call.action == Action::copy
                         ? measured.timesOf(copy, call.bytes, atStake)
                         : measured.pinnedTimesOf(plain, call.bytes, atStake);
  if (!times) return std::nullopt;
  const bool byEvents = call.command && !call.blocking && times->byEvents;
  const Millis time = byEvents ? times->byEvents->median : times->moving.median;
  return time > Millis{} ? std::optional(rateOf(call.bytes, time)) : std::nullopt;
}

std::string nameOfTransfer(const Call& call, const Trace& trace) {
  return fmt::format("{}{}, {}{}{}{}", nameIn(trace, call.function),
                     call.createsCopy() ? " with COPY_HOST_PTR" : "", formatBytes(call.bytes),
                     call.host == HostMemory::none ? "" : ", ", describe(call.host),
                     call.staged ? ", staged" : "");
}

}  // namespace

std::vector<CallTotal> callTotalsOf(const Trace& trace) {
  std::vector<CallTotal> totals(trace.names.size());
  for (const Call& call : trace.calls) {
    CallTotal& total = totals.at(call.function);
    if (total.count++ == 0) total.name = nameIn(trace, call.function);
    if (call.error == 0) total.bytes += call.bytes;
    total.host += call.end - call.start;
  }
  return ranked(std::move(totals), &CallTotal::host);
}

std::vector<KernelTotal> kernelTotalsOf(const Trace& trace) {
  std::vector<KernelTotal> totals(trace.names.size());
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (call.action != Action::launch || call.error != 0) continue;
    KernelTotal& total = totals.at(call.kernel);
    if (total.count++ == 0 || call.deviceTime() > trace.calls[total.longest].deviceTime())
      total.longest = i;
    total.device += call.deviceTime();
  }
  totals = ranked(std::move(totals), &KernelTotal::device);
  for (KernelTotal& total : totals) {
    total.name = nameIn(trace, trace.calls[total.longest].kernel);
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
  std::map<std::tuple<std::uint32_t, Bytes, HostMemory, bool, std::uint32_t>, Sum> sums;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (!call.isTransfer() || call.error != 0) continue;
    Sum& sum = sums[{call.function, call.bytes, call.host, call.staged, call.device}];
    const Nanos time = evidence.activity.movingTime(call);
    ++sum.total.count;
    sum.total.bytes += call.bytes;
    sum.total.time += time;
    if (call.command || (call.returned && (call.blocking || call.createsCopy()))) {
      sum.timedBytes += call.bytes;
    }
    if (time > sum.longest) std::tie(sum.longest, sum.total.longest) = std::pair(time, i);
  }
  std::vector<TransferTotal> totals;
  totals.reserve(sums.size());
  for (const auto& [key, sum] : sums) {
    TransferTotal& total = totals.emplace_back(sum.total);
    const Call& call = trace.calls[total.longest];
    total.name = nameOfTransfer(call, trace);
    if (copiesBytes(call, trace) && sum.timedBytes > 0 && total.time > Millis{}) {
      total.rate = rateOf(sum.timedBytes, total.time);
    }
  }
  totals = ranked(std::move(totals), &TransferTotal::time);
  for (TransferTotal& total :
       std::span(totals).first(std::min(totals.size(), transfersWithLimits))) {
    // A limit matters less than a saving that bears on the same time.
    if (total.rate)
      total.limit = limitFor(trace.calls[total.longest], total.time / 4, evidence.measured);
  }
  return totals;
}

}  // namespace clferry::trace
