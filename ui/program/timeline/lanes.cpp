#include "ui/program/timeline/lanes.hpp"

#include <algorithm>
#include <iterator>

#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

constexpr std::size_t mostLanesOfOne = 8;

/// Commands overlap on an out-of-order queue, and calls do within a callback.
void place(const Stretch& stretch, std::vector<Lane>& lanes, const std::string& title) {
  auto free = std::ranges::find_if(
      lanes, [&](const Lane& lane) { return lane.end() <= stretch.start + Nanos(1); });
  if (free == lanes.end() && lanes.size() == mostLanesOfOne)
    free = std::ranges::min_element(lanes, {}, &Lane::end);
  (free == lanes.end() ? lanes.emplace_back(lanes.empty() ? title : "") : *free).append(stretch);
}

}  // namespace

QColor partColour(trace::Part part) { return caseColour(colourOf(part)); }

std::vector<Lane> lanesOf(const trace::Activity& activity) {
  const trace::Trace& trace = activity.trace();
  std::vector<std::vector<Lane>> owners(trace.threads.size() + trace.queues.size());
  std::vector<Stretch> commands;
  std::vector<trace::Piece> pieces;
  std::vector<std::optional<bool>> ofDriver(owners.size());  // A thread that begins in a callback.
  for (std::uint32_t index = 0; index < trace.calls.size(); ++index) {
    const trace::Call& call = trace.calls[index];
    if (!ofDriver.at(call.thread))
      ofDriver.at(call.thread) = call.action == trace::Action::callback;
    // A callback would push the calls within it into another lane.
    if (call.action == trace::Action::callback) continue;
    activity.explain(index, pieces);
    if (pieces.empty()) pieces.push_back({{call.start, call.end}, partOf(call)});
    for (auto first = pieces.begin(); first != pieces.end();) {
      const auto end = std::find_if(first, pieces.end(), [&](const trace::Piece& piece) {
        return piece.part != first->part;
      });
      place({first->span.low, std::prev(end)->span.high, index, colourOf(first->part)},
            owners.at(call.thread), trace.threads.at(call.thread));
      first = end;
    }
    if (const trace::Command& command = activity.index().commandOf(index); command.timed()) {
      commands.push_back({command.span.low, command.span.high, index, colourOf(partOf(call)),
                          command.timing == trace::Command::Timing::estimated});
    }
  }
  if (!std::ranges::is_sorted(commands, {}, &Stretch::start))
    std::ranges::sort(commands, {}, &Stretch::start);
  for (const Stretch& command : commands) {
    const std::size_t queue = trace.calls[command.call].queue;
    place(command, owners.at(trace.threads.size() + queue), trace.queues.at(queue).name);
  }
  std::vector<Lane> lanes;
  for (const bool last : {false, true}) {
    for (std::size_t owner = 0; owner < owners.size(); ++owner) {
      if (ofDriver[owner].value_or(false) == last)
        std::ranges::move(owners[owner], std::back_inserter(lanes));
    }
  }
  return lanes;
}

}  // namespace clferry
