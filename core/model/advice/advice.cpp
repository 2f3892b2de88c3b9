#include "core/model/advice/advice.hpp"

#include "core/model/results/ranking.hpp"

namespace clferry::advice {
namespace {

/// Ranks the standings by the rule of any run, after the routes that the answer already has.
void appendRanked(Answer& answer, std::span<const Standing> standings, const Case& plain) {
  if (standings.empty()) return;
  std::vector<Result> results;
  for (const Standing& standing : standings) {
    Result& result = results.emplace_back(standing.result);
    result.caseIndex = results.size() - 1;
    // Where the user allows both, a new object and a reused one are two ways to do one job.
    result.spec.settings.object.reset();
  }
  const std::size_t ahead = answer.routes.size();
  const std::vector<Group> groups = groupAndRank(results);
  for (const std::size_t index : groups.at(0).cases) {
    const auto& [result, measured, beaten, gain] = standings[index];
    const Rank rank = results[index].rank.value();
    std::string label = result.spec.benchmark.label;
    if (answer.question.request.objects.size() > 1) {
      label.append(", ").append(name(result.spec.settings.object.value()));
    }
    answer.routes.push_back({result.spec, label, result.variant, result.wall.value().timing,
                             Rank{ahead + rank.place, rank.tied}, result.spec.id() == plain.id(),
                             gain});
  }
}

LeftOut leftOutFor(const Result& result, bool stopped) {
  const Outcome outcome = result.outcome.value_or(Outcome::cancelled);
  if (outcome != Outcome::cancelled) return {result.spec, result.reason, outcome};
  return {result.spec, stopped ? std::string(stoppedByUser) : "the time ran out", outcome};
}

}  // namespace

Pace paceOf(const Ranked& route, Millis budget) {
  const Interval<Millis> interval = route.timing.estimate.interval().value();
  if (interval.low > budget) return Pace::behind;
  if (interval.high > budget) return Pace::tooCloseToTell;
  return route.timing.p99 > budget ? Pace::overrunsAtP99 : Pace::keepsUp;
}

bool Answer::allGood() const {
  return !routes.empty() && std::ranges::none_of(leftOut, &LeftOut::isProblem);
}

Answer answerFrom(const Question& question, const Field& field, std::span<const Run> heats,
                  bool stopped) {
  Answer answer{.question = question,
                .device = field.plan.device,
                .cores = heats.empty() ? 0 : heats.front().start().machine.cores,
                .stopped = stopped};
  // A loser's time is from an earlier heat, and the machine may have slowed since. So losers are
  // ranked after the rest, whatever their times.
  std::vector<Standing> unbeaten;
  std::vector<Standing> beaten;
  for (const Standing& standing : standingsOf(field.plan, heats)) {
    if (standing.measured) {
      (standing.beaten ? beaten : unbeaten).push_back(standing);
    } else {
      answer.leftOut.push_back(leftOutFor(standing.result, stopped));
    }
  }
  appendRanked(answer, unbeaten, field.plan.cases.front());
  appendRanked(answer, beaten, field.plan.cases.front());
  answer.leftOut.insert(answer.leftOut.end(), field.leftOut.begin(), field.leftOut.end());
  return answer;
}

}  // namespace clferry::advice
