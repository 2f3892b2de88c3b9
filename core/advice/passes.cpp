#include "core/advice/passes.hpp"

#include <map>

namespace clferry::advice {
namespace {

/// Five rounds of four: the least that shows a clear loser.
constexpr std::uint64_t firstIterations = 20;
/// Ten rounds, in which the sample that follows a check is too rare to set the p99.
constexpr std::uint64_t mostIterations = 2000;

/// The rest is for finding the device before, and for stopping a worker after.
Millis deadlineWithin(Millis allowed) {
  return allowed - std::min<Millis>(allowed / 4, std::chrono::seconds(2));
}

bool comparable(const Run& run) {
  return std::ranges::all_of(run.records(), [](const Record& record) {
    return record.rounds.size() >= 3 || (record.end && record.end->outcome != Outcome::cancelled);
  });
}

bool isOut(const Result& result) {
  return result.failed() || result.outcome == Outcome::unsupported;
}

bool isLastPass(std::size_t index, const Plan& plan) {
  return index + 1 == mostPasses || (index > 0 && plan.cases.size() <= 3);
}

/// As many as the routes can take in that time, to judge by the first pass.
std::uint64_t iterationsIn(Millis time, const Plan& plan, const Run& first) {
  constexpr int rounds = 10;
  Millis perSample{};
  for (const Result& result : resultsOf(first).cases) {
    const auto& summaries = first.records()[result.caseIndex].rounds;
    if (summaries.empty() || !result.wall) continue;
    if (std::ranges::count(plan.cases, result.spec.id(), &Case::id) == 0) continue;
    time -= rounds * std::ranges::min(summaries, {}, &RoundSummary::spent).spent;
    // A download's object is filled before each step, with the clock stopped. An overlapped step
    // has many frames.
    const Millis mean = result.wall->timing.mean;
    const Path path = result.spec.benchmark.path;
    perSample += mean * (path == Path::stream && result.spec.configuration
                             ? framesTimedInJob(mean) + framesInFlight
                         : path == Path::toHost ? 2
                                                : 1);
  }
  if (perSample == Millis{}) return 0;
  return static_cast<std::uint64_t>(std::clamp<double>(time / perSample, 0, mostIterations));
}

void judge(std::span<const Result> pass, const std::string& plainId,
           std::map<std::string, Standing>& standings) {
  // As in a run's ranks, nothing is placed behind a route that has too few rounds.
  Millis unplaced = Millis::max();
  for (const Result& result : pass) {
    if (result.wall && !result.hasInterval())
      unplaced = std::min(unplaced, result.wall->timing.estimate.median);
  }
  std::vector<const Result*> sound;
  for (const Result& result : pass) {
    Standing& standing = standings.at(result.spec.id());
    if (isOut(standing.result)) continue;
    standing = {result, result.hasInterval() && result.wall->timing.estimate.median < unplaced,
                standing.beaten};
    if (standing.measured) sound.push_back(&result);
  }
  for (const Result* result : sound) {
    Standing& standing = standings.at(result->spec.id());
    bool wins = false;
    bool loses = false;
    for (const Result* other : sound) {
      const Comparison theirs =
          compare(other->wall->timing.estimate, result->wall->timing.estimate);
      wins = wins || theirs.verdict == Verdict::slower;
      loses = loses || theirs.verdict == Verdict::faster;
      if (other != result && other->spec.id() == plainId) standing.gain = theirs;
    }
    // The plain write stays after a defeat, which only a win can undo.
    standing.beaten = loses || (standing.beaten && !wins);
  }
}

}  // namespace

bool Pass::outOfTime(const Run& run, Millis elapsed) const {
  if (elapsed >= deadlineWithin(allowed)) return true;
  return elapsed >= due && comparable(run) &&
         (!first || nextPass(plan, {&run, 1}, elapsed, allowed).has_value());
}

std::optional<Pass> nextPass(const Plan& all, std::span<const Run> passes, Millis elapsed,
                             Millis allowed) {
  const Millis deadline = deadlineWithin(allowed);
  Pass pass{all, deadline * 0.4, allowed, passes.empty()};
  pass.plan.conditions.iterations = all.conditions.iterations.value_or(firstIterations);
  if (passes.empty()) return pass;
  if (isLastPass(passes.size() - 1, passes.back().plan())) return std::nullopt;

  pass.plan.cases.clear();
  for (const Standing& standing : standingsOf(all, passes)) {
    // The plain write stays, since a gain is only true of routes that took turns.
    const bool plain = standing.result.spec.id() == all.cases.front().id();
    if (standing.measured && (plain || !standing.beaten)) {
      pass.plan.cases.push_back(standing.result.spec);
    }
  }
  const std::uint64_t before = passes.back().plan().conditions.iterations.value_or(firstIterations);
  // With time for only one more pass that improves on the last, that pass gets all of it.
  for (const double share : {isLastPass(passes.size(), pass.plan) ? 1 : 0.35, 1.0}) {
    const Millis time = (deadline - elapsed) * share;
    pass.due = elapsed + time;
    pass.plan.conditions.iterations = iterationsIn(time * 0.9, pass.plan, passes.front());
    if (pass.plan.conditions.iterations > before) return pass;
  }
  return std::nullopt;
}

std::vector<Standing> standingsOf(const Plan& all, std::span<const Run> passes) {
  std::map<std::string, Standing> standings;
  for (const Case& spec : all.cases) {
    standings[spec.id()] = {{.spec = spec, .label = spec.benchmark.shownLabel()}};
  }
  std::vector<Results> results;
  std::ranges::transform(passes, std::back_inserter(results), resultsOf);
  // Failures come first, so that a route which fails late has beaten nothing.
  for (const Results& pass : results) {
    for (const Result& result : pass.cases) {
      if (isOut(result)) standings.at(result.spec.id()) = {result};
    }
  }
  for (std::size_t i = 0; i < passes.size(); ++i) {
    if (i == 0 || comparable(passes[i])) judge(results[i].cases, all.cases.front().id(), standings);
  }
  std::vector<Standing> ordered;
  ordered.reserve(all.cases.size());
  for (const Case& spec : all.cases) ordered.push_back(standings.at(spec.id()));
  return ordered;
}

}  // namespace clferry::advice
