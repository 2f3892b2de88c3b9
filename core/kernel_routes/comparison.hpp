#pragma once

#include "core/description/geometry.hpp"
#include "core/engine/workload.hpp"

namespace clferry::user {

using ByteSpan = std::span<const std::byte>;

/// Some of a buffer's elements.
class Marks {
 public:
  explicit Marks(Extent extent) : extent_(std::move(extent)) {}

  /// `index` counts scalars, and rises from call to call.
  void add(std::size_t index, double weight = 1);

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t firstScalar() const { return first_; }
  /// "4 of its 9 pixels, all within 1 of the border, the first at (0, 0)"
  [[nodiscard]] std::string text() const;
  /// Empty if the buffer is too long to be shown.
  [[nodiscard]] Frame picture() const;

 private:
  Extent extent_;
  std::vector<float> weights_;
  std::size_t count_ = 0;
  std::size_t first_ = 0;
  std::size_t inmost_ = 0;  ///< The largest distance of any from the border.
};

struct Differences {
  Marks beyond;  ///< Where the tolerance is exceeded.
  double largest = 0;
};

/// A value may be off by `tolerance` times the larger of its expected size and the expected values'
/// root mean square. Two NaNs are the same.
Differences differencesOf(ByteSpan found, ByteSpan expected, const Extent& extent,
                          double tolerance);

/// A buffer as an image: itself if it has a pixel type, and else as doubles, with the lanes of a
/// vector side by side. Empty if it is too long to be shown.
Frame pictureOf(ByteSpan bytes, const Extent& extent);

/// "1.5", or "(1, 2, 3, 4)": the element that has this scalar.
std::string describeElement(ByteSpan bytes, Element type, std::size_t scalar);

}  // namespace clferry::user
