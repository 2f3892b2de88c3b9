#pragma once

#include "core/trace/figures/activity.hpp"
#include "core/trace/figures/measured.hpp"

namespace clferry::trace {

/// All that a report is drawn from. The trace must outlive it.
struct Evidence {
  explicit Evidence(const Trace& from) : trace(from), activity(from), measured(from) {}

  const Trace& trace;
  Activity activity;
  Measured measured;
};

// Each has the largest first.
std::vector<CallTotal> callTotalsOf(const Trace& trace);
std::vector<KernelTotal> kernelTotalsOf(const Trace& trace);
std::vector<TransferTotal> transferTotalsOf(Evidence& evidence);
std::vector<Finding> findingsOf(Evidence& evidence);

/// Of a report that has its split and its totals.
std::string verdictOn(const Report& report);
std::string whyEmptyOf(const Trace& trace);
std::vector<std::string> noticesOf(const Evidence& evidence, const Report& report);

}  // namespace clferry::trace
