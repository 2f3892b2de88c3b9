#include "core/base/opencl/image_format.hpp"

#include <cctype>

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace clferry {
namespace {

// The specification numbers channel orders, and channel types, consecutively.
constexpr std::uint32_t firstOrder = 0x10b0;
constexpr auto channelOrders =
    names("R", "A", "RG", "RA", "RGB", "RGBA", "BGRA", "ARGB", "INTENSITY", "LUMINANCE", "Rx",
          "RGx", "RGBx", "DEPTH", "DEPTH_STENCIL", "sRGB", "sRGBx", "sRGBA", "sBGRA", "ABGR");
constexpr std::array<std::size_t, channelOrders.size()> channelsOfOrder{
    1, 1, 2, 2, 0, 4, 4, 4, 1, 1, 0, 0, 0, 1, 0, 0, 0, 4, 4, 4};

constexpr std::uint32_t firstType = 0x10d0;
constexpr auto channelTypes =
    names("SNORM_INT8", "SNORM_INT16", "UNORM_INT8", "UNORM_INT16", "UNORM_SHORT_565",
          "UNORM_SHORT_555", "UNORM_INT_101010", "SIGNED_INT8", "SIGNED_INT16", "SIGNED_INT32",
          "UNSIGNED_INT8", "UNSIGNED_INT16", "UNSIGNED_INT32", "HALF_FLOAT", "FLOAT");
constexpr std::array<std::optional<Scalar>, channelTypes.size()> scalarOfType{
    Scalar::i8,   Scalar::i16,  Scalar::u8,  Scalar::u16, std::nullopt,
    std::nullopt, std::nullopt, Scalar::i8,  Scalar::i16, Scalar::i32,
    Scalar::u8,   Scalar::u16,  Scalar::u32, Scalar::f16, Scalar::f32};

std::string wordFor(std::uint32_t place, std::span<const std::string_view> words,
                    std::uint32_t value) {
  return place < words.size() ? std::string(words[place]) : fmt::format("{:#x}", value);
}

}  // namespace

std::string describe(ClImageFormat format) {
  return wordFor(format.order - firstOrder, channelOrders, format.order) + "/" +
         wordFor(format.type - firstType, channelTypes, format.type);
}

ClImageFormat parseImageFormat(std::string_view text) {
  const auto upper = [](unsigned char letter) { return std::toupper(letter); };
  for (std::uint32_t order = 0; order < channelOrders.size(); ++order) {
    for (std::uint32_t type = 0; type < channelTypes.size(); ++type) {
      const ClImageFormat format{firstOrder + order, firstType + type};
      if (std::ranges::equal(describe(format), text, {}, upper, upper) && elementOf(format))
        return format;
    }
  }
  throw InputError(
      fmt::format("'{}' is not an image format with whole channels; write one such as R/FLOAT or "
                  "RGBA/UNORM_INT8",
                  text));
}

std::optional<Element> elementOf(ClImageFormat format) {
  const std::uint32_t order = format.order - firstOrder;
  const std::uint32_t type = format.type - firstType;
  if (order >= channelOrders.size() || type >= channelTypes.size()) return std::nullopt;
  const auto scalar = scalarOfType.at(type);
  if (!scalar || channelsOfOrder.at(order) == 0) return std::nullopt;
  return Element{*scalar, channelsOfOrder.at(order)};
}

std::optional<ClImageFormat> imageFormatFor(PixelType pixel, ImageAccess access) {
  const std::size_t bits = 8 * bytesPerChannel(pixel);
  const bool scaled = access == ImageAccess::floats;
  if (bits == 64 || isPacked(pixel)) return std::nullopt;
  if (isFloat(pixel) ? !scaled : (scaled ? bits == 32 : access != exactAccessTo(pixel)))
    return std::nullopt;
  std::string type = bits == 16 ? "HALF_FLOAT" : "FLOAT";
  if (!isFloat(pixel)) {
    const auto kinds = scaled ? names("UNORM", "SNORM") : names("UNSIGNED", "SIGNED");
    type = fmt::format("{}_INT{}", kinds.at(isSigned(pixel) ? 1 : 0), bits);
  }
  return parseImageFormat((channelCount(pixel) == 1 ? "R/" : "RGBA/") + type);
}

ImageAccess exactAccessTo(PixelType pixel) {
  if (isFloat(pixel) && pixel != PixelType::f16) return ImageAccess::floats;
  return isSigned(pixel) ? ImageAccess::signedIntegers : ImageAccess::unsignedIntegers;
}

std::optional<ClImageFormat> exactFormatOf(PixelType pixel) {
  return imageFormatFor(pixel == PixelType::f16 ? PixelType::u16 : pixel, exactAccessTo(pixel));
}

}  // namespace clferry
