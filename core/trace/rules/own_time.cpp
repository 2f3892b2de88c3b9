#include "core/trace/rules/own_time.hpp"

#include <set>
#include <tuple>
#include <utility>

namespace clferry::trace {
namespace {

/// A thread's calls about programs and kernels, with no other call between them.
struct Row {
  Places calls;
  bool needless = false;
  bool needed = false;
};

/// The host's time on a script's lines that make these builds and give no device any work. Only
/// samples show what a binding does before its first call and after its last.
Millis hostTimeOfLines(const Evidence& evidence, const Places& builds) {
  const Trace& trace = evidence.trace;
  std::set<Line> lines;
  for (const std::size_t place : builds) {
    const Origin& origin = trace.originOf(trace.calls[place]);
    if (origin.inPython && origin.line.isUsers() && origin.library() == "pyopencl")
      lines.insert(origin.line);
  }
  if (lines.empty()) return {};
  for (const Call& call : trace.calls) {
    if (call.runsKernels() || call.isTransfer()) lines.erase(trace.originOf(call).line);
  }
  return evidence.lines.ofLibrariesAt(
      lines, {trace.calls[builds.front()].start, trace.calls[builds.back()].end});
}

}  // namespace

bool areOfOneStatement(const Trace& trace, const Call& first, const Call& second) {
  const Origin& one = trace.originOf(first);
  const Origin& other = trace.originOf(second);
  const int apart = other.line.number - one.line.number;
  return one.inPython && one.line.isUsers() && one.line.file == other.line.file &&
         (apart == 0 || apart == 1);
}

Spans timeInCalls(const Evidence& evidence, const Places& calls) {
  const Trace& trace = evidence.trace;
  std::vector<Span> spans;
  std::vector<const Call*> lastOfThreads(trace.threads.size());
  auto next = calls.begin();
  for (std::size_t place = 0; next != calls.end(); ++place) {
    const Call& call = trace.calls[place];
    const Call* last = std::exchange(lastOfThreads.at(call.thread), nullptr);
    if (place != *next) continue;
    const bool goesOn = last != nullptr && areOfOneStatement(trace, *last, call);
    spans.push_back({goesOn ? last->end : call.start, call.end});
    lastOfThreads[call.thread] = &call;
    ++next;
  }
  return Spans(std::move(spans)).without(evidence.lines.usersOwn());
}

Builds withAllOfBuilds(const Evidence& evidence, const Places& builds,
                       const std::function<bool(const Call&)>& isOfThose) {
  const Trace& trace = evidence.trace;
  Places calls = builds;
  // Making the program and its kernels would go too, unless that may be for another.
  std::vector<Row> rows(trace.threads.size());
  const auto close = [&](Row& row) {
    if (row.needless && !row.needed) calls.insert(calls.end(), row.calls.begin(), row.calls.end());
    row = {};
  };
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    Row& row = rows.at(call.thread);
    if (call.action != Action::build) {
      close(row);
    } else if (call.hash == 0) {
      row.calls.push_back(place);
    } else {
      (std::ranges::binary_search(builds, place) ? row.needless : row.needed) = true;
    }
  }
  std::ranges::for_each(rows, close);
  std::ranges::sort(calls);
  std::vector<Span> preparing;
  for (const auto& [place, span] : evidence.activity.preparations()) {
    if (isOfThose(trace.calls[place])) preparing.push_back(span);
  }
  const Spans all = timeInCalls(evidence, calls).with(Spans(std::move(preparing)));
  const Spans building = all.within(evidence.activity.during(Part::building));
  const Spans between = all.within(evidence.activity.during(Part::host));
  return {
      std::move(calls), building.with(between),
      building.length() + std::max<Millis>(between.length(), hostTimeOfLines(evidence, builds))};
}

std::pair<Places, Builds> repeatedBuilds(const Evidence& evidence) {
  const Trace& trace = evidence.trace;
  using Key = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::uint64_t>;
  std::set<Key> built;
  std::map<Key, Id> firstPrograms;
  const auto keyOf = [&](const Call& launch) {
    const Kernel& kernel = trace.kernels.at(launch.kernel);
    return Key{launch.process, launch.device, kernel.name, kernel.code};
  };
  Places repeats;
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    if (call.action == Action::launch)
      firstPrograms.try_emplace(keyOf(call), trace.kernels.at(call.kernel).program);
    if (call.action == Action::build && call.hash != 0 && call.error == 0 &&
        !built.insert({call.process, call.device, call.function, call.hash}).second)
      repeats.push_back(place);
  }
  if (repeats.empty()) return {};
  Builds all = withAllOfBuilds(evidence, repeats, [&](const Call& launch) {
    return trace.kernels.at(launch.kernel).program != firstPrograms.at(keyOf(launch));
  });
  return {std::move(repeats), std::move(all)};
}

}  // namespace clferry::trace
