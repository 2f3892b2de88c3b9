#include "core/kernel_routes/comparison.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/limits.hpp"

namespace clferry::user {
namespace {

std::optional<Size> shownSize(const Extent& extent, std::size_t lanes = 1) {
  Size size = extent.size();
  if (std::max<std::size_t>({size.width * lanes, size.height, size.depth}) > limits::frameSide)
    return std::nullopt;
  size.width *= static_cast<std::uint32_t>(lanes);
  return size;
}

/// Of the finite ones among a few thousand values.
Number rootMeanSquare(ByteSpan bytes, Scalar scalar) {
  const std::size_t scalars = bytes.size() / bytesOf(scalar);
  Number sum = 0;
  std::size_t count = 0;
  for (std::size_t i = 0; i < scalars; i += scalars / 65521 | 1, ++count) {
    const Number value = readScalar(scalar, bytes, i);
    if (std::isfinite(value)) sum += value * value;
  }
  return std::sqrt(sum / static_cast<Number>(count));
}

/// The largest error in a block of floats, if every one is finite and within the tolerance. Most
/// results are such floats, and the compiler can vectorise this.
std::optional<float> errorWithin(ByteSpan found, ByteSpan expected, float tolerance, float usual) {
  std::uint32_t largest = 0;
  std::uint32_t beyond = 0;
  for (std::size_t at = 0; at < found.size(); at += sizeof(float)) {
    float value = 0;
    float right = 0;
    std::memcpy(&value, &found[at], sizeof value);
    std::memcpy(&right, &expected[at], sizeof right);
    const float error = std::abs(value - right);
    beyond |= error <= tolerance * std::max(std::abs(right), usual) ? 0U : 1U;
    // Floats that are not negative sort as their bits do.
    largest = std::max(largest, std::bit_cast<std::uint32_t>(error));
  }
  const auto error = std::bit_cast<float>(largest);
  return beyond == 0 && std::isfinite(error) ? std::optional(error) : std::nullopt;
}

}  // namespace

void Marks::add(std::size_t index, double weight) {
  const std::size_t element = index / extent_.type.storedLanes();
  weights_.resize(extent_.count());
  if (weights_[element] > 0) return;
  weights_[element] = static_cast<float>(std::isnan(weight) ? 1 : std::clamp(weight, 1e-30, 1e30));
  if (count_++ == 0) first_ = index;
  const auto [width, height, depth] = extent_.size();
  const auto inward = [](std::size_t at, std::size_t side) {
    return std::min(at % side, side - 1 - at % side);
  };
  inmost_ =
      std::max(inmost_, std::min({inward(element, width), inward(element / width, height),
                                  depth > 1 ? inward(element / width / height, depth) : width}));
}

std::string Marks::text() const {
  constexpr std::size_t widestBorder = 16;
  const std::size_t width = countIn(extent_.across);
  const std::size_t height = countIn(extent_.down);
  const std::size_t element = first_ / extent_.type.storedLanes();
  const auto share = fmt::format("{} of its {}", formatCount(count_), formatCount(extent_.count()));
  if (extent_.size().rows() == 1)
    return fmt::format("{} elements, the first at index {}", share, element);
  std::string border;
  if (inmost_ < std::min(widestBorder, std::min(width, height) / 4)) {
    border = inmost_ == 0 ? ", all on the border"
                          : fmt::format(", all within {} of the border", inmost_ + 1);
  }
  return fmt::format("{} pixels{}, the first at {}", share, border,
                     describePlace(extent_.size(), element));
}

Frame Marks::picture() const {
  const auto size = shownSize(extent_);
  if (!size || count_ == 0) return {};
  return {{*size, PixelType::f32},
          [&](std::span<std::byte> to) { std::memcpy(to.data(), weights_.data(), to.size()); }};
}

Differences differencesOf(ByteSpan found, ByteSpan expected, const Extent& extent,
                          double tolerance) {
  constexpr std::size_t block = 4096;
  Differences differences{Marks(extent)};
  const auto [scalar, lanes] = extent.type;
  const std::size_t step = bytesOf(scalar);
  std::optional<Number> usual;
  for (std::size_t start = 0; start < found.size(); start += block) {
    const std::size_t size = std::min(block, found.size() - start);
    if (std::memcmp(&found[start], &expected[start], size) == 0) continue;
    if (!usual) usual = rootMeanSquare(expected, scalar);
    const auto quick = scalar == Scalar::f32 && lanes != 3
                           ? errorWithin(found.subspan(start, size), expected.subspan(start, size),
                                         static_cast<float>(tolerance), static_cast<float>(*usual))
                           : std::nullopt;
    differences.largest = std::max<double>(differences.largest, quick.value_or(0));
    for (std::size_t i = start / step; !quick && i < (start + size) / step; ++i) {
      const Number value = readScalar(scalar, found, i);
      const Number right = readScalar(scalar, expected, i);
      const bool padding = lanes == 3 && i % 4 == 3;
      if (value == right || padding || (std::isnan(value) && std::isnan(right))) continue;
      const auto error = static_cast<double>(std::abs(value - right));
      if (std::isfinite(error) && error <= tolerance * std::max(std::abs(right), *usual)) {
        differences.largest = std::max(differences.largest, error);
      } else {
        differences.beyond.add(i, error);
      }
    }
  }
  return differences;
}

Frame pictureOf(ByteSpan bytes, const Extent& extent) {
  const auto pixel = pixelOf(extent.type);
  const auto size = shownSize(extent, pixel ? 1 : extent.type.storedLanes());
  if (!size) return {};
  return {{*size, pixel.value_or(PixelType::f64)}, [&](std::span<std::byte> to) {
            if (pixel) std::memcpy(to.data(), bytes.data(), to.size());
            for (std::size_t i = 0; !pixel && i < size->pixels(); ++i) {
              writeChannel(PixelType::f64, to, i,
                           static_cast<double>(readScalar(extent.type.scalar, bytes, i)));
            }
          }};
}

std::string describeElement(ByteSpan bytes, Element type, std::size_t scalar) {
  const std::size_t first = scalar / type.storedLanes() * type.storedLanes();
  std::vector<std::string> lanes(type.lanes);
  for (std::size_t i = 0; i < lanes.size(); ++i)
    lanes[i] = formatScalar(type.scalar, readScalar(type.scalar, bytes, first + i));
  return type.lanes == 1 ? lanes[0] : fmt::format("({})", fmt::join(lanes, ", "));
}

}  // namespace clferry::user
