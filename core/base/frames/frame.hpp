#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "core/base/frames/shape.hpp"

namespace clferry {

/// An image or a volume that never changes. Copies share the pixels, which may lie in a mapped
/// file.
class Frame {
 public:
  Frame() = default;
  /// `fill` writes every byte of the new frame.
  Frame(Shape shape, const std::function<void(std::span<std::byte>)>& fill);
  /// `owner` keeps `bytes` alive. Throws std::invalid_argument unless they fit the shape.
  Frame(Shape shape, std::span<const std::byte> bytes, std::shared_ptr<const void> owner);

  [[nodiscard]] bool empty() const { return bytes_.empty(); }
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] Size size() const { return shape_.size; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

  /// They share this frame's pixels.
  [[nodiscard]] Frame slices(std::uint32_t first, std::uint32_t count) const {
    const Shape part = shape_.withDepth(count);
    return {part, bytes_.subspan(first * part.sliceBytes(), part.bytes()), owner_};
  }

  /// A volume's rows are counted on through its slices.
  [[nodiscard]] std::span<const std::byte> row(std::size_t y) const {
    return bytes_.subspan(y * shape_.rowBytes(), shape_.rowBytes());
  }
  [[nodiscard]] std::span<const std::byte> pixel(std::size_t x, std::size_t y) const {
    const auto step = bytesPerPixel(shape_.pixel);
    return row(y).subspan(x * step, step);
  }
  [[nodiscard]] double value(std::size_t x, std::size_t y, std::size_t channel = 0) const {
    return readChannel(shape_.pixel, pixel(x, y), channel);
  }

  bool operator==(const Frame& other) const;

 private:
  Shape shape_;
  std::span<const std::byte> bytes_;
  std::shared_ptr<const void> owner_;
};

/// 16 hexadecimal digits that tell these bytes from others.
std::string checksum(std::span<const std::byte> bytes);
inline std::string checksum(const Frame& frame) { return checksum(frame.bytes()); }

}  // namespace clferry
