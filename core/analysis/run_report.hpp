#pragma once

#include "core/analysis/changes/changes.hpp"
#include "core/analysis/findings/finding_rules.hpp"
#include "core/report/document.hpp"

// What is said of runs, in the terminal, the window and the HTML page.
namespace clferry {

/// The subject of each is its place among them.
report::Document documentOf(std::span<const Finding> findings);

/// A ranked table for each group, the fits across sizes, and the findings that matter most.
report::Document summaryOf(const Run& run, const Results& results);
report::Document summaryOf(NamedRuns runs);

/// What differs between the runs, a row for each case of either, and a summary.
report::Document documentOf(const Changes& changes);

}  // namespace clferry
