#pragma once

#include <functional>
#include <vector>

#include "core/base/statistics.hpp"
#include "core/storage/csv/csv.hpp"

// What the rows of the tables and of the charts' data share.
namespace clferry {

using Row = std::vector<NamedCell>;

/// A part of a value that may be absent.
template <class T, class Part>
Cell of(const std::optional<T>& value, Part part) {
  return value ? Cell(std::invoke(part, *value)) : Cell();
}

inline void addEstimate(Row& row, const std::string& clock,
                        const std::optional<Estimate>& estimate) {
  const auto interval = estimate ? estimate->interval() : std::nullopt;
  row.push_back({clock + "median_ms", of(estimate, &Estimate::median)});
  row.push_back({clock + "ci_low_ms", of(interval, &Interval<Millis>::low)});
  row.push_back({clock + "ci_high_ms", of(interval, &Interval<Millis>::high)});
}

}  // namespace clferry
