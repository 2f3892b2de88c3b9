#pragma once

#include "core/analysis/results/results.hpp"
#include "core/report/table.hpp"

namespace clferry {

// Cells that other tables and sentences share. Each is empty for a case that has no figures.
std::string rankText(const Result& result);
report::Cell medianCell(const Result& result);
std::string marginText(const Result& result);
std::string rateText(const Result& result);
report::Cell limitCell(const Result& result, const Results& results);
std::string samplesText(const Result& result);

/// Keys suit the terminal, since they are what the user types next.
enum class Naming : std::uint8_t { labels, keys };

/// Those of streams are left out where the run has none. They point into the results.
report::Columns<Result> resultColumns(const Results& results, Naming naming = Naming::labels);

/// Each group's cases by rank. A row's subject is its case.
report::Table groupedTable(const report::Columns<Result>& columns, const Results& results);

}  // namespace clferry
