#include "core/user_kernel/planning/time_limit.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"

namespace clferry::user {

Millis parseTimeLimit(std::string_view seconds) {
  if (const auto number = parseNumber(seconds, 1.0, 86'400.0)) return Millis(*number * 1000);
  throw InputError(
      fmt::format("a time limit cannot be '{}'; give seconds from 1 to 86400", seconds));
}

Job withTimeLimit(Job job, Millis limit) {
  using Clock = std::chrono::steady_clock;
  const auto began = std::make_shared<Clock::time_point>();
  job.nextPlan = [began, next = std::move(job.nextPlan)](const Runs& runs) {
    *began = Clock::now();
    return next(runs);
  };
  job.outOfTime = [began, limit, other = std::move(job.outOfTime)](const Run& run) {
    const auto checked = [](const Record& each) {
      return !each.rounds.empty() && (!each.end || each.end->outcome == Outcome::ok);
    };
    return other(run) ||
           (Clock::now() - *began >= limit && std::ranges::any_of(run.records(), checked));
  };
  return job;
}

}  // namespace clferry::user
