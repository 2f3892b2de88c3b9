#pragma once

#include <string>

#include "core/analysis/changes/changes.hpp"

namespace clferry {

/// A run for the terminal: a ranked table with a finding for each group.
std::string resultsTable(const Run& run, const Results& results);
std::string resultsTables(NamedRuns runs);

/// A row for each case of either run, what differs between them, and a summary.
std::string changesTable(const Changes& changes);

}  // namespace clferry
