#include <set>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/own_time.hpp"

namespace clferry::trace {
namespace {

bool makesContextOrQueue(const Trace& trace, const Call& call) {
  return call.action == Action::setUp && call.error == 0 &&
         (trace.isCallOf(call, "clCreateContext") || trace.isCallOf(call, "clCreateCommandQueue"));
}

/// The lines at which a library sets itself up, and does next to none of the kernels' work. All
/// that they do would move out of the loop.
std::set<Line> linesThatOnlySetUp(const Evidence& evidence, const Places& makings) {
  const Trace& trace = evidence.trace;
  std::map<Line, Nanos> kernelsOf;
  for (const std::size_t place : makings) {
    const Origin& origin = trace.originOf(trace.calls[place]);
    if (origin.line.isUsers() && !origin.libraries.empty()) kernelsOf.try_emplace(origin.line);
  }
  Nanos all{};
  for (std::size_t place = makings.front(); place < trace.calls.size(); ++place) {
    if (!trace.calls[place].runsKernels()) continue;
    const auto line = kernelsOf.find(trace.originOf(trace.calls[place]).line);
    if (line != kernelsOf.end()) line->second += evidence.index.commandOf(place).length;
    all += evidence.index.commandOf(place).length;
  }
  std::set<Line> lines;
  for (const auto& [line, time] : kernelsOf) {
    if (time < all / 5) lines.insert(line);
  }
  return lines;
}

}  // namespace

std::optional<Proposal> setUpInLoop(Evidence& evidence) {
  if (!evidence.loop) return std::nullopt;
  const Trace& trace = evidence.trace;
  const Loop& loop = *evidence.loop;
  Places makings;
  std::set<std::size_t> iterations;
  // The first iteration's own set-up would stay. It is over by that one's last kernel.
  std::size_t first = loop.firsts.at(1) - 1;
  while (first > loop.firsts.front() && !trace.calls[first].runsKernels()) --first;
  for (std::size_t place = first; place < trace.calls.size(); ++place) {
    if (!loop.holds(trace.calls[place]) || !makesContextOrQueue(trace, trace.calls[place]))
      continue;
    makings.push_back(place);
    iterations.insert(loop.iterationAt(place));
  }
  if (iterations.size() < 2 || iterations.size() * 2 < loop.iterations) return std::nullopt;
  const auto [repeats, builds] = repeatedBuilds(evidence);
  const std::set<Line> lines = linesThatOnlySetUp(evidence, makings);
  Places calls;
  for (std::size_t place = makings.front(); place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    if (!loop.holds(call)) break;
    // A library may send its own tables as it sets up. A binding sends only what the user gives it.
    if (call.isTransfer() && trace.originOf(call).library().starts_with("pyopencl")) continue;
    const bool ofObject = partOf(call) == Part::allocating;
    if (call.action == Action::setUp || ofObject ||
        std::ranges::binary_search(builds.calls, place) ||
        lines.contains(trace.originOf(call).line))
      calls.push_back(place);
  }
  const Spans time =
      timeInCalls(evidence, calls)
          .with(builds.time.within(Spans({{trace.calls[first].end, loop.span.high}})))
          .without(evidence.activity.during(Part::kernels));
  return Proposal{
      .change = "Setting up once",
      .cause = fmt::format("The loop made a context or a queue {}, and repeated {}.",
                           countOf(makings.size(), "time"), countOf(repeats.size(), "build")),
      .mend =
          "Make the context, the queue, the programs and the buffers once, before the loop. If "
          "a library's object holds them, make that once and use it for every frame.",
      .calls = std::move(calls),
      .time = time,
      .saving = time.length(),
      .ofHostTime = true,
      .inAnyLibrary = true};
}

}  // namespace clferry::trace
