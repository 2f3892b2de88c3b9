#pragma once

#include "core/engine/workload.hpp"
#include "core/user_kernel/description/geometry.hpp"

namespace clferry::user {

using ByteSpan = std::span<const std::byte>;

/// Some of a buffer's elements, or of its structs.
class Marks {
 public:
  explicit Marks(const Extent& extent);

  /// `element` rises from call to call.
  void add(std::size_t element, double weight = 1);

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t first() const { return first_; }
  /// "4 of its 9 pixels, all within 1 of the border, the first at (0, 0)"
  [[nodiscard]] std::string text() const;
  /// Empty if the buffer is too long to be shown.
  [[nodiscard]] Frame picture() const;

 private:
  Size size_;
  std::vector<float> weights_;
  std::size_t count_ = 0;
  std::size_t first_ = 0;
  std::size_t inmost_ = 0;  ///< The largest distance of any from the border.
};

struct Differences {
  Marks beyond;  ///< Where the tolerance is exceeded.
  double largest = 0;
};

/// A value may be off by `tolerance` times its expected size, or times the usual size of its field
/// if that is larger. It may also be off by its field's entry in `rounding`. Two NaNs are the same,
/// and padding is not compared.
Differences differencesOf(ByteSpan found, ByteSpan expected, const Extent& extent,
                          std::optional<double> tolerance, std::span<const Number> rounding = {});

/// Where large terms cancel, as on a flat part of an edge filter's frame, a result is nothing but
/// their rounding. This estimates that for each field, from how far the result has `moved` when
/// the frame's values were scaled at random.
std::vector<Number> roundingOf(ByteSpan moved, ByteSpan expected, const Extent& extent);

/// A buffer as an image: itself if it has a pixel type, and else as doubles, with the lanes of a
/// vector side by side. Empty if it is too long to be shown.
Frame pictureOf(ByteSpan bytes, const Extent& extent);

/// "1.5", or "(1, 2, 3, 4)"
std::string describeElement(ByteSpan bytes, const StructLayout& structure, std::size_t element);

}  // namespace clferry::user
