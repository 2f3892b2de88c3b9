#include "core/user_kernel/why/what_ifs/candidates.hpp"

#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/description/rewriting.hpp"
#include "core/user_kernel/why/what_ifs/option_guesses.hpp"

namespace clferry::user {
namespace {

using Group = std::vector<std::size_t>;

std::size_t dimensionsOf(const WhatIfBasis& basis) {
  return basis.description().launches.front().range.size();
}

bool isCpu(const WhatIfBasis& basis) { return basis.plan.device.type == DeviceType::cpu; }

/// Whether no kernel is written for one size of group.
bool takesAnyGroup(const Description& description) {
  return std::ranges::all_of(description.launches, [&](const Launch& each) {
    const bool fixed = !each.local.empty() || each.requiresGroup;
    return !each.usesLocalMemory &&
           (!fixed || (description.launches.size() == 1 && !knowsItsGroup(each, description)));
  });
}

/// The likeliest first.
std::vector<Group> wantedGroups(const Rewrite& rewrite, const WhatIfBasis& basis) {
  if (dimensionsOf(basis) == 1) return {{256}, {1024}, {64}, {512}};
  if (!isCpu(basis)) return {{32, 8}, {8, 32}, {256, 1}, {16, 16}, {64, 4}, {8, 8}, {128, 1}};
  if (rewrite.across > 1) return {{128, 1}, {8, 8}, {1, 16}};
  return {{64, 4}, {256, 1}, {16, 16}, {16, 1}, {8, 32}};
}

/// Cut down to what the device takes, and to what divides the range.
Group fitted(Group group, const Rewrite& rewrite, const WhatIfBasis& basis) {
  group.resize(dimensionsOf(basis), 1);
  const DeviceInfo& device = basis.plan.device;
  const Description description =
      rewritten(basis.description(), withRewrite(basis.best, rewrite), basis.frame());
  const std::vector range =
      knownSides(description.launches.front().range, namesFor(basis.frame(), basis.best));
  std::size_t room = device.maxWorkGroup;
  for (std::size_t i = 0; i < group.size(); ++i) {
    group[i] = std::min({group[i], room, i < 2 ? device.maxWorkItems.at(i) : 1});
    const bool mustDivide = !description.roundUp && range.size() == group.size();
    while (mustDivide && countIn(range[i]) % group[i] != 0) --group[i];
    room /= group[i];
  }
  return group;
}

/// Throws Unsupported for a rewrite that is not safe.
std::vector<Configuration> launchesOf(Rewrite rewrite, const WhatIfBasis& basis) {
  Configuration configuration = basis.best;
  if (!takesAnyGroup(basis.description())) {
    if (rewrite.swapsAxes && configuration.local.size() > 1)
      std::swap(configuration.local[0], configuration.local[1]);
    configuration = withRewrite(configuration, rewrite);
    rewritten(basis.description(), configuration, basis.frame());
    return {configuration};
  }
  rewrite.regroups = true;
  std::vector<Configuration> launches;
  for (const Group& wanted : wantedGroups(rewrite, basis)) {
    configuration.local = fitted(wanted, rewrite, basis);
    const Configuration launch = withRewrite(configuration, rewrite);
    if (std::ranges::count(launches, launch) == 0) launches.push_back(launch);
  }
  return launches;
}

std::vector<Rewrite> rewritesFor(const WhatIfBasis& basis) {
  const Description& description = basis.description();
  const bool constants = std::ranges::any_of(description.launches, [&](const Launch& each) {
    return !constantsOf(each, description, basis.best, basis.frame()).empty();
  });
  std::vector<Rewrite> rewrites;
  const bool loops = description.launches.size() == 1 &&
                     loopsOverItsData(description.launches.front(), description);
  if (loops) rewrites.push_back({.itemForEachElement = true});
  if (constants) rewrites.push_back({.constants = true});
  if (constants && loops) rewrites.push_back({.constants = true, .itemForEachElement = true});
  for (const bool swapped : {false, true}) {
    if (swapped && dimensionsOf(basis) == 1) break;
    if (swapped) rewrites.push_back({.swapsAxes = true});
    const Rewrite both{.swapsAxes = swapped, .constants = constants};
    const auto addPixels = [&](std::size_t across, std::size_t down) {
      rewrites.push_back(both);
      rewrites.back().across = across;
      rewrites.back().down = down;
    };
    if (!isCpu(basis)) addPixels(1, 4);
    if (isCpu(basis)) addPixels(16, 1);
    if (isCpu(basis) && !swapped && dimensionsOf(basis) > 1) addPixels(1, 16);
  }
  if (!isCpu(basis)) rewrites.push_back({.constants = constants, .down = 8});
  if (constants && !isCpu(basis)) rewrites.push_back({.down = 4});
  return rewrites;
}

void addLaunches(WhatIfCandidates& candidates, std::span<const Configuration> launches) {
  for (const Configuration& launch : launches) {
    const auto sameName = [&](const WhatIf& each) {
      return nameOf(each.rewrite()) == nameOf(rewriteOf(launch).value());
    };
    if (std::ranges::none_of(candidates.whatIfs, sameName)) candidates.whatIfs.push_back({launch});
    candidates.toMeasure.push_back(launch);
  }
}

/// One line is enough for all the rewrites that are refused for one reason.
void addRefusal(WhatIfCandidates& candidates, Configuration refused, const std::string& reason) {
  if (std::ranges::count(candidates.whatIfs, reason, &WhatIf::reason) == 0)
    candidates.whatIfs.push_back({std::move(refused), Outcome::unsupported, reason});
}

/// The kernel as it is, in the tuning's best launch, or else in groups that that has not tried.
std::vector<Configuration> plainLaunches(const WhatIfBasis& basis) {
  std::vector<Configuration> launches;
  if (basis.best != basis.given.spec.configuration) launches.push_back(withRewrite(basis.best, {}));
  if (basis.groupsWereTuned || !takesAnyGroup(basis.description())) return launches;
  const std::vector others = launchesOf({}, basis);
  std::copy_n(others.begin(), std::min<std::size_t>(others.size(), 3),
              std::back_inserter(launches));
  return launches;
}

}  // namespace

WhatIfCandidates candidatesFor(const WhatIfBasis& basis) {
  WhatIfCandidates candidates;
  for (const Rewrite& rewrite : rewritesFor(basis)) {
    try {
      addLaunches(candidates, std::vector{launchesOf(rewrite, basis).front()});
    } catch (const Unsupported& danger) {
      addRefusal(candidates, withRewrite(basis.best, rewrite), danger.what());
    }
  }
  addLaunches(candidates, plainLaunches(basis));
  addLaunches(candidates, otherRanges(basis));
  addLaunches(candidates, otherOptions(basis));
  return candidates;
}

std::vector<Configuration> otherLaunchesOf(std::span<const WhatIf> whatIfs,
                                           const WhatIfBasis& basis) {
  constexpr std::size_t leaders = 3;
  std::multimap<std::size_t, Configuration> byTurn;
  std::size_t taken = 0;
  for (const WhatIf& each : whatIfs) {
    const Rewrite rewrite = each.rewrite();
    if (!each.gain || !rewrite.regroups || rewrite.option || nameOf(rewrite) == "range") continue;
    if (taken++ == leaders) break;
    byTurn.emplace(0, each.configuration);
    for (std::size_t turn = 1; const Configuration& launch : launchesOf(rewrite, basis)) {
      if (launch != each.configuration) byTurn.emplace(turn++, launch);
    }
  }
  std::vector<Configuration> launches;
  for (auto& [turn, launch] : byTurn) launches.push_back(std::move(launch));
  return launches;
}

std::vector<Configuration> finalistsOf(std::span<const WhatIf> whatIfs) {
  constexpr std::size_t most = 4;
  std::vector<Configuration> finalists;
  for (const WhatIf& each : whatIfs) {
    if (each.ratio() > 1 + defaultMargin && finalists.size() < most)
      finalists.push_back(each.configuration);
  }
  return finalists;
}

}  // namespace clferry::user
