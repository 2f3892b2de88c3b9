#pragma once

#include "core/run/supervisor/job.hpp"
#include "core/trace/figures/measured.hpp"

namespace clferry::trace {

/// The routes that a trace's findings and limits rest on, for one of the program's devices. Those
/// with the most of its time at stake come first.
struct Need {
  Device device;
  std::vector<Route> routes{};
};
using Needs = std::vector<Need>;

Needs needsOf(const Trace& trace);

/// Measures them within about 10 s. Nothing if there is no such device here.
std::optional<Job> savingsJob(const Needs& needs, const Catalog& catalog,
                              const Inventory& inventory);

/// Puts the job's runs into the trace's notes.
void addRuns(Notes& notes, const Runs& runs);

}  // namespace clferry::trace
