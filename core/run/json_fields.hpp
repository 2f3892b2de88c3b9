#pragma once

// The JSON form of each value. A member's name is its key in released run files, so a member that
// is renamed or added needs a migration in json.cpp.

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/json_values.hpp"
#include "core/run/events.hpp"
#include "core/user_kernel/description/json_fields.hpp"

namespace nlohmann {

template <class T>
struct adl_serializer<std::map<clferry::Phase, T>> {
  static void to_json(json& to, const std::map<clferry::Phase, T>& from) {
    to = json::object();
    for (const auto& [phase, value] : from) to[phase.name] = value;
  }
  static void from_json(const json& from, std::map<clferry::Phase, T>& to) {
    for (const auto& item : from.items()) to[{item.key()}] = item.value().get<T>();
  }
};

template <>
struct adl_serializer<clferry::AnySetting> {
  static void to_json(json& to, clferry::AnySetting from) { to = from->name; }
  static clferry::AnySetting from_json(const json& from) {
    for (const clferry::AnySetting setting : clferry::allSettings()) {
      if (from == setting->name) return setting;
    }
    throw std::invalid_argument(from.dump() + " is not a setting of this clferry");
  }
};

}  // namespace nlohmann

namespace clferry {

inline void to_json(nlohmann::json& to, const Phase& from) { to = from.name; }
inline void from_json(const nlohmann::json& from, Phase& to) { from.get_to(to.name); }

inline void to_json(nlohmann::json& to, const Settings& from) {
  to = {{"shape", from.shape}};
  for (const AnySetting setting : allSettings()) {
    auto value = setting->inId == InId::ifChanged ? setting.usual() : std::nullopt;
    if (from.values.contains(setting)) value = from.values.at(setting);
    nlohmann::json& member = to[setting.camelName()];
    if (value) std::visit([&](const auto& plain) { member = plain; }, *value);
    if (value && !setting->words.empty()) member = setting.spell(*value);
  }
}

/// A setting that the file does not know of is unset.
inline void from_json(const nlohmann::json& from, Settings& to) {
  to = {from.at("shape").get<Shape>()};
  for (const AnySetting setting : allSettings()) {
    const auto member = from.value(setting.camelName(), nlohmann::json());
    if (member.is_null()) continue;
    try {
      to.assign(setting, setting->isRegion
                             ? member.get<Region>()
                             : setting.parse(member.is_string() ? member.get<std::string>()
                                                                : member.dump()));
    } catch (const InputError&) {
      throw std::invalid_argument(fmt::format("its {} cannot be {}", setting->name, member.dump()));
    }
  }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BenchmarkInfo, key, label, sentence, path, work, memory, flag,
                                   objects, takes, mayShareMemory, reference, job, technique,
                                   baseline, bufferTwin, phases, framesOnDevice, volumes, classes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Case, benchmark, settings, role, configuration)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Conditions, imageName, phantom, iterations, timeout, previews)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, device, conditions, pictured, cases, kernel, picturedAxes)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RoundSummary, samples, median, spent)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(History, rounds, finished, failed, racing, untilRound)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Assignment, plan, histories, pictures, tuningFolder,
                                   lostVariants)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Samples, wall, device, phases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunStarted, version, time, machine, plan)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RoundStarted, caseIndex)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VariantTried, caseIndex, number, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ColdSample, caseIndex, wall, variant, kernels, parameters, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WarmSamples, caseIndex, samples, latencies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(QueuedCommand, queue, phase, frame, start, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Control, oneCore, allCores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, side, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StepCall, phase, function, arguments, count, from, to, makes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MoreRounds, caseIndex, rounds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RoundFinished, caseIndex, spent, handover, residentUse,
                                   clockProblem, timeline, cores, error, control, notCompared,
                                   calls)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseFinished, caseIndex, outcome, reason, stopRule,
                                   againstBaseline)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Picture, kind, caseIndex, shape, checksum, fault, preview,
                                   turned)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Notice, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunFinished, stopped)

inline void to_json(nlohmann::json& to, const Heartbeat& from) { to = {{"trying", from.trying}}; }
inline void from_json(const nlohmann::json& from, Heartbeat& to) {
  to.trying = from.value("trying", "");
}

}  // namespace clferry
