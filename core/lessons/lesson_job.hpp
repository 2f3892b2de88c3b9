#pragma once

#include "core/lessons/lesson.hpp"
#include "core/run/supervisor/job.hpp"

namespace clferry {

/// How long a lesson may take to decide its claims: a minute, unless the student has set the count.
Millis timeForLesson(const OptionValues& changes);

/// Measures the plan, and then spends what is left of `allowed` on more rounds for the cases of the
/// claims that are still undecided. `changes` are those that the plan was made with.
Job jobFor(const Lesson& lesson, const OptionValues& changes, Plan plan, Millis allowed);

// Each look at the figures is a chance for luck to end the run, and the intervals would then hold
// the truth less often than they say. So the looks are few, and a claim gets no more rounds only if
// it is decided by intervals that are this many times as wide.
inline constexpr double doubtForEndingEarly = 1.6;

/// The rounds to add to cases that have had `rounds`, where there is time for `affordable`.
std::size_t roundsToAdd(std::size_t rounds, std::size_t affordable);

}  // namespace clferry
