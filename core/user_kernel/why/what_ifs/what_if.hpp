#pragma once

#include "core/user_kernel/description/rewrite.hpp"
#include "core/user_kernel/planning/kernel_plan.hpp"
#include "core/user_kernel/report/tuning.hpp"

// Rewrites are measured as configurations, in turns with the kernel as it was given.
namespace clferry::user {

/// What they start from.
struct WhatIfBasis {
  /// The tuning must have a baseline.
  WhatIfBasis(const Tuning& tuning, const KernelFile& file);

  [[nodiscard]] const Description& description() const { return plan.kernel.value(); }
  [[nodiscard]] Size frame() const { return given.spec.settings.shape.size; }

  Plan plan;
  /// The baseline, or else the first local size that the user has named.
  Result given;
  Configuration best;
  bool groupsWereTuned = false;
  std::optional<Case> rival;  ///< The fastest of clferry's own.
};

/// A rewrite, in the best launch that has been found for it.
struct WhatIf {
  Configuration configuration;
  Outcome status = Outcome::cancelled;  ///< That, until it has been measured.
  std::string reason = "there was no time left for it";
  std::optional<Estimate> time{};
  std::optional<Comparison> gain{};  ///< The given kernel's time over its own, in the same run.
  std::optional<double> error{};     ///< The largest difference from the right result, if any.
  std::optional<Comparison> overRival{};  ///< The rival's time over its own.
  std::string launch{};                   ///< As it ran: "2000×500 work-items in groups of 32×8"

  [[nodiscard]] Rewrite rewrite() const { return rewriteOf(configuration).value(); }
  [[nodiscard]] double ratio() const { return gain ? gain->ratio : 0; }
  [[nodiscard]] bool wins() const { return gain && gain->verdict == Verdict::slower; }
};

/// The given kernel comes first. `withRival` adds that.
Plan whatIfPlan(const WhatIfBasis& basis, std::span<const Configuration> configurations,
                bool withRival = false);

/// Each rewrite that the run has measured takes its best launch there. They are then sorted, with
/// the best first.
void takeResults(std::vector<WhatIf>& whatIfs, const Run& run);

}  // namespace clferry::user
