#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/own_time.hpp"

namespace clferry::trace {

std::optional<Proposal> buildInLoop(Evidence& evidence) {
  auto [repeats, all] = repeatedBuilds(evidence);
  return Proposal{
      .change = "Building each program once",
      .cause = fmt::format("{} had the same source, headers and options as an earlier one.",
                           countOf(repeats.size(), "build")),
      .mend =
          "Call clBuildProgram and clCreateKernel once, before the loop, and keep the context, "
          "the program and its kernels. In the loop, call only clSetKernelArg and "
          "clEnqueueNDRangeKernel.",
      .calls = std::move(repeats),
      .time = all.time,
      .saving = all.saving,
      .ofHostTime = true};
}

}  // namespace clferry::trace
