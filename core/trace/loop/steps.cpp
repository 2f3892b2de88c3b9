#include "core/trace/loop/steps.hpp"

#include <tuple>

namespace clferry::trace {
namespace {

template <class Key>
std::uint32_t numberIn(std::map<Key, std::uint32_t>& numbers, const Key& key) {
  return numbers.try_emplace(key, static_cast<std::uint32_t>(numbers.size() + 1)).first->second;
}

/// For each site, a number for the user's lines on its stack, or 0 if it has none. Addresses would
/// not do: a compiler unrolls loops, and Python changes its own stack as it warms up.
std::vector<std::uint32_t> pathsOfSites(const Trace& trace) {
  std::map<std::pair<std::uint32_t, Line>, std::uint32_t> numbers;
  std::vector<std::uint32_t> paths(trace.sites.size());
  for (std::size_t place = 1; place < paths.size(); ++place) {
    const Site& site = trace.sites[place];
    if (!site.origin.line.isUsers()) continue;
    paths[place] = paths.at(site.caller);
    if (site.origin.line != trace.sites[site.caller].origin.line)
      paths[place] = numberIn(numbers, {paths[place], site.origin.line});
  }
  return paths;
}

bool isStep(const Call& call) {
  const bool finishes = call.action == Action::wait && call.queue != 0 && call.waitList.count == 0;
  return call.error == 0 && (call.runsKernels() || call.isTransfer() || finishes);
}

}  // namespace

std::vector<Step> stepsOf(const Trace& trace) {
  const std::vector<std::uint32_t> paths = pathsOfSites(trace);
  std::map<std::tuple<std::uint32_t, std::uint64_t, Action, std::uint32_t>, Step> numbers;
  std::vector<Step> steps(trace.calls.size());
  for (std::size_t place = 0; place < steps.size(); ++place) {
    const Call& call = trace.calls[place];
    if (!isStep(call)) continue;
    const std::uint32_t path = paths.at(call.site);
    steps[place] = numberIn(numbers, {path, path == 0 ? trace.sites[call.site].address : 0,
                                      call.action, trace.labelOf(call)});
  }
  return steps;
}

}  // namespace clferry::trace
