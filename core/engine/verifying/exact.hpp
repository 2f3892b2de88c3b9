#pragma once

#include "core/engine/workload.hpp"

// Results whose pixels are only moved, and so must keep every bit.
namespace clferry {

/// Where a result has the frame's pixels: with two axes swapped, or as they were.
using Order = std::optional<Axes>;
inline constexpr Order asIs;

ExpectedResult moved(Shape frame, Order order);

std::optional<Mismatch> compareExactly(const Frame& result, const Frame& source, Order order,
                                       Tolerance tolerance, ThreadPool& threads);

/// The same on one thread. `asPoison` says what a pixel that ought to hold poison should be.
std::optional<Mismatch> comparePixels(const Frame& result, const Frame& source, Order order,
                                      Tolerance tolerance, const char* asPoison);

}  // namespace clferry
