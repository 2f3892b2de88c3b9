#pragma once

#include <nlohmann/json.hpp>

#include "core/trace/boosting/trial.hpp"

class QIODevice;

namespace clferry::trace {

/// `gain`, `ci_low` and `ci_high`, of the time with a change against that without.
nlohmann::ordered_json gainAsJson(const std::optional<Comparison>& comparison);
/// A list of `name`, `calls` and `bytes`.
nlohmann::ordered_json jsonOf(const FixSet& fixes, const FixCounts& work);
nlohmann::ordered_json jsonOf(const Trial& trial);
/// In the form of `try_staged`.
nlohmann::ordered_json stagedJsonOf(const Trial& trial);

void writeIndented(QIODevice& out, const nlohmann::ordered_json& all);

}  // namespace clferry::trace
