#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

/// A thread's calls about programs and kernels, with no other call between them.
struct Row {
  std::vector<Span> calls;
  bool repeats = false;
  bool buildsAnew = false;
};

void addPreparationsOfRepeats(const Activity& activity, std::vector<Span>& spans) {
  const Trace& trace = activity.trace();
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint64_t, std::uint32_t>, Id>
      firstPrograms;
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    if (call.action != Action::launch) continue;
    const Kernel& kernel = trace.kernels.at(call.kernel);
    const Id first =
        firstPrograms
            .try_emplace({call.process, call.device, kernel.code, kernel.name}, kernel.program)
            .first->second;
    if (kernel.program != first && activity.preparations().contains(place))
      spans.push_back(activity.preparations().at(place));
  }
}

}  // namespace

std::optional<Proposal> buildInLoop(Evidence& evidence) {
  const Trace& trace = evidence.trace;
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::uint64_t>> built;
  Places repeats;
  std::vector<Span> spans;
  // Making the program and its kernels would go too, unless that may be for another.
  std::vector<Row> rows(trace.threads.size());
  const auto close = [&](Row& row) {
    if (row.repeats && !row.buildsAnew)
      spans.insert(spans.end(), row.calls.begin(), row.calls.end());
    row = {};
  };
  for (std::size_t i = 0; i < trace.calls.size(); ++i) {
    const Call& call = trace.calls[i];
    Row& row = rows.at(call.thread);
    if (call.action != Action::build) {
      close(row);
    } else if (call.hash == 0) {
      row.calls.push_back({call.start, call.end});
    } else if (call.error != 0 ||
               built.insert({call.process, call.device, call.function, call.hash}).second) {
      row.buildsAnew = true;
    } else {
      row.repeats = true;
      repeats.push_back(i);
      spans.push_back({call.start, call.end});
    }
  }
  std::ranges::for_each(rows, close);
  if (repeats.empty()) return std::nullopt;
  addPreparationsOfRepeats(evidence.activity, spans);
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
