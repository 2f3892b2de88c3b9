#include "core/user_kernel/worker/checks/comparison.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/limits.hpp"
#include "core/base/numbers.hpp"

namespace clferry::user {
namespace {

std::optional<Size> shownSize(Size size, std::size_t lanes = 1) {
  if (std::max<std::size_t>({size.width * lanes, size.height, size.depth}) > limits::frameSide)
    return std::nullopt;
  size.width *= static_cast<std::uint32_t>(lanes);
  return size;
}

Number fieldIn(ByteSpan bytes, const StructLayout& structure, std::size_t element,
               StructField field) {
  return readScalar(field.scalar, bytes.subspan(element * structure.bytes + field.offset), 0);
}

/// For each field, a size that outliers cannot raise: without the largest eighth of its values and
/// without zeros, the lower quartile. `valueOf` is given an element's index and a field.
std::vector<Number> usualSizes(const Extent& extent, const auto& valueOf) {
  const auto& [stride, fields] = extent.structure;
  const std::size_t elements = extent.bytes() / stride;
  const std::size_t samples = std::min(elements, divideUp(1 << 16, fields.size()));
  // Evenly spaced samples could all fall on one column.
  std::mt19937_64 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
  std::vector<Number> usual;
  for (const StructField& field : fields) {
    std::vector<Number> sizes(samples);
    for (std::size_t i = 0; i < samples; ++i) {
      const Number value = valueOf(samples == elements ? i : random() % elements, field);
      sizes[i] = std::isnan(value) ? HUGE_VALL : std::abs(value);
    }
    std::ranges::sort(sizes);
    sizes.resize(samples - divideUp(samples, 8));
    std::erase_if(sizes, [](Number size) { return size == 0 || std::isinf(size); });
    usual.push_back(sizes.empty() ? 0 : sizes[sizes.size() / 4]);
  }
  return usual;
}

/// How far the values of one field may be off.
struct Leeway {
  double share = 0;
  Number least = 0;  ///< For a value near zero.
};

std::vector<Leeway> leewaysFor(ByteSpan expected, const Extent& extent,
                               std::optional<double> tolerance, std::span<const Number> rounding) {
  const std::vector usual =
      usualSizes(extent, std::bind_front(fieldIn, expected, extent.structure));
  std::vector<Leeway> leeways;
  for (std::size_t i = 0; i < usual.size(); ++i) {
    const Scalar scalar = extent.structure.fields[i].scalar;
    const double share = tolerance.value_or(usualTolerance(scalar));
    // A device may flush a float's denormals, and a half's smallest values have few digits.
    const Number smallest = scalar == Scalar::f16   ? 0x1p-24F
                            : scalar == Scalar::f32 ? std::numeric_limits<float>::min()
                                                    : 0;
    const Number noise = std::max(smallest, rounding.empty() ? 0 : rounding[i]);
    leeways.push_back({share, share == 0 ? 0 : std::max(share * usual[i], noise)});
  }
  return leeways;
}

/// The largest error in a block of floats, if every one is finite and within the leeway. Most
/// results are such floats, and the compiler can vectorise this.
std::optional<float> errorWithin(ByteSpan found, ByteSpan expected, Leeway leeway) {
  const auto share = static_cast<float>(leeway.share);
  const auto least = static_cast<float>(leeway.least);
  std::uint32_t largest = 0;
  std::uint32_t beyond = 0;
  for (std::size_t at = 0; at < found.size(); at += sizeof(float)) {
    float value = 0;
    float right = 0;
    std::memcpy(&value, &found[at], sizeof value);
    std::memcpy(&right, &expected[at], sizeof right);
    const float error = std::abs(value - right);
    beyond |= error <= std::max(share * std::abs(right), least) ? 0U : 1U;
    // Floats that are not negative sort as their bits do.
    largest = std::max(largest, std::bit_cast<std::uint32_t>(error));
  }
  const auto error = std::bit_cast<float>(largest);
  return beyond == 0 && std::isfinite(error) ? std::optional(error) : std::nullopt;
}

void compareElement(Differences& differences, ByteSpan found, ByteSpan expected,
                    const StructLayout& structure, std::span<const Leeway> leeways,
                    std::size_t element) {
  for (std::size_t i = 0; i < leeways.size(); ++i) {
    const Number value = fieldIn(found, structure, element, structure.fields[i]);
    const Number right = fieldIn(expected, structure, element, structure.fields[i]);
    if (value == right || (std::isnan(value) && std::isnan(right))) continue;
    const auto error = static_cast<double>(std::abs(value - right));
    const auto [share, least] = leeways[i];
    if (!std::isfinite(error) || error > std::max(share * std::abs(right), least))
      return differences.beyond.add(element, error);
    differences.largest = std::max(differences.largest, error);
  }
}

}  // namespace

Marks::Marks(const Extent& extent) : size_(extent.size()) {
  const std::size_t stride = extent.structure.bytes;
  const bool inRows = extent.rowBytes() % stride == 0;
  size_.width = static_cast<std::uint32_t>((inRows ? extent.rowBytes() : extent.bytes()) / stride);
  if (!inRows) size_ = {size_.width, 1};
}

void Marks::add(std::size_t element, double weight) {
  weights_.resize(size_.pixels());
  weights_[element] = static_cast<float>(std::isnan(weight) ? 1 : std::clamp(weight, 1e-30, 1e30));
  if (count_++ == 0) first_ = element;
  const auto [width, height, depth] = size_;
  const auto inward = [](std::size_t at, std::size_t side) {
    return std::min(at % side, side - 1 - at % side);
  };
  inmost_ =
      std::max(inmost_, std::min({inward(element, width), inward(element / width, height),
                                  depth > 1 ? inward(element / width / height, depth) : width}));
}

std::string Marks::text() const {
  constexpr std::uint32_t widestBorder = 16;
  const auto share = fmt::format("{} of its {}", formatCount(count_), formatCount(size_.pixels()));
  if (size_.rows() == 1) return fmt::format("{} elements, the first at index {}", share, first_);
  std::string border;
  if (inmost_ < std::min(widestBorder, std::min(size_.width, size_.height) / 4)) {
    border = inmost_ == 0 ? ", all on the border"
                          : fmt::format(", all within {} of the border", inmost_ + 1);
  }
  return fmt::format("{} pixels{}, the first at {}", share, border, describePlace(size_, first_));
}

Frame Marks::picture() const {
  if (!shownSize(size_) || count_ == 0) return {};
  return {{size_, PixelType::f32},
          [&](std::span<std::byte> to) { std::memcpy(to.data(), weights_.data(), to.size()); }};
}

Differences differencesOf(ByteSpan found, ByteSpan expected, const Extent& extent,
                          std::optional<double> tolerance, std::span<const Number> rounding) {
  const auto& [stride, fields] = extent.structure;
  const std::size_t block = divideUp(4096, stride) * stride;
  const bool allFloats =
      std::cmp_equal(std::ranges::count(fields, Scalar::f32, &StructField::scalar) * 4, stride);
  Differences differences{Marks(extent)};
  std::vector<Leeway> leeways;
  for (std::size_t start = 0; start < found.size(); start += block) {
    const std::size_t size = std::min(block, found.size() - start);
    if (std::memcmp(&found[start], &expected[start], size) == 0) continue;
    if (leeways.empty()) leeways = leewaysFor(expected, extent, tolerance, rounding);
    const auto quick = allFloats
                           ? errorWithin(found.subspan(start, size), expected.subspan(start, size),
                                         std::ranges::min(leeways, {}, &Leeway::least))
                           : std::nullopt;
    differences.largest = std::max<double>(differences.largest, quick.value_or(0));
    for (std::size_t i = start / stride; !quick && i < (start + size) / stride; ++i)
      compareElement(differences, found, expected, extent.structure, leeways, i);
  }
  return differences;
}

std::vector<Number> roundingOf(ByteSpan moved, ByteSpan expected, const Extent& extent) {
  // Scaling at random moves a sum by about this share of its terms.
  constexpr Number shareMoved = 0.25;
  const StructLayout& structure = extent.structure;
  std::vector rounding = usualSizes(extent, [&](std::size_t element, StructField field) {
    return fieldIn(moved, structure, element, field) - fieldIn(expected, structure, element, field);
  });
  for (std::size_t i = 0; i < rounding.size(); ++i)
    rounding[i] *= usualTolerance(structure.fields[i].scalar) / shareMoved;
  return rounding;
}

Frame pictureOf(ByteSpan bytes, const Extent& extent) {
  const auto pixel = pixelOf(extent.type);
  const auto size = shownSize(extent.size(), pixel ? 1 : extent.type.storedLanes());
  if (!size) return {};
  return {{*size, pixel.value_or(PixelType::f64)}, [&](std::span<std::byte> to) {
            if (pixel) std::memcpy(to.data(), bytes.data(), to.size());
            // Padding would show as a colour's opacity.
            for (std::size_t i = 0; pixel && extent.type.lanes == 3 && i < size->pixels(); ++i)
              writeChannel(*pixel, to, 4 * i + 3, fullScale(*pixel));
            for (std::size_t i = 0; !pixel && i < size->pixels(); ++i) {
              writeChannel(PixelType::f64, to, i,
                           static_cast<double>(readScalar(extent.type.scalar, bytes, i)));
            }
          }};
}

std::string describeElement(ByteSpan bytes, const StructLayout& structure, std::size_t element) {
  constexpr std::size_t most = 16;
  std::vector<std::string> values;
  values.reserve(structure.fields.size());
  for (const StructField& field : structure.fields)
    values.push_back(formatScalar(field.scalar, fieldIn(bytes, structure, element, field)));
  if (values.size() > most) {
    values.resize(most);
    values.emplace_back("…");
  }
  return values.size() == 1 ? values[0] : fmt::format("({})", fmt::join(values, ", "));
}

}  // namespace clferry::user
