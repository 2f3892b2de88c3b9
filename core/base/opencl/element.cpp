#include "core/base/opencl/element.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace clferry {
namespace {

/// Calls `use` with a value of the scalar's own type. Not for halves.
auto withType(Scalar scalar, const auto& use) {
  switch (scalar) {
    case Scalar::i8: return use(std::int8_t{});
    case Scalar::u8: return use(std::uint8_t{});
    case Scalar::i16: return use(std::int16_t{});
    case Scalar::u16: return use(std::uint16_t{});
    case Scalar::i32: return use(std::int32_t{});
    case Scalar::u32: return use(std::uint32_t{});
    case Scalar::i64: return use(std::int64_t{});
    case Scalar::u64: return use(std::uint64_t{});
    case Scalar::f64: return use(double{});
    default: return use(float{});
  }
}

}  // namespace

StructLayout structureOf(Element element) {
  StructLayout structure{element.bytes()};
  for (std::size_t lane = 0; lane < element.lanes; ++lane)
    structure.fields.push_back({lane * bytesOf(element.scalar), element.scalar});
  return structure;
}

std::optional<Element> elementNamed(std::string_view name) {
  constexpr std::string_view longForm = "unsigned ";
  std::string word(name);
  if (word.starts_with(longForm)) word.replace(0, longForm.size(), "u");
  for (const Scalar scalar : allOf<Scalar>()) {
    for (const std::size_t lanes : {1U, 2U, 3U, 4U, 8U, 16U}) {
      if (describe(Element{scalar, lanes}) == word) return Element{scalar, lanes};
    }
  }
  return std::nullopt;
}

std::string describe(Element element) {
  return std::string(name(element.scalar)) +
         (element.lanes == 1 ? "" : std::to_string(element.lanes));
}

Element elementOf(PixelType pixel) {
  const auto fits = [pixel](Scalar scalar) {
    const bool unsignedScalar = name(scalar).starts_with('u');
    return bytesOf(scalar) == bytesPerChannel(pixel) && isFloat(scalar) == isFloat(pixel) &&
           unsignedScalar == (layoutOf(pixel).kind == NumberKind::unsignedInteger);
  };
  const std::vector all = allOf<Scalar>();
  return {*std::ranges::find_if(all, fits), isPacked(pixel) ? 1 : channelCount(pixel)};
}

std::optional<PixelType> pixelOf(Element element) {
  for (const PixelType pixel : allOf<PixelType>()) {
    if (elementOf(pixel) == Element{element.scalar, element.storedLanes()}) return pixel;
  }
  return std::nullopt;
}

std::optional<PixelType> pixelOf(const StructLayout& structure) {
  for (const PixelType pixel : allOf<PixelType>()) {
    const auto alike =
        std::ranges::count(structure.fields, elementOf(pixel).scalar, &StructField::scalar);
    if (structure.bytes == bytesPerPixel(pixel) && std::cmp_equal(alike, channelCount(pixel)))
      return pixel;
  }
  return std::nullopt;
}

Number readScalar(Scalar scalar, std::span<const std::byte> scalars, std::size_t index) {
  if (scalar == Scalar::f16) return readChannel(PixelType::f16, scalars, index);
  return withType(scalar, [&](auto value) {
    std::memcpy(&value, &scalars[index * sizeof value], sizeof value);
    return static_cast<Number>(value);
  });
}

void writeScalar(Scalar scalar, std::span<std::byte> scalars, std::size_t index, Number number) {
  if (scalar == Scalar::f16)
    return writeChannel(PixelType::f16, scalars, index, static_cast<double>(number));
  withType(scalar, [&]<class T>(T) {
    const bool fits = number >= static_cast<Number>(std::numeric_limits<T>::lowest()) &&
                      number <= static_cast<Number>(std::numeric_limits<T>::max()) &&
                      (isFloat(scalar) || std::trunc(number) == number);
    if (!fits) {
      throw InputError(fmt::format("the type {} cannot hold {}; change the value or the type",
                                   name(scalar), static_cast<double>(number)));
    }
    const auto value = static_cast<T>(number);
    std::memcpy(&scalars[index * sizeof value], &value, sizeof value);
  });
}

std::string formatScalar(Scalar scalar, Number number) {
  if (!isFloat(scalar)) return fmt::format("{:.0f}", number);
  const std::string text = scalar == Scalar::f64 ? fmt::to_string(static_cast<double>(number))
                                                 : fmt::to_string(static_cast<float>(number));
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

}  // namespace clferry
