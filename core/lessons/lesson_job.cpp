#include "core/lessons/lesson_job.hpp"

#include <numeric>
#include <set>

#include "core/lessons/judge.hpp"

namespace clferry {
namespace {

std::set<std::size_t> casesOfUndecided(const Lesson& lesson, const OptionValues& changes,
                                       const Run& run) {
  const Results results = resultsOf(run);
  const CaseIndices cases = findCases(lesson, changes, run.plan());
  std::set<std::size_t> wanted;
  for (const Claim& claim : lesson.claims) {
    if (judge(claim, run, results, cases, doubtForEndingEarly).ruling != Ruling::inconclusive)
      continue;
    for (const ClaimTest& test : claim.tests) {
      Claim part = claim;
      part.tests = {test};
      if (judge(part, run, results, cases, doubtForEndingEarly).ruling != Ruling::inconclusive)
        continue;
      for (const std::string& caseName : caseNamesOf(test)) wanted.insert(cases.at(caseName));
    }
  }
  std::erase_if(wanted,
                [&](std::size_t index) { return results.cases[index].outcome != Outcome::ok; });
  return wanted;
}

}  // namespace

Millis timeForLesson(const OptionValues& changes) {
  return changes.contains(RunOption::iterations) ? Millis() : std::chrono::minutes(1);
}

std::size_t roundsToAdd(std::size_t rounds, std::size_t affordable) {
  if (affordable <= rounds / 8) return 0;
  // Some time is kept back, since the new rounds may unsettle a claim that was decided.
  return affordable <= rounds / 2 ? affordable : std::min(3 * rounds, affordable * 2 / 3 + 1);
}

Job jobFor(const Lesson& lesson, const OptionValues& changes, Plan plan, Millis allowed) {
  Job job = jobOf({std::move(plan)});
  job.moreRounds = [lesson, changes, allowed,
                    began = std::chrono::steady_clock::now()](const Run& run) {
    const auto cases = casesOfUndecided(lesson, changes, run);
    Millis turn{};
    std::size_t most = 0;
    for (const std::size_t index : cases) {
      const auto& rounds = run.records()[index].rounds;
      turn += std::transform_reduce(rounds.begin(), rounds.end(), Millis(), std::plus(),
                                    [](const RoundSummary& each) { return each.spent; }) /
              static_cast<double>(rounds.size());
      most = std::max(most, rounds.size());
    }
    // A fifth is kept for starting a worker, and for what lies between rounds.
    const Millis left = (allowed - (std::chrono::steady_clock::now() - began)) * 0.8;
    std::vector<MoreRounds> orders;
    if (cases.empty() || left < turn) return orders;
    if (const std::size_t more = roundsToAdd(most, static_cast<std::size_t>(left / turn));
        more > 0) {
      for (const std::size_t index : cases) orders.push_back({index, more});
    }
    return orders;
  };
  return job;
}

}  // namespace clferry
