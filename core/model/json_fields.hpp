#pragma once

// The JSON form of each value. A member's name is its key in released run files, so a member that
// is renamed or added needs a migration in json.cpp.

#include <memory>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "core/model/events.hpp"

namespace nlohmann {

template <class T>
struct adl_serializer<std::optional<T>> {
  static void to_json(json& to, const std::optional<T>& from) { to = from ? json(*from) : json(); }
  static void from_json(const json& from, std::optional<T>& to) {
    to = from.is_null() ? std::nullopt : std::optional(from.get<T>());
  }
};

template <class Rep, class Period>
struct adl_serializer<std::chrono::duration<Rep, Period>> {
  using Duration = std::chrono::duration<Rep, Period>;
  static void to_json(json& to, Duration from) { to = from.count(); }
  static void from_json(const json& from, Duration& to) { to = Duration(from.get<Rep>()); }
};

template <clferry::NamedEnum E>
struct adl_serializer<E> {
  static void to_json(json& to, E from) { to = clferry::name(from); }
  static void from_json(const json& from, E& to) {
    const auto value = clferry::fromName<E>(from.get<std::string>());
    if (!value) throw std::invalid_argument(from.dump() + " is none of " + clferry::nameList<E>());
    to = *value;
  }
};

template <clferry::NamedEnum E, class T>
struct adl_serializer<std::map<E, T>> {
  static void to_json(json& to, const std::map<E, T>& from) {
    to = json::object();
    for (const auto& [key, value] : from) to[std::string(clferry::name(key))] = value;
  }
  static void from_json(const json& from, std::map<E, T>& to) {
    for (const auto& item : from.items()) to[json(item.key()).get<E>()] = item.value().get<T>();
  }
};

}  // namespace nlohmann

namespace clferry {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Size, width, height)

inline void to_json(nlohmann::json& to, const Shape& from) {
  to = {{"width", from.size.width}, {"height", from.size.height}, {"pixel", from.pixel}};
}

inline void from_json(const nlohmann::json& from, Shape& to) {
  to = {from.get<Size>(), from.at("pixel").get<PixelType>()};
  checkLimits(to);
}

inline void to_json(nlohmann::json& to, const Frame& from) {
  to = {{"shape", from.shape()}, {"bytes", from.bytes()}};
}

inline void from_json(const nlohmann::json& from, Frame& to) {
  const auto bytes = std::make_shared<std::vector<std::uint8_t>>();
  from.at("bytes").get_to(*bytes);
  to = Frame(from.at("shape").get<Shape>(), std::as_bytes(std::span(*bytes)), bytes);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlatformInfo, index, name, vendor, version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceInfo, index, platform, indexInPlatform, name, vendor, type,
                                   version, driverVersion, languageVersion, computeUnits, clockMhz,
                                   globalMemory, maxAllocation, localMemory, cache, vectorBytes,
                                   unifiedMemory, maxWorkGroup, maxWorkItems, doubles, svm, images,
                                   maxImage, imagePixels, imageFormats, timerResolution)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Inventory, platforms, devices, problems)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MachineInfo, system, processor, cores, memory)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BenchmarkInfo, key, label, sentence, path, work, memory, flag,
                                   objects, takes, mayShareMemory, reference, classes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Region, size, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, shape, object, pages, hostOffset, pitch, region,
                                   context, workGroup, radius, reads)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Case, benchmark, settings, role)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Conditions, imageName, phantom, iterations, timeout)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, device, conditions, pictured, cases)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RoundSummary, samples, median, spent)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(History, rounds, finished)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Assignment, plan, histories, pictures, tuningFolder,
                                   lostVariants)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Samples, wall, device, phases)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunStarted, version, time, machine, plan)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RoundStarted, caseIndex)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VariantTried, caseIndex, number, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ColdSample, caseIndex, wall, variant, kernels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WarmSamples, caseIndex, samples, latencies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(QueuedCommand, queue, phase, frame, start, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Control, oneCore, allCores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RoundFinished, caseIndex, spent, handover, residentUse,
                                   clockProblem, timeline, cores, error, control, notCompared)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseFinished, caseIndex, outcome, reason, stopRule)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Picture, kind, caseIndex, shape, checksum, fault, preview)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Notice, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunFinished, stopped)

inline void to_json(nlohmann::json& to, const Heartbeat& from) { to = {{"trying", from.trying}}; }
inline void from_json(const nlohmann::json& from, Heartbeat& to) {
  to.trying = from.value("trying", "");
}

}  // namespace clferry
