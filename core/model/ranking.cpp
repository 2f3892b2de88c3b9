#include "core/model/ranking.hpp"

#include <cctype>

#include <fmt/core.h>

namespace clferry {
namespace {

bool sameGroup(const Case& a, const Case& b) {
  if (a.role != b.role) return false;
  if (a.role == Role::reference) return a.settings.shape == b.settings.shape;
  return a.benchmark.family() == b.benchmark.family() && a.settings == b.settings;
}

std::string jobOf(const Case& spec) {
  if (spec.role == Role::reference) return "Reference copies";
  if (spec.benchmark.family() == "tutorial") return "Refresh a frame on the device";
  std::string job(spec.benchmark.family());
  if (!job.empty()) job[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(job[0])));
  if (spec.settings.object) job += fmt::format(", {} objects", name(*spec.settings.object));
  return job;
}

void rank(Group& group, std::span<Result> cases) {
  std::ranges::sort(group.cases, {}, [&](std::size_t index) {
    const auto& wall = cases[index].wall;
    return std::pair(wall ? wall->timing.estimate.median : Millis::max(), index);
  });
  Rank* leader = nullptr;
  Estimate leading;
  for (std::size_t i = 0; i < group.cases.size(); ++i) {
    Result& result = cases[group.cases[i]];
    if (!result.wall) break;
    const Estimate& estimate = result.wall->timing.estimate;
    if (leader != nullptr && compare(estimate, leading).verdict != Verdict::slower) {
      leader->tied = true;
      result.rank = *leader;
    } else {
      leader = &result.rank.emplace(Rank{i + 1, false});
      leading = estimate;
    }
  }
}

}  // namespace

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
  return groups;
}

}  // namespace clferry
