#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

constexpr std::size_t mostLinesNamed = 3;

/// Those with a tenth of the host's own time or more, the largest first.
std::vector<LineTotal> linesOfHost(const Evidence& evidence, Span period) {
  const auto hostOf = [](const LineTotal& total) { return total.split.at(Part::host); };
  const Millis least = evidence.activity.during(Part::host).lengthWithin(period) / 10;
  std::vector<LineTotal> lines = evidence.lines.within(period);
  std::erase_if(lines, [&](const LineTotal& total) { return hostOf(total) <= least; });
  std::ranges::stable_sort(lines, std::greater{}, hostOf);
  lines.resize(std::min(lines.size(), mostLinesNamed));
  return lines;
}

}  // namespace

// How much faster the host's own work can get is unknown, so no saving is stated.
std::optional<Proposal> hostBound(Evidence& evidence) {
  if (!evidence.loop) return std::nullopt;
  const Trace& trace = evidence.trace;
  const Loop& loop = *evidence.loop;
  const Spans alone = evidence.activity.during(Part::host).without(evidence.activity.onDevices());
  const double share = Millis(alone.within(loop.typical).length()) / loop.typical.length();
  if (share <= 0.5) return std::nullopt;
  const Span afterFirst{trace.calls[loop.firsts.at(1)].start, loop.span.high};
  Proposal proposal{
      .change = "Less work on the host",
      .cause =
          fmt::format("The device stands idle for {} of each {}, while the host works or sleeps.",
                      formatPercent(share), loop.noun()),
      .mend =
          "Shorten that work, move it to the device, or do it on another thread while the "
          "device works. A faster kernel would change little.",
      .calls = {loop.firsts.at(1)},
      .time = alone.within(Spans({afterFirst})),
      .inAnyLibrary = true};
  const std::vector<LineTotal> lines = linesOfHost(evidence, afterFirst);
  if (lines.empty()) return proposal;
  std::vector<std::string> named;
  for (const LineTotal& total : lines) {
    const Millis each = total.split.at(Part::host) / static_cast<double>(loop.iterations - 1);
    named.push_back(fmt::format("{} at {}", formatTime(each), total.line.text()));
  }
  proposal.cause += fmt::format(" It spends {}.", fmt::join(named, "; "));
  proposal.line = lines.front().line;
  return proposal;
}

}  // namespace clferry::trace
