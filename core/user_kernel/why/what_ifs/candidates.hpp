#pragma once

#include "core/user_kernel/why/what_ifs/what_if.hpp"

// Which rewrites are tried, and in which launches.
namespace clferry::user {

struct WhatIfCandidates {
  /// One for each rewrite that applies. Those that are not safe already say so.
  std::vector<WhatIf> whatIfs;
  std::vector<Configuration> toMeasure;  ///< The likeliest first.
};

WhatIfCandidates candidatesFor(const WhatIfBasis& basis);

/// The leaders again, and in other groups. Empty if there are none to try.
std::vector<Configuration> otherLaunchesOf(std::span<const WhatIf> whatIfs,
                                           const WhatIfBasis& basis);

/// Those that may gain. The best of many is partly luck, so they are measured afresh.
std::vector<Configuration> finalistsOf(std::span<const WhatIf> whatIfs);

}  // namespace clferry::user
