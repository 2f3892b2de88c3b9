#pragma once

#include <set>
#include <span>
#include <vector>

#include "core/run/step_call.hpp"

namespace clferry {

/// Where the bytes go: places on the two sides, and the routes between them.
struct Diagram {
  struct Trip {
    std::string label;
    std::vector<std::size_t> stops;     ///< Places, in the order in which the bytes reach them.
    std::set<std::size_t> allocates{};  ///< The stops, by number, whose place it makes anew.
  };

  std::vector<std::string> places;  ///< The host's come first.
  std::size_t hostPlaces = 0;
  std::vector<Trip> trips;
  std::set<std::size_t> allocated{};  ///< The places that are made anew for each frame.
};

/// "Write: Array → new Buffer"
std::string describe(const Diagram::Trip& trip, const Diagram& diagram);

/// A trip for each call that moves pixels. Of a stream, only its first frame's.
Diagram diagramOf(std::span<const StepCall> calls);

}  // namespace clferry
