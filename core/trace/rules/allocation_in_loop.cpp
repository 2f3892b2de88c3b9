#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

/// Objects of one size and with the same flags.
struct LikeObjects {
  Places remade;            ///< Where one that was released would have done.
  std::vector<Span> calls;  ///< Of making those, and of releasing the ones before them.
  /// The releases of those that no later one has taken the place of, the earliest first.
  std::set<Place> releases;
};

/// An object in the program's own memory serves only that memory, and one that the host may not
/// write to cannot be given new data.
bool couldBeReused(const Call& making) {
  return making.source == 0 && (!making.createsCopy() || hostMayWrite(making));
}

std::vector<LikeObjects> likeObjectsOf(const Index& index) {
  const Trace& trace = index.trace();
  std::map<std::tuple<std::uint32_t, std::uint32_t, Bytes, std::uint32_t,
                      std::array<std::uint32_t, 3>, std::uint64_t>,
           LikeObjects>
      kinds;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    const auto life = call.action == Action::allocate ? index.lifeOf(call.object) : std::nullopt;
    if (!life || !couldBeReused(call)) continue;
    const std::uint64_t memory = (call.flags & flag::useHostPtr) == 0 ? 0 : call.hostAddress;
    LikeObjects& kind =
        kinds[{call.process, call.device, call.bytes, call.flags, call.range, memory}];
    if (!kind.releases.empty() && *kind.releases.begin() < i) {
      const Call& release = trace.calls[kind.releases.extract(kind.releases.begin()).value()];
      kind.remade.push_back(i);
      kind.calls.insert(kind.calls.end(), {{release.start, release.end}, {call.start, call.end}});
    }
    if (life->released != nowhere) kind.releases.insert(life->released);
  }
  std::vector<LikeObjects> repeated;
  for (auto& [key, kind] : kinds) {
    if (kind.remade.size() >= fewestRepeats) repeated.push_back(std::move(kind));
  }
  return repeated;
}

/// What a new object costs beyond a reused one.
struct Cost {
  Millis inCalls{};  ///< In making and releasing it, which a trace can tell apart.
  Millis inUse{};    ///< In its first use, in which drivers do most of an allocation.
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
    return Cost{before->allocating};
  const Millis more = before->whole.median - after->whole.median;
  // Making a copy is that object's first use.
  const Millis inCalls = call.createsCopy() ? Millis() : before->allocating;
  return Cost{before->allocating, std::max(more - inCalls, Millis())};
}

// On a CPU device an object comes from malloc. The routes recycle its pages, while a program may
// give them back to the system each time, and pay for new ones. Larger objects always do that.
std::optional<Millis> costOfFirstUse(Evidence& evidence, const Call& call, Millis inCalls,
                                     Millis atStake) {
  constexpr Bytes neverRecycled = Bytes{36} << 20;
  const auto own = costOf(evidence, call, call.bytes, atStake);
  const bool fromMalloc = evidence.trace.devices.at(call.device).type == DeviceType::cpu &&
                          call.bytes >= smallestFrame && call.bytes < neverRecycled;
  const auto withNewPages =
      fromMalloc ? costOf(evidence, call, neverRecycled, atStake) : std::nullopt;
  if (!own) return std::nullopt;
  const bool givesPagesBack = withNewPages && withNewPages->inUse > own->inUse &&
                              inCalls - own->inCalls > (withNewPages->inCalls - own->inCalls) / 2;
  return givesPagesBack ? withNewPages->inUse : own->inUse;
}

// The route's first use is a write, by one thread. A kernel on a CPU shares the new pages out among
// all of its threads. And no use can lose more time than it took.
Millis savingInFirstUses(const Evidence& evidence, const Places& remade, Millis each,
                         std::vector<Span>& spans) {
  Millis sum{};
  for (const std::size_t made : remade) {
    const Call& making = evidence.trace.calls[made];
    const std::size_t first =
        making.createsCopy() ? made : evidence.index.lifeOf(making.object).value().firstUsed;
    if (first == nowhere) continue;
    const Call& use = evidence.trace.calls[first];
    const Device& device = evidence.trace.devices.at(use.device);
    const Command& command = evidence.index.commandOf(first);
    const Span span{command.timed() ? command.ready : use.start,
                    command.timed() ? command.span.high : use.end};
    const bool shared = use.runsKernels() && device.type == DeviceType::cpu;
    const Millis took = span.high - span.low + (use.blocking ? Nanos() : use.end - use.start);
    sum += std::min(took, shared ? each / device.units : each);
    spans.push_back(span);
  }
  return sum;
}

}  // namespace

std::optional<Proposal> allocationInLoop(Evidence& evidence) {
  Proposal proposal{.change = "Reusing buffers", .saving = Millis()};
  bool copies = false;
  bool images = false;
  std::vector<Span> uses;
  for (LikeObjects& kind : likeObjectsOf(evidence.index)) {
    const Call& call = evidence.trace.calls[kind.remade.front()];
    const auto count = static_cast<double>(kind.remade.size());
    const Spans inCalls(std::move(kind.calls));
    // No driver is slower than this to give an object its pages.
    const Millis atStake =
        inCalls.length() + Millis(count * (0.2 + static_cast<double>(call.bytes) / 1e6));
    // A library has objects of many sizes, whose calls add up though none is worth measuring.
    const auto each =
        worthMeasuring(evidence, atStake)
            ? costOfFirstUse(evidence, call, Millis(inCalls.length()) / count, atStake)
            : Millis();
    if (!each && evidence.measured.empty()) continue;
    const Millis allocating = inCalls.within(evidence.activity.during(Part::allocating)).length();
    const Millis inUse = savingInFirstUses(evidence, kind.remade, each.value_or(Millis()), uses);
    *proposal.saving += call.createsCopy() ? std::max(allocating, inUse) : allocating + inUse;
    proposal.time = proposal.time.with(inCalls);
    proposal.calls.insert(proposal.calls.end(), kind.remade.begin(), kind.remade.end());
    copies = copies || call.createsCopy();
    images = images || call.image;
  }
  proposal.time = proposal.time.with(Spans(std::move(uses)));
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
