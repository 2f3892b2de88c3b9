#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

/// Launches of one thread and one range, each of which takes a temporary from the one before.
class ChainFinder {
 public:
  explicit ChainFinder(const Index& index) : index_(&index), trace_(&index.trace()) {
    for (const Call& call : trace_->calls) {
      if (call.isTransfer()) moved_.insert({call.object, call.source});
    }
  }

  [[nodiscard]] std::vector<Places> chains() const {
    std::vector<Places> found;
    std::vector<Places> rows(trace_->threads.size());
    for (std::size_t place = 0; place < trace_->calls.size(); ++place) {
      const Call& call = trace_->calls[place];
      Places& row = rows.at(call.thread);
      if (call.action == Action::launch && streams(place)) {
        row.push_back(place);
      } else if (call.runsKernels() || call.isTransfer()) {
        cut(std::exchange(row, {}), found);
      }
    }
    for (const Places& row : rows) cut(row, found);
    return found;
  }

 private:
  /// The objects of a frame's size among its arguments, with their bytes.
  [[nodiscard]] std::map<Id, Bytes> arraysOf(std::size_t launch) const {
    std::map<Id, Bytes> arrays;
    for (const Argument& each : trace_->argumentLists.at(trace_->calls[launch].arguments)) {
      const auto life = each.is >= Argument::Is::object ? index_->lifeOf(each.value) : std::nullopt;
      if (life && trace_->calls[life->made].bytes >= smallestFrame)
        arrays[each.value] = trace_->calls[life->made].bytes;
    }
    return arrays;
  }

  /// It has one dimension, and is too fast for much besides reading and writing its arrays.
  /// The arithmetic of arrays is known to do no more.
  [[nodiscard]] bool streams(std::size_t launch) const {
    const Call& call = trace_->calls[launch];
    const Command& command = index_->commandOf(launch);
    if (!command.timed() || call.range[1] > 1) return false;
    Bytes bytes = 0;
    for (const auto& [object, its] : arraysOf(launch)) bytes += its;
    if (trace_->originOf(call).library() == "pyopencl.array") return bytes > 0;
    const double slowest = trace_->devices.at(call.device).type == DeviceType::cpu ? 0.1 : 5;
    return bytes > 0 && rateOf(bytes, command.length).gbPerSecond >= slowest;
  }

  /// Only these two launches of the row use the object, and no transfer ever does.
  [[nodiscard]] bool passesTemporary(const Places& row, std::size_t second) const {
    const auto uses = [&](std::size_t i, Id object) {
      return i < row.size() && arraysOf(row[i]).contains(object);
    };
    return trace_->calls[row[second]].range == trace_->calls[row[second - 1]].range &&
           std::ranges::any_of(arraysOf(row[second]), [&](const auto& array) {
             const Id object = array.first;
             return !moved_.contains(object) && uses(second - 1, object) &&
                    !uses(second + 1, object) && (second < 2 || !uses(second - 2, object));
           });
  }

  void cut(const Places& row, std::vector<Places>& found) const {
    for (std::size_t i = 1; i < row.size(); ++i) {
      if (!passesTemporary(row, i)) continue;
      if (found.empty() || found.back().back() != row[i - 1]) found.push_back({row[i - 1]});
      found.back().push_back(row[i]);
    }
  }

  const Index* index_;
  const Trace* trace_;
  std::set<Id> moved_;
};

}  // namespace

// One kernel for a chain takes at least as long as the shortest of those that it replaces.
std::optional<Proposal> elementwiseChain(Evidence& evidence) {
  const Index& index = evidence.index;
  const std::vector<Places> chains = ChainFinder(index).chains();
  if (chains.size() < fewestRepeats) return std::nullopt;
  Places launches;
  std::vector<Span> spans;
  Nanos left{};
  for (const Places& chain : chains) {
    launches.insert(launches.end(), chain.begin(), chain.end());
    spans.push_back(
        {evidence.trace.calls[chain.front()].start, index.commandOf(chain.back()).span.high});
    left += index
                .commandOf(std::ranges::min(
                    chain, {}, [&](std::size_t place) { return index.commandOf(place).length; }))
                .length;
  }
  const Activity& activity = evidence.activity;
  const Spans time =
      Spans(std::move(spans))
          .without(activity.during(Part::building))
          .with(activity.during(Part::allocating)
                    .within(
                        Spans({{evidence.trace.calls[launches.front()].start, activity.wall()}})));
  return Proposal{
      .change = "Joining each chain into one kernel",
      .cause =
          fmt::format("{} in {} passed whole arrays to each other through temporaries.",
                      countOf(launches.size(), "short kernel"), countOf(chains.size(), "chain")),
      .mend =
          "If each element depends only on the same element of the others, write the whole "
          "formula as one kernel. It reads each array once, and needs no temporary.",
      .calls = std::move(launches),
      .time = time,
      .saving = std::max(time.length() - left, Nanos()),
      .upperBound = true,
      .ofHostTime = true};
}

}  // namespace clferry::trace
