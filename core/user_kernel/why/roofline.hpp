#pragma once

#include "core/analysis/results/results.hpp"

// The two limits of a device, and a kernel's place under them.
namespace clferry::user {

/// So many in a time that was measured.
struct Pace {
  double count = 0;
  Estimate time;

  [[nodiscard]] double perSecond() const;
  [[nodiscard]] std::optional<Interval<double>> interval() const;
};

struct DeviceLimits {
  Pace bytes;       ///< Read and written by a kernel that only copies.
  Pace operations;  ///< By one that multiplies and adds floats. Each of the two counts.
};

/// Measures both with about as much data as the kernel moves, so that the same caches serve it.
Plan limitsPlan(const Plan& ofKernel, Bytes moved);
/// None if the run has not measured both.
std::optional<DeviceLimits> limitsIn(const Run& run);

struct Roofline {
  struct Point {
    std::string label;
    Pace operations;
  };

  DeviceLimits limits;
  /// Each buffer counts once, as in the share of a copy's speed.
  double operationsPerByte = 0;
  std::vector<Point> points;  ///< The kernel as given comes first.

  /// The most operations in a second, for a kernel that does so many for each byte.
  [[nodiscard]] double roofAt(double perByte) const;
  [[nodiscard]] double ridge() const;
};

}  // namespace clferry::user
