#pragma once

#include "core/base/direction.hpp"
#include "core/base/frames/rows.hpp"
#include "core/trace/layer/common/queries.hpp"

namespace clferry::layer {

/// A write or a read, in any of OpenCL's three forms.
struct Transfer {
  enum class Form : std::uint8_t { linear, rectangle, image };

  Direction direction = Direction::up;
  Form form = Form::linear;
  cl_mem object = nullptr;
  /// In bytes, but for an image's, which are in pixels. A linear transfer is one row.
  Sides origin{};
  Sides region{};
  Rows host{};                  ///< Of the first slice.
  std::size_t objectPitch = 0;  ///< Of a rectangle. Never 0.
  std::size_t offset = 0;       ///< Of its first byte in the object.

  [[nodiscard]] Bytes bytes() const { return host.rowBytes * region[1] * region[2]; }
  /// Whether it is one slice, which lies within the object and needs no check by the driver.
  [[nodiscard]] bool liesIn(const MemoryInfo& memory) const;

  /// Enqueues the part that these rows stand for, without blocking. It starts at row `top`, or for
  /// a linear transfer at that byte.
  cl_int enqueue(const Table& cl, cl_command_queue queue, Rows rows, std::size_t top,
                 std::span<const cl_event> waitList, cl_event* event) const;
};

/// The transfer that fills a whole new object.
Transfer wholeOf(cl_mem object, const MemoryInfo& memory, const void* host);

/// A program's call for a transfer.
struct TransferCall {
  Transfer transfer;
  cl_command_queue queue = nullptr;
  bool blocking = false;
  std::span<const cl_event> waitList{};
  cl_event* event = nullptr;
  /// The members above say all that its arguments do, so another call can stand for it.
  bool plain = true;
};

/// The program's pointer, whichever way the data goes.
struct HostPointer {
  // NOLINTBEGIN(google-explicit-constructor)
  HostPointer(void* target) : start(static_cast<std::byte*>(target)), direction(Direction::down) {}
  HostPointer(const void* source) : start(static_cast<std::byte*>(const_cast<void*>(source))) {}
  // NOLINTEND(google-explicit-constructor)

  std::byte* start;
  Direction direction = Direction::up;
};

// Each takes the arguments of one form.
TransferCall transferCallOf(const Table& cl, cl_command_queue queue, cl_mem buffer,
                            cl_bool blocking, std::size_t offset, std::size_t size,
                            HostPointer host, cl_uint waits, const cl_event* waitList,
                            cl_event* event);
TransferCall transferCallOf(const Table& cl, cl_command_queue queue, cl_mem buffer,
                            cl_bool blocking, const std::size_t* origin,
                            const std::size_t* hostOrigin, const std::size_t* region,
                            std::size_t pitch, std::size_t slicePitch, std::size_t hostPitch,
                            std::size_t hostSlicePitch, HostPointer host, cl_uint waits,
                            const cl_event* waitList, cl_event* event);
TransferCall transferCallOf(const Table& cl, cl_command_queue queue, cl_mem image, cl_bool blocking,
                            const std::size_t* origin, const std::size_t* region, std::size_t pitch,
                            std::size_t slicePitch, HostPointer host, cl_uint waits,
                            const cl_event* waitList, cl_event* event);

}  // namespace clferry::layer
