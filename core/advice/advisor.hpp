#pragma once

#include "core/advice/answer.hpp"
#include "core/base/system/pauses.hpp"
#include "core/run/supervisor/job.hpp"
#include "core/user_kernel/planning/kernel_plan.hpp"

namespace clferry {

/// Sees a question through its passes, within the time that it allows from now. The user's kernel
/// is tuned first, and that time counts from then.
class Advisor {
 public:
  /// Throws InputError.
  Advisor(advice::Question question, Catalog catalog, const DeviceInfo& device,
          const std::optional<user::PreparedKernel>& kernel = {});

  /// The runs, for a PlanRunner that this object outlives. `image` is the user's frame, or empty.
  [[nodiscard]] Job job(Frame image);
  [[nodiscard]] advice::Answer answer(const Runs& runs, bool stopped) const;

 private:
  [[nodiscard]] Millis elapsed() const { return AwakeClock::now() - start_; }
  [[nodiscard]] std::vector<Run> passesAmong(const Runs& runs) const;
  std::optional<Plan> nextPlan(const Runs& runs);
  /// False if no configuration is right.
  bool takeWinner(const std::shared_ptr<const Run>& tuned);
  [[nodiscard]] JobProgress progress(const Run& run) const;

  advice::Question question_;
  Catalog catalog_;
  advice::Candidates candidates_;
  std::optional<Job> tuning_;
  AwakeClock::time_point start_ = AwakeClock::now();
  std::optional<advice::Pass> pass_;
  std::size_t passNumber_ = 0;
};

}  // namespace clferry
