#include "core/analysis/results/result_table.hpp"

#include "core/analysis/results/result_text.hpp"
#include "core/base/wording.hpp"

namespace clferry {

using report::Cell;
using report::Content;
using report::Tone;

namespace {

bool isStream(const Result& result) {
  return result.spec.benchmark.path == Path::stream && !result.spec.settings.shape.size.isVolume();
}

}  // namespace

std::string rankText(const Result& result) { return result.rank ? describe(*result.rank) : ""; }

Cell medianCell(const Result& result) {
  if (!result.wall) return {};
  const Millis median = result.wall->timing.estimate.median;
  Cell cell{.text = formatTime(median), .bar = median.count()};
  if (result.spec.role == Role::chosen) cell.colour = result.colour;
  return cell;
}

std::string marginText(const Result& result) {
  const auto margin = result.wall ? result.wall->timing.estimate.margin() : std::nullopt;
  return margin ? formatMargin(*margin) : "";
}

std::string rateText(const Result& result) {
  if (!result.wall) return {};
  return result.wall->rate ? formatRate(*result.wall->rate) : "zero copy";
}

Cell limitCell(const Result& result, const Results& results) {
  if (!result.wall || !result.wall->limit) return {};
  const double share = result.wall->limit->share;
  return {.text = formatPercent(share), .bar = share, .tip = describeShare(*result.wall, results)};
}

std::string samplesText(const Result& result) {
  return result.wall ? formatCount(result.wall->timing.samples) : "";
}

report::Columns<Result> resultColumns(const Results& results, Naming naming) {
  report::Columns<Result> columns{
      {{"#", "The place by time among routes that do the same job; = marks a tie"}, rankText},
      {{"Route", "What was measured", Content::name},
       [naming](const Result& each) {
         const bool byKey = naming == Naming::keys && !each.spec.configuration;
         return Cell{.text = byKey ? each.spec.benchmark.key : each.label,
                     .tip = each.spec.benchmark.sentence};
       }},
      {{"Median time",
        "The usual time for one frame: half of the samples took less, and half took more",
        Content::time},
       medianCell},
      {{"Give or take", "How far the true median may be from this one: its 95% interval"},
       marginText},
      {{"Rate",
        "The bytes moved in a second; a GB is 10⁹ bytes. Work within one memory counts both its "
        "read and its write"},
       rateText},
      {{"Of best copy",
        "The rate as a share of the fastest plain copy of this run that takes the same path. Near "
        "100%, there is little left to gain",
        Content::share},
       [&results](const Result& each) { return limitCell(each, results); }},
      {{"Device time",
        "How long the device says that it worked, without the host's part and the waiting"},
       [](const Result& each) {
         return each.wall && each.device ? formatTime(each.device->timing.estimate.median) : "";
       }},
      {{"Samples", "How many times it was timed"}, samplesText},
      {{"Notes", "What went wrong, or else what is worth knowing", Content::note},
       [](const Result& each) {
         return Cell{noteOf(each), each.failed() ? Tone::bad : Tone::quiet};
       }}};
  if (std::ranges::none_of(results.cases, isStream)) return columns;
  columns.insert(columns.end() - 3,
                 {{{"Frames/s", "The frames that a stream delivers in a second"},
                   [](const Result& each) {
                     return each.wall && each.stream ? formatNumber(each.stream->framesPerSecond)
                                                     : "";
                   }},
                  {{"Latency", "How long one frame of a stream is on its way, as a median"},
                   [](const Result& each) {
                     return each.wall && each.stream ? formatTime(each.stream->latencyP50) : "";
                   }}});
  return columns;
}

report::Table groupedTable(const report::Columns<Result>& columns, const Results& results) {
  report::Table table = tableWith(columns);
  table.groups.clear();
  for (const Group& group : results.groups) {
    table.groups.push_back({headingOf(group, results)});
    for (const std::size_t index : group.cases)
      table.add(rowOf(columns, results.cases[index], index));
  }
  return table;
}

}  // namespace clferry
