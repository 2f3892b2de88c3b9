#include "core/trace/loop/pace.hpp"

#include <set>

namespace clferry::trace {
namespace {

constexpr std::size_t fewestIterations = 3;
constexpr std::size_t usualStretches = 8;

/// A stretch holds several calls, so that threads which move in step, or a frame that is slow at
/// regular times, do not bend the median. What is left over is the start.
void findTypical(Pace& pace, std::span<const Nanos> marks, std::size_t threads) {
  const std::size_t gaps = marks.size() - 1;
  const std::size_t each = std::min(std::max(threads, gaps / usualStretches), gaps / 2);
  std::vector<Span> stretches;
  for (std::size_t last = gaps; last >= each; last -= each)
    stretches.push_back({marks[last - each], marks[last]});
  std::ranges::stable_sort(stretches, {}, [](Span span) { return span.high - span.low; });
  const std::ptrdiff_t count = std::ssize(stretches);
  std::vector middle(stretches.begin() + count / 4, stretches.end() - (count + 3) / 4);
  pace.span = {marks.front(), marks.back()};
  pace.inTypical = middle.size() * each;
  pace.typical = Spans(std::move(middle));
}

}  // namespace

Nanos endOfWork(const Index& index, std::size_t call) {
  const Command& command = index.commandOf(call);
  return std::max(index.trace().calls[call].end, command.timed() ? command.span.high : Nanos());
}

std::vector<Pace> pacesOf(const Index& index, const std::vector<Step>& steps) {
  const Trace& trace = index.trace();
  std::vector<Pace> paces(steps.empty() ? 0 : std::ranges::max(steps) + 1);
  for (Place place = 0; place < steps.size(); ++place) {
    if (steps[place] != 0) paces[steps[place]].calls.push_back(place);
  }
  std::vector<std::vector<Nanos>> marks(paces.size());
  std::map<std::uint32_t, Nanos> workOfThreads;
  Nanos allWork{};
  Nanos doneBy{};
  for (Place place = 0; place < steps.size(); ++place) {
    if (paces[steps[place]].calls.size() < fewestIterations) continue;
    doneBy = std::max(doneBy, endOfWork(index, place));
    marks[steps[place]].push_back(doneBy);
    workOfThreads[trace.calls[place].thread] += index.commandOf(place).length;
    allWork += index.commandOf(place).length;
  }
  for (std::size_t step = 0; step < paces.size(); ++step) {
    if (marks[step].empty()) continue;
    std::set<std::uint32_t> threads;
    for (const Place place : paces[step].calls) threads.insert(trace.calls[place].thread);
    Nanos work{};
    for (const std::uint32_t thread : threads) work += workOfThreads.at(thread);
    paces[step].onIdleThreads = work < allWork / 10;
    findTypical(paces[step], marks[step], threads.size());
  }
  std::erase_if(paces, [](const Pace& pace) { return pace.typical.length() == Nanos(); });
  return paces;
}

}  // namespace clferry::trace
