#pragma once

#include "core/advice/answer.hpp"
#include "core/supervisor/job.hpp"
#include "core/system/pauses.hpp"

namespace clferry {

/// Sees a question through its heats, within the time that it allows from now.
class Advisor {
 public:
  /// Throws InputError.
  Advisor(advice::Question question, const Catalog& catalog, const DeviceInfo& device);

  /// The heats, for a PlanRunner that this object outlives. `image` is the user's frame, or empty.
  [[nodiscard]] Job job(Frame image);
  [[nodiscard]] advice::Answer answer(const Runs& heats, bool stopped) const;

 private:
  [[nodiscard]] Millis elapsed() const { return AwakeClock::now() - start_; }
  [[nodiscard]] JobProgress progress() const;

  advice::Question question_;
  advice::Candidates candidates_;
  AwakeClock::time_point start_ = AwakeClock::now();
  std::optional<advice::Heat> heat_;
  std::size_t heatNumber_ = 0;
};

}  // namespace clferry
