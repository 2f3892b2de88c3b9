#include <set>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/loop/steps.hpp"
#include "core/trace/rules/own_time.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {
namespace {

/// The programs from which one step's kernel came.
struct Versions {
  std::set<std::uint64_t> codes;
  std::set<std::uint64_t> later;     ///< Those that came after the step's first iteration.
  std::set<std::size_t> iterations;  ///< In which a new one came.
  std::uint32_t name = 0;
};

/// A library builds one kernel for several types or sizes, but it has met them all after an
/// iteration or two.
std::vector<Versions> changingKernels(const Trace& trace, const Loop& loop) {
  const std::vector<Step> steps = stepsOf(trace);
  std::map<Step, Versions> all;
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    if (call.action != Action::launch || steps[place] == 0 || !loop.holds(call)) continue;
    const Kernel& kernel = trace.kernels.at(call.kernel);
    Versions& versions = all[steps[place]];
    if (!versions.codes.insert(kernel.code).second) continue;
    versions.name = kernel.name;
    versions.iterations.insert(loop.iterationAt(place));
    if (versions.iterations.size() > 1) versions.later.insert(kernel.code);
  }
  std::vector<Versions> changing;
  for (auto& [step, versions] : all) {
    if (versions.iterations.size() >= fewestRepeats) changing.push_back(std::move(versions));
  }
  return changing;
}

}  // namespace

std::optional<Proposal> bakedConstant(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  const auto changing =
      evidence.loop ? changingKernels(trace, *evidence.loop) : std::vector<Versions>();
  if (changing.empty()) return std::nullopt;
  std::set<std::uint64_t> codes;
  for (const Versions& versions : changing)
    codes.insert(versions.later.begin(), versions.later.end());
  Places builds;
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    if (call.action == Action::build && codes.contains(call.hash)) builds.push_back(place);
  }
  const Builds all = withAllOfBuilds(evidence, builds, [&](const Call& launch) {
    return codes.contains(trace.kernels.at(launch.kernel).code);
  });
  return Proposal{
      .change = "Passing the changing number as an argument",
      .cause = fmt::format("{} gave {} a new source or new options as the loop went on.",
                           countOf(builds.size(), "build"),
                           inQuotes(nameIn(trace, changing.front().name))),
      .mend =
          "If only a number differs between them, make it an argument of the kernel, build "
          "once before the loop, and set it with clSetKernelArg.",
      .calls = std::move(builds),
      .time = all.time,
      .saving = all.saving,
      .ofHostTime = true};
}

}  // namespace clferry::trace
