#include "core/user_kernel/why/why.hpp"

#include "core/user_kernel/why/causes/evidence.hpp"

namespace clferry::user {

const WhatIf* Why::winner() const {
  const auto found = std::ranges::find_if(whatIfs, &WhatIf::wins);
  return found == whatIfs.end() ? nullptr : &*found;
}

std::optional<Roofline> Why::roofline() const {
  if (!counted || !limits || basis.given.bytes == 0) return std::nullopt;
  double operations = 0;
  for (const LaunchCounts& launch : counted->launches) {
    if (launch.idleInside) return std::nullopt;
    for (const LineCounts& line : launch.lines)
      operations +=
          static_cast<double>(line.operations) * ratioOf(launch.groups, launch.sampledGroups);
  }
  if (operations == 0) return std::nullopt;
  Roofline roofline{*limits,
                    operations / static_cast<double>(basis.given.bytes),
                    {{"As given", {operations, basis.given.wall.value().timing.estimate}}}};
  // It does the same job, so it is credited with the same operations.
  if (const WhatIf* best = winner())
    roofline.points.push_back({"Best rewrite", {operations, best->time.value()}});
  return roofline;
}

}  // namespace clferry::user
