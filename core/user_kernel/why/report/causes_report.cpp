#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/wording.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/why/causes/evidence.hpp"
#include "core/user_kernel/why/report/why_report.hpp"

namespace clferry::user {
namespace {

using report::Content;
using report::Tone;

std::string sampleLine(const Counted& counted) {
  std::vector<std::string> parts;
  bool images = false;
  for (const LaunchCounts& each : counted.launches) {
    parts.push_back(fmt::format("{} of {} of {}", formatCount(each.sampledGroups),
                                countOf(each.groups, "group"), describeSides(each.local)));
    images = images || each.imageAccesses > 0;
  }
  return fmt::format(
      "Oclgrind ran {}.{}{}", fmt::join(parts, ", then "),
      counted.groupsAssumed ? " That size is assumed, since a driver does not tell its choice."
                            : "",
      images ? " Images have a layout of their own, so theirs are not counted." : "");
}

void addCauses(report::Document& document, const Counted& counted, bool ofCpu,
               const DrawCause& draw) {
  document.add(report::Heading{
      ofCpu ? "On this CPU (simulated)" : "On a GPU with groups of 32 in step (simulated)",
      report::Heading::Level::subsection});
  const std::vector causes = causesInOrder(counted);
  bool any = false;
  for (std::size_t place = 0; place < causes.size(); ++place) {
    if (isOfCpu(place, counted) != ofCpu) continue;
    const KernelCause& cause = causes[place];
    any = true;
    document.add(report::Finding{.title = fmt::format("{}:{}", cause.at.file, cause.at.line),
                                 .text = cause.text,
                                 .lines = {{"Next", cause.next}},
                                 .key = std::string(name(cause.kind)),
                                 .code = cause.sketch,
                                 .link = cause.access ? "Show it" : "Show the line",
                                 .subject = place});
    if (draw) document.add(draw(cause, ofCpu));
  }
  if (!any) document.say("No line stands out.", Tone::good);
}

std::string placeOf(const SourceLine& at, const LaunchCounts& launch) {
  return at.file == launch.kernel.file ? std::to_string(at.line)
                                       : fmt::format("{}:{}", at.file, at.line);
}

std::string againstIdeal(double count, double ideal) {
  return fmt::format("{:.3g} ({:.3g})", count, ideal);
}

report::Table accessTableOf(const Counted& counted) {
  report::Table table{
      {{"Line"},
       {"Access", "What it does, and to which buffer", Content::name},
       {"Per item", "Accesses by each work-item"},
       {"Cache lines (ideal)", "That a CPU fetches for each 64 bytes that are used"},
       {"Step", "From one access to the next on a CPU, where most jump"},
       {"Sectors (ideal)", "Pieces of 32 bytes, for one request of 32 neighbours on a GPU"},
       {"Passes (ideal)", "Through the banks of local memory, for one such request"}}};
  for (const LaunchCounts& launch : counted.launches) {
    for (const AccessCounts& each : launch.accesses) {
      const bool global = each.space == Space::global;
      const std::string cost =
          againstIdeal(ratioOf(each.cost, each.requests), ratioOf(each.ideal, each.requests));
      const double fetched = ratioOf(each.fetchedLines * model::cacheLineBytes, each.usedBytes);
      const bool jumps = each.step != 0 && 2 * each.jumps > each.accesses;
      table.addTexts({placeOf(each.at, launch),
                      fmt::format("{} {} {}", name(each.space), name(each.kind), each.buffer),
                      fmt::format("{:.3g}", ratioOf(each.accesses, launch.sampledItems)),
                      global ? againstIdeal(fetched, 1) : "",
                      jumps ? formatBytes(static_cast<Bytes>(std::abs(each.step))) : "",
                      global ? cost : "", global ? "" : cost});
    }
  }
  if (!counted.onCpu) table.removeColumns({"Cache lines (ideal)", "Step"});
  table.removeEmptyColumns();
  return table;
}

report::Table arithmeticTableOf(const Counted& counted) {
  report::Table table{
      {{"Line"},
       {"Operations", "Arithmetic by each work-item, on integers too"},
       {"In double", "Those of them in double precision"},
       {"Waiting", "The share of a GPU's time that neighbours wait for this branch"}}};
  for (const LaunchCounts& launch : counted.launches) {
    const std::uint64_t slots = Evidence{launch, KernelFacts()}.slots();
    for (const LineCounts& each : launch.lines) {
      if (each.operations + each.waits == 0) continue;
      const auto perItem = [&](std::uint64_t count) {
        return count == 0 ? "" : formatNumber(ratioOf(count, launch.sampledItems));
      };
      table.addTexts(
          {placeOf(each.at, launch), perItem(each.operations), perItem(each.doubleOperations),
           each.waits == 0 ? "" : formatPercent(ratioOf(each.waits, model::neighbours * slots))});
    }
  }
  table.removeEmptyColumns();
  return table;
}

}  // namespace

std::vector<KernelCause> causesInOrder(const Counted& counted) {
  std::vector causes = counted.onCpu.value_or(KernelCauses());
  causes.insert(causes.end(), counted.onGpu.begin(), counted.onGpu.end());
  return causes;
}

bool isOfCpu(std::size_t place, const Counted& counted) {
  return counted.onCpu && place < counted.onCpu->size();
}

report::Document causesOf(const Counted& counted, const DrawCause& draw) {
  report::Document document;
  document.say(counted.whyNot);
  if (!counted.whyNot.empty()) return document;
  if (counted.onCpu) addCauses(document, counted, true, draw);
  addCauses(document, counted, false, draw);
  document.say(sampleLine(counted), Tone::quiet);
  return document;
}

report::Document linesOf(const Counted& counted) {
  if (counted.launches.empty()) return {};
  return {{report::Heading{"Each line (simulated)", report::Heading::Level::subsection},
           accessTableOf(counted), arithmeticTableOf(counted)}};
}

}  // namespace clferry::user
