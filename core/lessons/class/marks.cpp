#include "core/lessons/class/marks.hpp"

namespace clferry {

Score scoreOf(const HandIn& work) {
  Score score;
  for (std::size_t claim = 0; claim < work.claims.size(); ++claim)
    score.add(work.predictions[claim], work.verdict(claim));
  return score;
}

std::optional<double> KernelMark::ratio() const {
  if (own.outcome != Outcome::ok || !own.median || !rival) return std::nullopt;
  return *own.median / rival->median.value();
}

std::optional<KernelMark> kernelMarkOf(const HandIn& work) {
  if (work.runs.empty()) return std::nullopt;
  const std::vector<HandIn::Time>& times = work.runs.back().times;
  const auto own = std::ranges::find_if(times, &HandIn::Time::own);
  if (own == times.end()) return std::nullopt;
  KernelMark mark{*own, {}};
  for (const HandIn::Time& each : times) {
    if (each.own || !each.median || each.job != own->job) continue;
    if (!mark.rival || each.median < mark.rival->median) mark.rival = each;
  }
  return mark;
}

}  // namespace clferry
