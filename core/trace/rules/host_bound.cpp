#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/wording.hpp"
#include "core/trace/rules/rules.hpp"

namespace clferry::trace {
namespace {

constexpr std::size_t mostLinesNamed = 3;

Millis hostOf(const LineTotal& total) { return total.inIteration.at(Part::host); }

/// Those with a tenth of the host's own time in an iteration or more, the largest first.
std::vector<LineTotal> linesOfHost(const Evidence& evidence, const Loop& loop) {
  const Millis least = loop.split.at(Part::host) / 10;
  std::vector<LineTotal> lines = evidence.lines.within(loop.span);
  evidence.lines.addIteration(lines, loop.typical, loop.iteration);
  std::erase_if(lines, [&](const LineTotal& total) { return hostOf(total) <= least; });
  std::ranges::stable_sort(lines, std::greater{}, hostOf);
  lines.resize(std::min(lines.size(), mostLinesNamed));
  return lines;
}

}  // namespace

// How much faster the host's own work can get is unknown, so no saving is stated.
std::optional<Proposal> hostBound(Evidence& evidence) {
  if (!evidence.loop) return std::nullopt;
  const Loop& loop = *evidence.loop;
  const Spans alone = evidence.activity.during(Part::host).without(evidence.activity.onDevices());
  const double share = Millis(alone.within(loop.typical).length()) / loop.typical.length();
  if (share <= 0.5) return std::nullopt;
  Proposal proposal{
      .change = "Less work on the host",
      .cause =
          fmt::format("The device stands idle for {} of each {}, while the host works or sleeps.",
                      formatPercent(share), loop.noun()),
      .mend =
          "Shorten that work, move it to the device, or do it on another thread while the "
          "device works. A faster kernel would change little.",
      .calls = {loop.firsts.at(1)},
      .time = alone.within(Spans({loop.span})),
      .inAnyLibrary = true,
      .line = Line()};
  const std::vector<LineTotal> lines = linesOfHost(evidence, loop);
  if (lines.empty()) return proposal;
  std::vector<std::string> named;
  named.reserve(lines.size());
  for (const LineTotal& total : lines)
    named.push_back(fmt::format("{} at {}", formatTime(hostOf(total)), total.line.text()));
  proposal.cause += fmt::format(" It spends {}.", fmt::join(named, "; "));
  proposal.line = lines.front().line;
  return proposal;
}

}  // namespace clferry::trace
