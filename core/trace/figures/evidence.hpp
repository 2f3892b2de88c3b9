#pragma once

#include "core/trace/figures/measured.hpp"
#include "core/trace/index/activity.hpp"
#include "core/trace/report.hpp"

namespace clferry::trace {

/// All that a report is drawn from. The activity must outlive it.
struct Evidence {
  explicit Evidence(const Activity& from)
      : trace(from.trace()), index(from.index()), activity(from), measured(trace) {}

  const Trace& trace;
  const Index& index;
  const Activity& activity;
  Measured measured;
};

// Each has the largest first.
std::vector<CallTotal> callTotalsOf(const Trace& trace);
std::vector<KernelTotal> kernelTotalsOf(const Index& index);
std::vector<TransferTotal> transferTotalsOf(Evidence& evidence);
std::vector<Finding> findingsOf(Evidence& evidence);

/// Of a report that has its split and its totals.
std::string verdictOn(const Report& report);
std::string whyEmptyOf(const Trace& trace);
std::vector<std::string> noticesOf(const Evidence& evidence, const Report& report);

}  // namespace clferry::trace
