#include "core/run/supervisor/job.hpp"

#include "core/analysis/results/result_text.hpp"

namespace clferry {

JobProgress progressOf(const Run& run) { return {run.progress().fraction, statusOf(run)}; }

Job jobOf(std::vector<Plan> plans, Frame image) {
  return {[plans = std::move(plans)](const Runs& runs) {
            return runs.size() < plans.size() ? std::optional(plans[runs.size()]) : std::nullopt;
          },
          std::move(image)};
}

}  // namespace clferry
