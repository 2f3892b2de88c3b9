#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/frames/pixel.hpp"

// The types of OpenCL C that a kernel's arguments and buffers may have.
namespace clferry {

enum class Scalar : std::uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f16, f32, f64 };
constexpr auto namesOf(Scalar) {
  return names("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float",
               "double");
}

constexpr std::size_t bytesOf(Scalar scalar) {
  return std::array<std::size_t, 11>{1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8}.at(
      static_cast<std::size_t>(scalar));
}

constexpr bool isFloat(Scalar scalar) { return scalar >= Scalar::f16; }

/// A scalar, or a vector of them.
struct Element {
  Scalar scalar = Scalar::f32;
  std::size_t lanes = 1;

  /// A vector of three takes the room of four.
  [[nodiscard]] std::size_t storedLanes() const { return lanes == 3 ? 4 : lanes; }
  [[nodiscard]] std::size_t bytes() const { return bytesOf(scalar) * storedLanes(); }
  bool operator==(const Element&) const = default;
};

struct StructField {
  std::size_t offset = 0;
  Scalar scalar = Scalar::u8;
};

/// The numbers in a struct or a vector. Its other bytes are padding.
struct StructLayout {
  std::size_t bytes = 0;
  std::vector<StructField> fields{};
};

StructLayout structureOf(Element element);

/// Of a name such as "float4" or "unsigned char".
std::optional<Element> elementNamed(std::string_view name);
std::string describe(Element element);

/// Of a packed pixel, one channel: OpenCL C has no type for the whole.
Element elementOf(PixelType pixel);
/// A vector of three is a colour whose fourth channel is padding.
std::optional<PixelType> pixelOf(Element element);
/// The pixel that such a struct could be, with a channel for each field.
std::optional<PixelType> pixelOf(const StructLayout& structure);

/// Holds every value of every scalar.
using Number = long double;

Number readScalar(Scalar scalar, std::span<const std::byte> scalars, std::size_t index);
/// Throws InputError for a number that the type cannot hold.
void writeScalar(Scalar scalar, std::span<std::byte> scalars, std::size_t index, Number number);
/// With the digits that tell it from its neighbours. A float always has a point or an exponent.
std::string formatScalar(Scalar scalar, Number number);

}  // namespace clferry
