#pragma once

#include "core/user_kernel/why/counting.hpp"
#include "core/user_kernel/why/roofline.hpp"
#include "core/user_kernel/why/what_ifs/what_if.hpp"

namespace clferry::user {

/// All that is known so far of why a kernel is as fast as it is.
struct Why {
  WhatIfBasis basis;
  std::optional<Counted> counted{};
  std::optional<DeviceLimits> limits{};
  std::vector<WhatIf> whatIfs{};  ///< The best first.

  /// Null unless a rewrite is clearly faster.
  [[nodiscard]] const WhatIf* winner() const;
  /// None without counts and limits.
  [[nodiscard]] std::optional<Roofline> roofline() const;
};

}  // namespace clferry::user
