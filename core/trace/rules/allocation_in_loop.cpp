#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

/// Objects of one size and with the same flags.
struct LikeObjects {
  Places remade;               ///< Where one that was released would have done.
  std::vector<Span> calls;     ///< Of making those, and of releasing the ones before them.
  std::vector<Span> releases;  ///< Of those that no later one has taken the place of.
};

std::vector<LikeObjects> likeObjectsOf(const Trace& trace) {
  std::map<std::tuple<std::uint32_t, std::uint32_t, Bytes, std::uint32_t, bool>, LikeObjects> kinds;
  std::map<Id, LikeObjects*> kindOf;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (call.error != 0 || call.object == 0 || !call.returned) continue;
    if (call.action == Action::allocate && trace.names.at(call.function) != "clCreateSubBuffer") {
      LikeObjects& kind = kinds[{call.process, call.device, call.bytes, call.flags, call.image}];
      kindOf[call.object] = &kind;
      if (kind.releases.empty()) continue;
      kind.remade.push_back(i);
      kind.calls.insert(kind.calls.end(), {kind.releases.back(), {call.start, call.end}});
      kind.releases.pop_back();
    } else if (call.action == Action::release && call.flags != 0) {
      if (const auto kind = kindOf.extract(call.object))
        kind.mapped()->releases.push_back({call.start, call.end});
    }
  }
  std::vector<LikeObjects> repeated;
  for (auto& [key, kind] : kinds) {
    if (kind.remade.size() >= fewestRepeats) repeated.push_back(std::move(kind));
  }
  return repeated;
}

Places transfersWith(const Trace& trace, const Places& allocations) {
  std::set<Id> objects;
  for (const std::size_t place : allocations) objects.insert(trace.calls[place].object);
  Places transfers;
  for (std::size_t i = 0; i < trace.calls.size() && !objects.empty(); ++i) {
    if (trace.calls[i].sends() && objects.contains(trace.calls[i].object)) transfers.push_back(i);
  }
  return transfers;
}

/// What a new object costs beyond a reused one.
struct Cost {
  Saving whole;    ///< With its first use, in which drivers do most of an allocation.
  Millis inCalls;  ///< In making and releasing it, which is all that a trace can tell apart.
};

/// For an object like the call's, measured with a frame of `measuredAt`.
std::optional<Cost> costOf(Evidence& evidence, const Call& call, Bytes measuredAt, Millis atStake) {
  Technique kept = (call.flags & flag::useHostPtr) != 0 ? Technique::useHostPtr : Technique::write;
  if ((call.flags & flag::allocHostPtr) != 0) kept = Technique::allocHostPtr;
  const Technique anew = call.createsCopy() ? Technique::copyHostPtr : kept;
  const auto before = evidence.measured.timesOf(routeLike(call, measuredAt, anew, ObjectUse::fresh),
                                                call.bytes, atStake);
  const auto after =
      evidence.measured.timesOf(routeLike(call, measuredAt, kept), call.bytes, atStake);
  if (!before || !after) return std::nullopt;
  if (compare(before->whole, after->whole).verdict != Verdict::slower)
    return Cost{{}, before->allocating};
  const auto slow = before->whole.interval().value();
  const auto fast = after->whole.interval().value();
  return Cost{{before->whole.median - after->whole.median,
               {std::max(slow.low - fast.high, Millis()), slow.high - fast.low}},
              before->allocating};
}

// On a CPU device an object comes from malloc. The routes recycle its pages, while a program may
// give them back to the system each time, and pay for new ones. Larger objects always do that.
std::optional<Saving> savingOfOne(Evidence& evidence, const Call& call, Millis inCalls,
                                  Millis atStake) {
  constexpr Bytes neverRecycled = Bytes{36} << 20;
  const auto own = costOf(evidence, call, call.bytes, atStake);
  const bool fromMalloc = evidence.trace.devices.at(call.device).type == DeviceType::cpu &&
                          call.bytes >= smallestFrame && call.bytes < neverRecycled;
  const auto withNewPages =
      fromMalloc ? costOf(evidence, call, neverRecycled, atStake) : std::nullopt;
  if (!own) return std::nullopt;
  const bool givesPagesBack = withNewPages && withNewPages->whole.time > own->whole.time &&
                              inCalls - own->inCalls > (withNewPages->inCalls - own->inCalls) / 2;
  return givesPagesBack ? withNewPages->whole : own->whole;
}

}  // namespace

std::optional<Proposal> allocationInLoop(Evidence& evidence) {
  Proposal proposal{.change = "Reusing buffers", .saving = Saving()};
  bool copies = false;
  bool images = false;
  for (LikeObjects& kind : likeObjectsOf(evidence.trace)) {
    const Call& call = evidence.trace.calls[kind.remade.front()];
    const auto count = static_cast<double>(kind.remade.size());
    const Spans inCalls(std::move(kind.calls));
    // No driver is slower than this to give an object its pages.
    const Millis atStake =
        inCalls.length() + Millis(count * (0.2 + static_cast<double>(call.bytes) / 1e6));
    if (!worthMeasuring(evidence, atStake)) continue;
    const auto each = savingOfOne(evidence, call, Millis(inCalls.length()) / count, atStake);
    if (!each) continue;
    const Spans allocating = inCalls.within(evidence.activity.during(Part::allocating));
    const Saving measured = each->times(count);
    *proposal.saving +=
        measured.time > allocating.length() ? measured : Saving::exactly(allocating.length());
    proposal.time = proposal.time.with(inCalls);
    proposal.calls.insert(proposal.calls.end(), kind.remade.begin(), kind.remade.end());
    copies = copies || call.createsCopy();
    images = images || call.image;
  }
  proposal.time =
      proposal.time.with(waitsFor(evidence, transfersWith(evidence.trace, proposal.calls)));
  if (images) proposal.change = "Reusing buffers and images";
  proposal.cause = fmt::format("{} were made when a like one had been released.",
                               describeCalls(evidence.trace, proposal.calls, "object"));
  proposal.mend = fmt::format("Call {} once, before the loop, and clReleaseMemObject after it.{}",
                              images ? "clCreateBuffer and clCreateImage" : "clCreateBuffer",
                              copies ? " In place of CL_MEM_COPY_HOST_PTR, fill the object with "
                                       "clEnqueueWriteBuffer or clEnqueueWriteImage."
                                     : "");
  return proposal;
}

}  // namespace clferry::trace
