#pragma once

#include "core/base/limits.hpp"
#include "core/base/setting.hpp"

// The settings that only some benchmarks take. Each one's option, help, field in the window, place
// in a case's id, JSON and CSV follow from its declaration. Add a new one at the end.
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

/// Whether each step moves the one frame, which a cache may hold, or the next of many.
enum class Frames : std::uint8_t { same, different };
constexpr auto namesOf(Frames) { return names("same", "different"); }

// Each names the nearest value that suits the frame.
void checkHostOffset(const SettingValue& offset, Shape shape);
void checkPitch(const SettingValue& pitch, Shape shape);
void checkRegion(const SettingValue& region, Shape shape);

// Only a lack of memory at the start can make these throw.
// NOLINTBEGIN(bugprone-throwing-static-initialization,cert-err58-cpp)
namespace setting {

inline const Setting<std::optional<ObjectUse>> object({
    .name = "object",
    .label = "&Objects",
    .help = "A transfer's object, a convolution's intermediates",
    .tip = "Whether a transfer's memory object, or a convolution's intermediates, are made for "
           "each frame",
    .usual = "new",
    .inId = InId::bare,
    .nesting = Nesting::inner,
});

inline const Setting<Pages> pages({
    .name = "pages",
    .label = "Pages",
    .help = "Host memory that is kept, or new for each frame",
    .usual = "touched",
    .phrase = ", {} pages",
    .cause = "Taking {} pages",
});

inline const Setting<Bytes> hostOffset({
    .name = "host-offset",
    .label = "Offset",
    .help = "Distance of host memory from a page boundary",
    .tip = "Bytes from a page boundary to the frame, such as 0, 4, 64",
    .valueName = "BYTES",
    .usual = "0",
    .phrase = ", offset {}",
    .cause = "An offset of {} bytes",
    .everyCaseHasIt = true,
    .check = checkHostOffset,
});

inline const Setting<std::optional<Bytes>> pitch({
    .name = "pitch",
    .label = "Pitch",
    .help = "Host row pitch",
    .tip = "Bytes from one host row to the next",
    .valueName = "BYTES",
    .unset = "no padding",
    .cause = "A pitch of {} bytes",
    .list = false,
    .everyCaseHasIt = true,
    .implied = [](Shape shape) { return shape.rowBytes(); },
    .check = checkPitch,
});

inline const Setting<std::optional<Region>> region({
    .name = "region",
    .label = "Region",
    .help = "For the rectangle routes",
    .tip = "WxH+X+Y, for the rectangle routes",
    .valueName = "WxH+X+Y",
    .unset = "the whole frame",
    .list = false,
    .check = checkRegion,
});

inline const Setting<ContextScope> context({
    .name = "context",
    .label = "&Context",
    .help = "The devices in the context",
    .tip = "Whether the context holds this device, or all of its platform's",
    .usual = "device",
    .phrase = ", {} context",
    .cause = "A context for the whole {}",
    .nesting = Nesting::outer,
    .everyCaseHasIt = true,
});

inline const Setting<std::optional<std::uint32_t>> workGroup({
    .name = "work-group",
    .label = "Group",
    .help = "Work-items in a group of a simple copy",
    .tip = "Work-items in a group of the simple copy kernels, such as 1, 64, 256",
    .unset = "the kernel's",
    .phrase = ", groups of {}",
    .range = {1, limits::workGroup},
    .noun = "work-group size",
});

inline const Setting<std::uint32_t> radius({
    .name = "radius",
    .label = "Radius",
    .help = "Of a convolution, from 1 to 32",
    .usual = "4",
    .range = {1, limits::radius},
    .inId = InId::always,
});

inline const Setting<std::optional<Reads>> reads({
    .name = "reads",
    .label = "Reads",
    .help = "For access/: " + nameList<Reads>(),
    .tip = "Which pixels the access kernels read together",
    .valueName = "ORDER",
    .unset = "all three",
    .phrase = ", by {}",
    .eachValueIfUnset = true,
});

inline const Setting<std::optional<std::uint32_t>> slab({
    .name = "slab",
    .label = "Slab",
    .help = "Slices at a time, for a volume's transfers",
    .tip = "How many of a volume's slices each call moves, such as 1, 16, 64",
    .unset = "all, or 16 MiB in a stream",
    .phrase = ", slabs of {}",
    .cause = "Moving slabs of {}",
    .range = {1, limits::frameSide},
    .noun = "number of slices",
});

inline const Setting<Axes> axes({
    .name = "axes",
    .label = "Axes",
    .help = "Those that a transpose swaps",
    .usual = "xy",
    .phrase = ", swapping {}",
});

inline const Setting<Frames> frames({
    .name = "frames",
    .label = "Frames",
    .help = "One frame again and again, or frames that are in no cache",
    .tip = "The same frame stays in the CPU's cache. Different frames, as from a camera or a disk, "
           "come from main memory",
    .usual = "same",
    .phrase = ", {} frames",
    .cause = "Moving {} frames",
    .everyCaseHasIt = true,
});

}  // namespace setting
// NOLINTEND(bugprone-throwing-static-initialization,cert-err58-cpp)

/// The part of the frame that is moved.
inline Shape movedPart(const Settings& settings) {
  const auto region = settings[setting::region];
  return region ? Shape{region->size, settings.shape.pixel} : settings.shape;
}

}  // namespace clferry
