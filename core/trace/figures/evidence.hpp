#pragma once

#include "core/trace/figures/measured.hpp"
#include "core/trace/index/activity.hpp"
#include "core/trace/report.hpp"

namespace clferry::trace {

/// All that a report is drawn from. The activity must outlive it.
struct Evidence {
  explicit Evidence(const Activity& from)
      : trace(from.trace()),
        index(from.index()),
        activity(from),
        measured(trace),
        lines(from),
        loop(loopOf(from)) {}

  const Trace& trace;
  const Index& index;
  const Activity& activity;
  Measured measured;
  LineTimes lines;
  std::optional<Loop> loop;
};

// Each has the largest first.
std::vector<CallTotal> callTotalsOf(const Trace& trace);
std::vector<KernelTotal> kernelTotalsOf(const Index& index);
std::vector<TransferTotal> transferTotalsOf(Evidence& evidence);

struct Findings {
  std::vector<Finding> worthMaking;
  std::vector<Finding> tooSmall;
};
Findings findingsOf(Evidence& evidence);

/// Of a report that has its split and its totals.
std::string verdictOn(const Evidence& evidence, const Report& report);
/// Of a report that has its findings too.
std::vector<NextStep> nextStepsOf(const Evidence& evidence, const Report& report);
std::string whyEmptyOf(const Trace& trace);
std::vector<std::string> noticesOf(const Evidence& evidence, const Report& report);

}  // namespace clferry::trace
