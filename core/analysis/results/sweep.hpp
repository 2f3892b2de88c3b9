#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/results/results.hpp"

namespace clferry {

/// time = latency + bytes / peak
struct Fit {
  Millis latency{};
  Rate peak;
};

struct Measured {
  Bytes bytes = 0;
  Millis time{};
};

/// The peak is the least-squares slope, which the large frames settle. The latency is what that
/// leaves over, weighted by relative error, so the small frames settle it. There is no fit unless
/// the time grows with the size.
std::optional<Fit> fitLatencyAndPeak(std::span<const Measured> points);

/// One benchmark, with the same settings at several sizes.
struct SweptRoute {
  std::size_t firstCase = 0;       ///< In the plan, whether or not it has figures.
  std::vector<std::size_t> cases;  ///< Those with figures, smallest first.
  std::optional<Fit> fit;          ///< None for zero copy.
};

/// Routes that do the same job, across sizes.
struct Sweep {
  std::string title;
  std::vector<SweptRoute> routes;
  std::string finding;  ///< Which route is best at which sizes.
};

/// Whether the chosen cases have several sizes.
bool hasSweep(const Results& results);

/// The sweep that a case belongs to, if it has one.
std::optional<Sweep> sweepAround(std::size_t caseIndex, const Results& results);

/// Empty unless the run has several sizes.
std::vector<Sweep> sweepsOf(const Results& results);

/// "peak 12.4 GB/s, latency 21.0 µs", "zero copy", or nothing yet.
std::string describe(const SweptRoute& route, const Results& results);

}  // namespace clferry
