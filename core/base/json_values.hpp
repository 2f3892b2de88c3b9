#pragma once

// The JSON form of the base's values. A member's name is its key in released files.

#include <memory>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "core/base/device.hpp"
#include "core/base/frames/frame.hpp"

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

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Region, size, x, y)

}  // namespace clferry
