#pragma once

#include <span>

#include "core/analysis/changes/changes.hpp"
#include "core/analysis/charts/chart_data.hpp"

class QIODevice;

// Users' scripts read these columns by name: add to them, and rename or remove none.
namespace clferry {

/// A row for each case of each run.
void writeResultsCsv(QIODevice& out, NamedRuns runs);

/// A few columns, for a slide: a row for each case that was asked for, in the table's order.
void writeShortCsv(QIODevice& out, NamedRuns runs);

/// A row for each warm sample, of the cases that have figures.
void writeSamplesCsv(QIODevice& out, NamedRuns runs);

/// A row for each case of each comparison.
void writeChangesCsv(QIODevice& out, std::span<const Changes> comparisons);

/// A row for each bar, point or bin.
void writeChartCsv(QIODevice& out, const ChartData& chart);

}  // namespace clferry
