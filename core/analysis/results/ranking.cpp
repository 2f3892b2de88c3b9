#include "core/analysis/results/ranking.hpp"

#include <fmt/format.h>

namespace clferry {
namespace {

bool sameGroup(const Case& a, const Case& b) {
  if (a.role != b.role) return false;
  if (a.role == Role::reference) return a.settings.shape == b.settings.shape;
  return a.settings == b.settings && a.benchmark.jobTitle() == b.benchmark.jobTitle();
}

void rank(Group& group, std::span<Result> cases) {
  // One that lost a race has too few rounds to show that by its interval. It is never placed first.
  const auto lost = [](const Result& result) { return result.stopRule == StopRule::outpaced; };
  const auto timeOf = [&](std::size_t index) {
    return cases[index].wall ? cases[index].wall.value().timing.estimate.median : Millis::max();
  };
  std::ranges::sort(group.cases, {},
                    [&](std::size_t index) { return std::pair(timeOf(index), index); });
  const auto leader =
      std::ranges::find_if(group.cases, [&](std::size_t index) { return !lost(cases[index]); });
  if (leader != group.cases.end() && cases[*leader].wall)
    std::rotate(group.cases.begin(), leader, leader + 1);
  std::vector<Result*> tie;
  std::size_t ranked = 0;
  for (const std::size_t index : group.cases) {
    Result& result = cases[index];
    // Behind a case that cannot be placed, no other has a known place.
    if (!result.hasInterval()) break;
    const auto beatenBy = [&](const Result* other) {
      return (lost(result) && other->caseIndex == group.cases.front()) ||
             compare(result.wall->timing.estimate, other->wall->timing.estimate).verdict ==
                 Verdict::slower;
    };
    if (std::ranges::any_of(tie, beatenBy)) tie.clear();
    tie.push_back(&result);
    const Rank shared{++ranked - tie.size() + 1, tie.size() > 1};
    for (Result* member : tie) member->rank = shared;
  }
}

}  // namespace

std::string jobOf(const Case& spec) {
  if (spec.role == Role::reference) return "Reference copies";
  std::string job = spec.benchmark.jobTitle();
  if (const auto object = spec.settings[setting::object])
    job += fmt::format(", {} objects", name(*object));
  return job + describeChanged(spec.settings);
}

std::vector<Group> groupAndRank(std::span<Result> cases) {
  const bool oneShape = std::ranges::all_of(cases, [&](const Result& result) {
    return result.spec.settings.shape == cases.front().spec.settings.shape;
  });
  std::vector<Group> groups;
  for (const Result& result : cases) {
    const Case& spec = result.spec;
    const auto group = std::ranges::find_if(
        groups, [&](const Group& other) { return sameGroup(cases[other.cases[0]].spec, spec); });
    if (group != groups.end()) {
      group->cases.push_back(result.caseIndex);
    } else {
      const auto frame = oneShape ? std::string() : ", " + describe(spec.settings.shape);
      groups.push_back({jobOf(spec) + frame, spec.role, {result.caseIndex}});
    }
  }
  for (Group& group : groups) {
    if (group.role == Role::chosen) rank(group, cases);
  }
  // Whoever adds a flag to an experiment wants to see that first.
  std::ranges::stable_partition(groups,
                                [&](const Group& group) { return comparesFlags(group, cases); });
  return groups;
}

const Result* baselineIn(const Group& group, const Result& result, std::span<const Result> cases) {
  const auto found =
      std::ranges::find(group.cases, result.spec.benchmark.baseline,
                        [&](std::size_t index) { return cases[index].spec.benchmark.key; });
  return found == group.cases.end() ? nullptr : &cases[*found];
}

bool comparesFlags(const Group& group, std::span<const Result> cases) {
  const auto hasFlag = [&](std::size_t index) {
    return cases[index].spec.benchmark.flag.has_value();
  };
  const auto isPlain = [&](std::size_t index) {
    return cases[index].spec.benchmark.key == cases[index].spec.benchmark.baseline;
  };
  return std::ranges::any_of(group.cases, hasFlag) && std::ranges::any_of(group.cases, isPlain) &&
         std::ranges::all_of(group.cases,
                             [&](std::size_t index) { return hasFlag(index) || isPlain(index); });
}

}  // namespace clferry
