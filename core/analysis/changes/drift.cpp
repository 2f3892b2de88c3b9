// A machine's mood outlasts a round, and often a run, so the spread between rounds alone would call
// identical runs different. The mood shows best in the cases that took their turns just
// before and after. But a slower driver would slow them all, so they are believed only as far as
// the control, which uses no driver, bears them out.

#include "core/analysis/changes/drift.hpp"

#include <cmath>

namespace clferry {
namespace {

/// A value for each round of the earlier run, and of the later.
using Course = std::array<std::vector<Millis>, 2>;

Course courseOf(const CaseTwice& each, auto valueOf) {
  Course course;
  for (std::size_t side = 0; side < course.size(); ++side) {
    const Record& record = *each.records.at(side);
    for (std::size_t round = 0; round < record.rounds.size(); ++round) {
      course.at(side).emplace_back(valueOf(record, round));
    }
  }
  return course;
}

Course timesOf(const CaseTwice& each) {
  return courseOf(each,
                  [](const Record& record, std::size_t i) { return record.rounds[i].median; });
}

Comparison shiftOf(const Course& course) {
  return compare(trimmedMeanOf(course[1]), trimmedMeanOf(course[0]));
}

bool usesSeveralCores(const CaseTwice& each) {
  return std::ranges::any_of(each.records, [](const Record* record) {
    return std::ranges::any_of(record->cores, [](double cores) { return cores > 1.5; });
  });
}

double shiftOfCores(const CaseTwice& each) {
  return shiftOf(courseOf(each,
                          [](const Record& record, std::size_t i) {
                            return Millis(
                                std::max(i < record.cores.size() ? record.cores[i] : 1, 0.01));
                          }))
      .ratio;
}

/// Round by round, the middle one of the courses, each as a multiple of its own earlier level. It
/// is as long as the first.
Course middleCourse(std::span<const Course> courses) {
  std::vector<Millis> levels;
  for (const Course& course : courses) levels.push_back(trimmedMeanOf(course[0]).median);
  Course middle = courses.front();
  for (std::size_t side = 0; side < middle.size(); ++side) {
    for (std::size_t round = 0; round < middle.at(side).size(); ++round) {
      std::vector<double> votes;
      for (std::size_t i = 0; i < courses.size(); ++i) {
        const auto& times = courses[i].at(side);
        if (round < times.size()) votes.push_back(times[round] / levels[i]);
      }
      std::ranges::sort(votes);
      middle.at(side)[round] =
          Millis(std::sqrt(votes[(votes.size() - 1) / 2] * votes[votes.size() / 2]));
    }
  }
  return middle;
}

}  // namespace

Undrifted withoutDrift(std::span<const CaseTwice> cases, std::size_t index) {
  const CaseTwice& own = cases[index];
  const bool parallel = usesSeveralCores(own);
  const auto controlOf = [parallel](const CaseTwice& each) {
    return courseOf(each, [parallel](const Record& record, std::size_t i) {
      return parallel ? record.controls[i].allCores : record.controls[i].oneCore;
    });
  };
  std::vector<Course> controls{controlOf(own)};
  std::vector<Course> neighbours = controls;
  double othersCores = 1;
  constexpr std::size_t near = 8;
  for (auto i = index - std::min(index, near); i < std::min(cases.size(), index + near + 1); ++i) {
    if (i == index || cases[i].spec->settings.shape != own.spec->settings.shape) continue;
    controls.push_back(controlOf(cases[i]));
    if (usesSeveralCores(cases[i]) != parallel) continue;
    neighbours.push_back(timesOf(cases[i]));
    if (parallel) othersCores *= shiftOfCores(cases[i]);
  }

  const Course mood = middleCourse(neighbours);
  Course relative = timesOf(own);
  for (std::size_t side = 0; side < relative.size(); ++side) {
    std::ranges::transform(relative.at(side), mood.at(side), relative.at(side).begin(),
                           [](Millis time, Millis factor) { return time / factor.count(); });
  }
  // A busy machine can slow a driver's copy by more than a plain one, so the control vouches for up
  // to the square of its ratio. It also gets half its interval, which is about one standard error.
  const Comparison control = shiftOf(middleCourse(controls));
  const double doubt = std::sqrt(control.interval.value().high / control.ratio);
  const double observed = shiftOf(mood).ratio;
  const double furthest = control.ratio * control.ratio;
  const double machine =
      std::clamp(observed, std::min({1.0, control.ratio / doubt, furthest / doubt}),
                 std::max({1.0, control.ratio * doubt, furthest * doubt}));

  // Where the system gave this case and its like more or fewer cores, the CPU time must agree.
  const double ownCores = shiftOfCores(own);
  const double cores = (ownCores - 1) * (othersCores - 1) > 0 ? ownCores : 1;
  const auto [low, high] = shiftOf(relative).interval.value();
  const double unexplained = observed / machine;
  return {{low * unexplained * std::min(cores, 1.0), high * unexplained * std::max(cores, 1.0)},
          machine,
          control.ratio};
}

}  // namespace clferry
