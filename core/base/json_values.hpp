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

inline void to_json(nlohmann::json& to, const Size& from) {
  to = {{"width", from.width}, {"height", from.height}};
  if (from.depth != 1) to["depth"] = from.depth;
}

inline void from_json(const nlohmann::json& from, Size& to) {
  to = {from.at("width").get<std::uint32_t>(), from.at("height").get<std::uint32_t>(),
        from.value("depth", 1U)};
}

inline void to_json(nlohmann::json& to, const Shape& from) {
  to = from.size;
  to["pixel"] = from.pixel;
}

inline void from_json(const nlohmann::json& from, Shape& to) {
  to = {from.get<Size>(), from.at("pixel").get<PixelType>()};
  checkLimits(to);
}

inline void to_json(nlohmann::json& to, const Frame& from) {
  to = nullptr;
  if (!from.empty()) to = {{"shape", from.shape()}, {"bytes", from.bytes()}};
}

inline void from_json(const nlohmann::json& from, Frame& to) {
  to = {};
  if (from.is_null()) return;
  const auto bytes = std::make_shared<std::vector<std::uint8_t>>();
  from.at("bytes").get_to(*bytes);
  to = Frame(from.at("shape").get<Shape>(), std::as_bytes(std::span(*bytes)), bytes);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlatformInfo, index, name, vendor, version)
// Run files and traces hold a device, and older ones lack some of its members.
// NOLINTBEGIN(misc-const-correctness): the macro's own variable.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(
    DeviceInfo, index, platform, indexInPlatform, name, vendor, type, version, driverVersion,
    languageVersion, computeUnits, clockMhz, globalMemory, maxAllocation, localMemory, cache,
    vectorBytes, unifiedMemory, maxWorkGroup, maxWorkItems, doubles, svm, images, maxImage,
    maxVolume, imagePixels, imageFormats, timerResolution, cuda)
// NOLINTEND(misc-const-correctness)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Inventory, platforms, devices, problems)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MachineInfo, system, processor, cores, memory)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Region, size, x, y)

}  // namespace clferry
