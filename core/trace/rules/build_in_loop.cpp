#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {

std::optional<Proposal> buildInLoop(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  const auto& preparations = evidence.activity.preparations();
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::uint64_t>> built;
  // What a thread does with a program after building it again would go too.
  std::vector<bool> rebuilt(trace.threads.size());
  Places repeats;
  std::vector<Span> spans;
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    if (call.action == Action::build && call.hash != 0 && call.error == 0) {
      const bool again =
          !built.insert({call.process, call.device, call.function, call.hash}).second;
      rebuilt.at(call.thread) = again;
      if (again) repeats.push_back(i);
    }
    if (!rebuilt.at(call.thread)) continue;
    if (call.action == Action::build) spans.push_back({call.start, call.end});
    if (preparations.contains(i)) spans.push_back(preparations.at(i));
  }
  if (repeats.empty()) return std::nullopt;
  const Spans time = Spans(std::move(spans)).within(evidence.activity.during(Part::building));
  return Proposal{
      "Building each program once",
      fmt::format("{} had the same source, headers and options as an earlier one.",
                  countOf(repeats.size(), "build")),
      "Call clBuildProgram and clCreateKernel once, before the loop, and keep the context, the "
      "program and its kernels. In the loop, call only clSetKernelArg and clEnqueueNDRangeKernel.",
      std::move(repeats),
      time,
      time.length()};
}

}  // namespace clferry::trace
