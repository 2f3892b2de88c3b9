#include "core/advice/answer.hpp"

#include <fmt/format.h>

#include "core/analysis/results/ranking.hpp"

namespace clferry::advice {
namespace {

/// Stages that overlap cannot be timed apart, so those are the ones of the same route without
/// overlap.
WholeJob wholeJobOf(const Case& spec, std::span<const Standing> standings) {
  WholeJob job;
  for (const Standing& standing : standings) {
    const Result& result = standing.result;
    if (!result.wall || result.spec.settings != spec.settings ||
        result.spec.benchmark.technique != spec.benchmark.technique)
      continue;
    if (result.spec.benchmark.path == spec.benchmark.path)
      job.latency = result.stream ? result.stream->latencyP50 : result.wall->timing.estimate.median;
    if (result.spec.benchmark.path == Path::stream) continue;
    for (const auto& [phase, time] : result.phases) {
      const bool down = phase == Phase::download || phase == Phase::release;
      job.stages[phase == Phase::work ? Stage::kernel : down ? Stage::down : Stage::up] += time;
    }
  }
  return job;
}

/// Ranks the standings by the rule of any run, after the routes that the answer already has.
void appendRanked(Answer& answer, std::span<const Standing> standings, const Result& plain) {
  if (standings.empty()) return;
  std::vector<Result> results;
  for (const Standing& standing : standings) {
    Result& result = results.emplace_back(standing.result);
    result.caseIndex = results.size() - 1;
    // A new object or a reused one, slabs or the whole, overlap or none: all are ways to do one
    // job.
    result.spec.settings.values.clear();
    result.spec.benchmark.job = "The question";
    // The machine may have moved between passes, but the plain write was in all of them.
    if (standing.gain && plain.wall) {
      result.wall.value().timing.estimate.median =
          plain.wall.value().timing.estimate.median / standing.gain->ratio;
    }
  }
  // A volume that the device cannot hold has no plain route to be held against.
  const bool hasPlain = plain.spec.benchmark.path != Path::stream;
  const std::size_t ahead = answer.routes.size();
  const std::vector<Group> groups = groupAndRank(results);
  for (const std::size_t index : groups.at(0).cases) {
    const auto& [result, measured, beaten, gain] = standings[index];
    const Rank rank = results[index].rank.value();
    std::string label = result.spec.benchmark.shownLabel();
    const auto slab = result.spec.settings[setting::slab];
    if (slab) label += slab == 1U ? ", by slices" : fmt::format(", slabs of {}", *slab);
    const bool streamed = slab && result.spec.benchmark.path == Path::stream;
    if (answer.question.request[setting::object].size() > 1 && !streamed) {
      label.append(", ").append(name(result.spec.settings[setting::object].value()));
    }
    answer.routes.push_back({result.spec, label, result.variant, result.wall.value().timing,
                             Rank{ahead + rank.place, rank.tied},
                             hasPlain && result.spec.id() == plain.spec.id(),
                             hasPlain ? gain : std::nullopt, result.parameters});
  }
}

/// Overlap costs latency and a harder program, so it must gain something.
void preferOneAtATime(std::vector<Ranked>& routes) {
  const auto simple = std::ranges::find_if(
      routes, [](const Ranked& each) { return each.spec.benchmark.path != Path::stream; });
  if (simple == routes.end() || simple->rank.place != 1) return;
  if (simple->timing.estimate.median <= routes.front().timing.estimate.median * (1 + defaultMargin))
    std::rotate(routes.begin(), simple, simple + 1);
}

LeftOut leftOutFor(const Result& result, bool stopped) {
  const Outcome outcome = result.outcome.value_or(Outcome::cancelled);
  if (outcome != Outcome::cancelled) return {result.spec, result.reason, outcome};
  return {result.spec, stopped ? std::string(stoppedByUser) : "the time ran out", outcome};
}

}  // namespace

std::optional<Stage> WholeJob::limit() const {
  if (stages.empty()) return std::nullopt;
  return std::ranges::max_element(stages, {}, [](const auto& each) { return each.second; })->first;
}

Pace paceOf(const Ranked& route, Millis budget) {
  const Interval<Millis> interval = route.timing.estimate.interval().value();
  if (interval.low > budget) return Pace::behind;
  if (interval.high > budget) return Pace::tooCloseToTell;
  return route.timing.p99 > budget ? Pace::overrunsAtP99 : Pace::keepsUp;
}

bool Answer::allGood() const {
  return !routes.empty() && std::ranges::none_of(leftOut, &LeftOut::isProblem);
}

Answer answerFrom(const Question& question, const Candidates& candidates,
                  std::span<const Run> passes, bool stopped) {
  Answer answer{.question = question,
                .device = candidates.plan.device,
                .cores = passes.empty() ? 0 : passes.front().start().machine.cores,
                .stopped = stopped};
  const std::vector<Standing> standings = standingsOf(candidates.plan, passes);
  // A route that has lost to another in the same pass is ranked after the rest, whatever its time.
  std::vector<Standing> unbeaten;
  std::vector<Standing> beaten;
  for (const Standing& standing : standings) {
    if (standing.measured) {
      (standing.beaten ? beaten : unbeaten).push_back(standing);
    } else {
      answer.leftOut.push_back(leftOutFor(standing.result, stopped));
    }
  }
  appendRanked(answer, unbeaten, standings.front().result);
  appendRanked(answer, beaten, standings.front().result);
  preferOneAtATime(answer.routes);
  for (Ranked& route : answer.routes) {
    if (question.kernel) route.job = wholeJobOf(route.spec, standings);
  }
  answer.leftOut.insert(answer.leftOut.end(), candidates.leftOut.begin(), candidates.leftOut.end());
  return answer;
}

}  // namespace clferry::advice
