#include "core/trace/boosting/trial_json.hpp"

#include <QIODevice>

namespace clferry::trace {
namespace {

nlohmann::ordered_json intervalAsJson(const Estimate& estimate) {
  const auto range = estimate.interval();
  return range ? nlohmann::ordered_json{range->low.count(), range->high.count()} : nullptr;
}

}  // namespace

nlohmann::ordered_json gainAsJson(const std::optional<Comparison>& comparison) {
  nlohmann::ordered_json gain{{"gain", nullptr}, {"ci_low", nullptr}, {"ci_high", nullptr}};
  if (comparison) gain["gain"] = 1 / comparison->ratio;
  if (comparison && comparison->interval) {
    gain["ci_low"] = 1 / comparison->interval->high;
    gain["ci_high"] = 1 / comparison->interval->low;
  }
  return gain;
}

nlohmann::ordered_json jsonOf(const FixSet& fixes, const FixCounts& work) {
  auto list = nlohmann::ordered_json::array();
  for (const Fix fix : fixes) {
    const Fixed done = workOf(work, fix);
    list.push_back({{"name", name(fix)}, {"calls", done.calls}, {"bytes", done.bytes}});
  }
  return list;
}

nlohmann::ordered_json jsonOf(const Trial& trial) {
  nlohmann::ordered_json all{{"fixes", jsonOf(trial.fixes, trial.work)},
                             {"runs", trial.runs},
                             {"without_ms", trial.without.median.count()},
                             {"without_ci_ms", intervalAsJson(trial.without)},
                             {"with_ms", trial.with.median.count()},
                             {"with_ci_ms", intervalAsJson(trial.with)}};
  all.update(gainAsJson(trial.endedAlike ? std::optional(trial.comparison()) : std::nullopt));
  all["text"] = trial.text();
  return all;
}

nlohmann::ordered_json stagedJsonOf(const Trial& trial) {
  const Fixed staged = workOf(trial.work, Fix::staged);
  return {{"runs", trial.runs},
          {"plain_ms", trial.without.median.count()},
          {"plain_ci_ms", intervalAsJson(trial.without)},
          {"staged_ms", trial.with.median.count()},
          {"staged_ci_ms", intervalAsJson(trial.with)},
          {"staged_calls", staged.calls},
          {"staged_bytes", staged.bytes},
          {"text", trial.text()}};
}

void writeIndented(QIODevice& out, const nlohmann::ordered_json& all) {
  out.write((all.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n').c_str());
}

}  // namespace clferry::trace
