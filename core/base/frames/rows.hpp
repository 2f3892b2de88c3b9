#pragma once

#include <algorithm>
#include <cstring>
#include <span>

#include "core/base/frames/frame.hpp"

namespace clferry {

/// Rows of pixels in host memory, which may have padding between them.
template <class Byte>
struct BasicRows {
  Byte* start = nullptr;
  Bytes rowBytes = 0;
  std::size_t count = 0;
  Bytes pitch = rowBytes;

  [[nodiscard]] bool padded() const { return pitch != rowBytes; }
  /// From the first pixel to the last, with the padding between.
  [[nodiscard]] std::span<Byte> bytes() const { return {start, pitch * (count - 1) + rowBytes}; }
  [[nodiscard]] std::span<Byte> row(std::size_t y) const { return {start + y * pitch, rowBytes}; }

  /// At most `most` rows.
  [[nodiscard]] BasicRows part(std::size_t first, std::size_t most) const {
    return {start + first * pitch, rowBytes, std::min(most, count - first), pitch};
  }
  [[nodiscard]] BasicRows within(Region region, PixelType pixel) const {
    const std::size_t step = bytesPerPixel(pixel);
    return {start + region.y * pitch + region.x * step, region.size.width * step,
            region.size.rows(), pitch};
  }

  // NOLINTNEXTLINE(google-explicit-constructor)
  operator BasicRows<const std::byte>() const
    requires(!std::is_const_v<Byte>)
  {
    return {start, rowBytes, count, pitch};
  }
};

using Rows = BasicRows<std::byte>;
using ConstRows = BasicRows<const std::byte>;

/// Tightly packed.
template <class Byte>
BasicRows<Byte> rowsOf(std::span<Byte> bytes, Shape shape) {
  return {bytes.data(), shape.rowBytes(), shape.size.rows()};
}

inline ConstRows rowsOf(const Frame& frame) { return rowsOf(frame.bytes(), frame.shape()); }

/// Leaves the padding alone. It calls memcpy, since g++ makes a much slower loop of ranges::copy.
inline void copyRows(ConstRows from, Rows to) {
  if (!from.padded() && !to.padded()) {
    std::memcpy(to.start, from.start, from.bytes().size());
    return;
  }
  for (std::size_t y = 0; y < from.count; ++y)
    std::memcpy(to.row(y).data(), from.row(y).data(), from.rowBytes);
}

}  // namespace clferry
