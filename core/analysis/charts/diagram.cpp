#include "core/analysis/charts/diagram.hpp"

#include <algorithm>

namespace clferry {
namespace {

std::vector<const StepCall*> movesAmong(std::span<const StepCall> calls) {
  std::vector<const StepCall*> moves;
  for (const StepCall& call : calls) {
    if (!call.from || !call.to || call.from == call.to) continue;
    // The next frame of a stream, or the last chunk of a staged transfer, shows nothing new.
    const auto repeats = [&](const StepCall* other) {
      return other->function == call.function && other->phase == call.phase;
    };
    // What the kernel of a first use writes is no copy of the frame.
    if (call.phase != Phase::firstUse.name && std::ranges::none_of(moves, repeats))
      moves.push_back(&call);
  }
  return moves;
}

std::string labelOfMove(const StepCall& call) {
  if (call.function != "clEnqueueNDRangeKernel") return call.function;
  return "Kernel " + call.arguments.substr(0, call.arguments.find(','));
}

}  // namespace

std::string describe(const Diagram::Trip& trip, const Diagram& diagram) {
  std::string text;
  for (std::size_t stop = 0; stop < trip.stops.size(); ++stop) {
    text.append(stop == 0 ? "" : " → ").append(trip.allocates.contains(stop) ? "new " : "");
    text += diagram.places.at(trip.stops[stop]);
  }
  return trip.label + ": " + text;
}

Diagram diagramOf(std::span<const StepCall> calls) {
  const auto moves = movesAmong(calls);
  Diagram diagram;
  const auto indexOf = [&](const Place& place) {
    return static_cast<std::size_t>(std::ranges::find(diagram.places, place.name) -
                                    diagram.places.begin());
  };
  for (const Side side : allOf<Side>()) {
    diagram.hostPlaces = diagram.places.size();
    for (const StepCall* move : moves) {
      for (const Place& place : {move->from.value(), move->to.value()}) {
        if (place.side == side && indexOf(place) == diagram.places.size())
          diagram.places.push_back(place.name);
      }
    }
  }
  for (const StepCall* move : moves) {
    diagram.trips.push_back(
        {labelOfMove(*move), {indexOf(move->from.value()), indexOf(move->to.value())}});
  }
  for (const StepCall& call : calls) {
    if (call.makes && indexOf(*call.makes) < diagram.places.size())
      diagram.allocated.insert(indexOf(*call.makes));
  }
  return diagram;
}

}  // namespace clferry
