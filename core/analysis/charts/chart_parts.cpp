#include "core/analysis/charts/chart_parts.hpp"

#include <cctype>
#include <cmath>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/results/result_table.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

std::set<std::string> wordsOfLabel(std::string label) {
  std::ranges::transform(label, label.begin(), [](unsigned char each) {
    return static_cast<char>(each == ':' ? ' ' : std::tolower(each));
  });
  std::istringstream words(label);
  return {std::istream_iterator<std::string>(words), {}};
}

std::string noteOnTwins(const Bars& bars) {
  std::map<std::set<std::string>, const Bar*> firsts;
  std::array<std::set<std::string>, 2> twins;
  std::array<std::string, 2> timed;
  for (const Bar& bar : bars) {
    const Bar& first = *firsts.try_emplace(wordsOfLabel(bar.name), &bar).first->second;
    if (first.name == bar.name || first.timed == bar.timed) continue;
    twins[0].insert(inQuotes(first.name));
    twins[1].insert(inQuotes(bar.name));
    timed = {first.timed, bar.timed};
  }
  if (twins[0].empty()) return {};
  return fmt::format("Names that look alike are timed differently. {}: {}. {}: {}.",
                     fmt::join(twins[0], " and "), timed[0], fmt::join(twins[1], " and "),
                     timed[1]);
}

}  // namespace

std::string noteOn(const Bars& bars, const Results& results) {
  std::set<std::string> shown;
  for (const Bar& bar : bars) shown.insert(bar.job);
  const auto jobs = std::ranges::count(results.groups, Role::chosen, &Group::role);
  if (std::ssize(shown) >= jobs) return noteOnTwins(bars);
  return fmt::format("This is the job of the chosen row. The table has all {} jobs.", jobs);
}

std::vector<std::size_t> shownCases(const Results& results, std::size_t chosen, std::size_t most) {
  const Group* own = nullptr;
  std::vector<std::size_t> all;
  for (const Group& group : results.groups) {
    if (std::ranges::count(group.cases, chosen) > 0) own = &group;
    if (group.role == Role::chosen) std::ranges::copy(group.cases, std::back_inserter(all));
  }
  const bool justOwn = own != nullptr && (own->role != Role::chosen || all.size() > most);
  return justOwn ? own->cases : all;
}

Subject subjectOf(const Result& result, const Results& results) {
  std::vector<const Settings*> others;
  for (const Result& other : results.cases) {
    if (other.spec.role == result.spec.role) others.push_back(&other.spec.settings);
  }
  return {result.colour, result.spec.id(), labelAmong(result, others)};
}

std::string titleOf(ChartKind kind, const std::string& label) {
  constexpr auto titles = names("Time for one frame", "Time per iteration as the count grows",
                                "{}: how its times are spread", "{}: where its time goes",
                                "{}: rate by frame size", "What each queue was doing");
  return fmt::format(fmt::runtime(titles.at(static_cast<std::size_t>(kind))), label);
}

Bar barInJob(Subject subject, const Result& result, const Results& results) {
  Bar bar{std::move(subject), {}, {}, {}};
  bar.kind = result.spec.benchmark.jobTitle();
  bar.name = result.label;
  bar.caseIndex = result.caseIndex;
  for (const Group& group : results.groups) {
    if (std::ranges::count(group.cases, result.caseIndex) == 0) continue;
    bar.job = group.title;
    bar.timed = whatIsTimed(group, results);
  }
  if (result.phases.contains(Phase::firstUse)) bar.firstUse = result.phases.at(Phase::firstUse);
  if (!result.wall) {
    if (result.outcome) bar.text = name(*result.outcome);
    return bar;
  }
  const Estimate& estimate = bar.estimate.emplace(result.wall->timing.estimate);
  if (result.wall->limit) bar.limit = estimate.median * result.wall->limit->share;
  bar.text = medianCell(result).text + " · " +
             (result.stream ? formatNumber(result.stream->framesPerSecond) + " frames/s"
                            : rateText(result));
  return bar;
}

