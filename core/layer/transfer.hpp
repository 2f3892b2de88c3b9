#pragma once

#include "core/base/direction.hpp"
#include "core/base/frames/rows.hpp"
#include "core/layer/objects.hpp"

namespace clferry::layer {

using Sides = std::array<std::size_t, 3>;

/// A write or a read, in any of OpenCL's three forms.
struct Transfer {
  enum class Form : std::uint8_t { linear, rectangle, image };

  Direction direction = Direction::up;
  Form form = Form::linear;
  cl_mem object = nullptr;
  /// In bytes, but for an image's, which are in pixels. A linear transfer is one row.
  Sides origin{};
  Sides region{};
  std::size_t objectPitch = 0;  ///< Of a rectangle. Never 0.
  Rows host{};                  ///< Of the first slice.

  [[nodiscard]] Bytes bytes() const { return host.rowBytes * region[1] * region[2]; }
  /// Whether it is one slice, which lies within the object and needs no check by the driver.
  [[nodiscard]] bool liesIn(const Memory& memory) const;

  /// Enqueues the part that these rows stand for, without blocking. It starts at row `top`, or for
  /// a linear transfer at that byte.
  cl_int enqueue(cl_command_queue queue, Rows rows, std::size_t top,
                 std::span<const cl_event> waitList, cl_event* event) const;
};

/// The program's pointer, whichever way the data goes.
inline std::byte* bytesAt(const void* host) {
  return static_cast<std::byte*>(const_cast<void*>(host));
}

}  // namespace clferry::layer
