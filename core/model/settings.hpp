#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/frames/shape.hpp"

namespace clferry {

/// Whether the device's memory object is made anew for each frame.
enum class ObjectUse : std::uint8_t { fresh, reused };
constexpr auto namesOf(ObjectUse) { return names("new", "reused"); }

/// Whether the frame's host memory is kept, or comes from the system anew for each frame.
enum class Pages : std::uint8_t { touched, fresh };
constexpr auto namesOf(Pages) { return names("touched", "fresh"); }

/// Whether the context holds the one device, or all of its platform's.
enum class ContextScope : std::uint8_t { device, platform };
constexpr auto namesOf(ContextScope) { return names("device", "platform"); }

/// Which pixels the neighbouring work-items of an access kernel read.
enum class Reads : std::uint8_t { rows, columns, neighbourhood };
constexpr auto namesOf(Reads) { return names("rows", "columns", "neighbourhood"); }

inline constexpr std::uint32_t defaultRadius = 4;

/// The settings that only some benchmarks take. Each name is also its option's.
enum class Setting : std::uint8_t {
  pages,
  hostOffset,
  pitch,
  region,
  context,
  workGroup,
  radius,
  reads
};
constexpr auto namesOf(Setting) {
  return names("pages", "host-offset", "pitch", "region", "context", "work-group", "radius",
               "reads");
}

/// All that sets two cases of one benchmark apart.
struct Settings {
  Shape shape;
  std::optional<ObjectUse> object{};
  Pages pages = Pages::touched;
  Bytes hostOffset = 0;          ///< Of host memory from a page boundary.
  std::optional<Bytes> pitch{};  ///< Of host rows. None where they are tightly packed.
  std::optional<Region> region{};
  ContextScope context = ContextScope::device;
  std::optional<std::uint32_t> workGroup{};  ///< None where the kernel chooses.
  std::optional<std::uint32_t> radius{};     ///< Of a convolution.
  std::optional<Reads> reads{};

  /// The part of the frame that is moved.
  [[nodiscard]] Shape moved() const { return region ? Shape{region->size, shape.pixel} : shape; }
  /// The setting as its option takes it. Empty while it is unset, or has its default.
  [[nodiscard]] std::string valueOf(Setting setting) const;
  void reset(Setting setting);
  /// The same settings at no size in particular.
  [[nodiscard]] Settings sizeless() const;

  bool operator==(const Settings&) const = default;
};

/// ", fresh pages, offset 4": each setting that does not have its default.
std::string describeChanged(const Settings& settings);

/// Throws InputError for an offset, pitch or region that does not suit the frame, and names the
/// nearest that does.
void checkLayout(const Settings& settings);

}  // namespace clferry