std::vector<Curve::Point> runningMean(std::span<const Nanos> times) {
  std::vector<Curve::Point> points;
  Millis total{};
  std::size_t next = 1;
  for (std::size_t count = 1; count <= times.size(); ++count) {
    total += times[count - 1];
    if (count < next && count < times.size()) continue;
    points.push_back({count, total / static_cast<double>(count)});
    next = count + 1 + count / 50;
  }
  return points;
}

Histogram histogramOf(Subject subject, std::span<const Nanos> times, const Timing& timing) {
  const Millis slowest = std::ranges::max(times);
  const Millis low = timing.minimum;
  const Millis bulk = std::min(timing.p99, timing.p95 + (timing.p95 - low) * 2);
  const Millis high = std::max(std::min(slowest, bulk + (bulk - low) / 10), low * 1.001);
  const auto count = static_cast<std::size_t>(std::clamp(2 * std::sqrt(times.size()), 8.0, 60.0));
  const Millis width = (high - low) / static_cast<double>(count);

  Histogram histogram{std::move(subject), {}, {}, timing};
  for (std::size_t i = 0; i < count; ++i) {
    const Millis from = low + width * static_cast<double>(i);
    histogram.bins.push_back({{from, from + width}, 0});
  }
  Histogram::Bin tail{{high, slowest}, 0};
  for (const Millis time : times) {
    const auto bin = std::min(static_cast<std::size_t>((time - low) / width), count - 1);
    ++(time > high ? tail : histogram.bins[bin]).samples;
  }
  if (tail.samples > 0) histogram.tail = tail;
  return histogram;
}

Bars phaseBars(const Subject& subject, const Record& record, const Result& result) {
  Millis total{};
  for (const auto& [phase, time] : result.phases) total += time;
  Bars bars;
  for (const Phase& phase : phasesAround(result.spec.benchmark.phases)) {
    if (!record.samples.phases.contains(phase)) continue;
    const auto estimate =
        estimateOf(record.samples.phases.at(phase), record.roundSizes, record.checkRounds());
    if (!estimate) continue;
    const Millis time = estimate->median;
    auto text = formatTime(time) + " · " + formatPercent(time / total);
    if (phase == Phase::firstUse && result.residentUse && *result.residentUse <= time) {
      text += fmt::format(" ({} once in place)", formatTime(*result.residentUse));
    }
    bars.push_back(
        {{subject.colour, subject.caseId, inWords(phase.name), subject.run}, estimate, {}, text});
  }
  return bars;
}

RateCurve rateCurve(const SweptRoute& route, const Results& results) {
  const Result& first = results.cases[route.firstCase];
  RateCurve curve{{first.colour, first.spec.benchmark.key, first.label}, {}, route.fit};
  for (const std::size_t index : route.cases) {
    const Result& result = results.cases[index];
    if (!result.wall->rate) continue;
    const Shape shape = result.spec.settings.shape;
    auto& point = curve.points.emplace_back(
        RateCurve::Point{shape.size, shape.bytes(), *result.wall->rate, {}});
    if (const auto times = result.wall->timing.estimate.interval()) {
      point.interval = {rateOf(result.bytes, times->high), rateOf(result.bytes, times->low)};
    }
  }
  return curve;
}

const Result* streamNear(const Run& run, const Results& results, std::size_t chosen) {
  const auto drawn = [&](const Result& result) {
    return result.wall && !run.records()[result.caseIndex].timeline.empty();
  };
  if (drawn(results.cases[chosen])) return &results.cases[chosen];
  const auto first = std::ranges::find_if(results.cases, drawn);
  return first == results.cases.end() ? nullptr : &*first;
}

void addQueues(StreamQueues& queues, const Subject& subject, const Record& record) {
  for (const QueuedCommand& command : record.timeline) {
    auto queue = std::ranges::find_if(queues, [&](const StreamQueue& each) {
      return each.subject == subject && each.name == command.queue;
    });
    if (queue == queues.end()) queue = queues.insert(queue, {subject, command.queue, {}});
    queue->commands.push_back(command);
  }
}

}  // namespace clferry
