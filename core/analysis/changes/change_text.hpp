#pragma once

#include "core/analysis/changes/changes.hpp"
#include "core/report/table.hpp"

namespace clferry {

report::Columns<Change> changeColumns();

/// The later run's own table, with the comparison in place of its other figures.
report::Table comparedTable(const Results& later, const Changes& changes);

/// One sentence on the chosen cases: how many changed, and which changed most.
std::string summaryOf(const Changes& changes);

/// Sentences on what differs between the runs, and on whether the machine itself moved.
std::vector<std::string> caveatsOf(const Changes& changes);

/// Why a case fails the regression gate, or why its passing proves little. Empty if neither is so.
std::string gateRemarkOn(const Change& change, double tolerance);

/// "Device: A → B. Size: …". Empty if nothing differs.
std::string describeDifferences(std::span<const Run* const> runs);

}  // namespace clferry
