#include "core/model/shape.hpp"

#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "core/model/errors.hpp"
#include "core/model/limits.hpp"

namespace clferry {

Size parseSize(std::string_view text) {
  const auto side = [text](std::string_view digits) {
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error != std::errc{} || end != digits.end() || value == 0 || value > limits::frameSide) {
      throw InputError(fmt::format(
          "'{}' is not a frame size; write N or WxH with sides from 1 to {}, such as 1920x1080",
          text, limits::frameSide));
    }
    return value;
  };
  for (const std::string_view cross : {"x", "X", "×"}) {
    if (const auto at = text.find(cross); at != std::string_view::npos) {
      return {side(text.substr(0, at)), side(text.substr(at + cross.size()))};
    }
  }
  return {side(text), side(text)};
}

void checkLimits(Shape shape) {
  const auto [width, height] = shape.size;
  if (std::min(width, height) == 0 || std::max(width, height) > limits::frameSide) {
    throw InputError(fmt::format("a {} frame is out of range; each side must be from 1 to {}",
                                 describe(shape.size), limits::frameSide));
  }
  if (shape.bytes() > limits::frameBytes) {
    throw InputError(fmt::format(
        "a {} frame takes {}, over clferry's limit of {}; the largest square that fits is {}",
        describe(shape), formatBytes(shape.bytes()), formatBytes(limits::frameBytes),
        largestSquare(limits::frameBytes, shape.pixel)));
  }
}

std::uint32_t largestSquare(Bytes bytes, PixelType pixel) {
  const Bytes pixels = bytes / bytesPerPixel(pixel);
  const double side = std::sqrt(static_cast<double>(pixels));
  return static_cast<std::uint32_t>(std::min<double>(side, limits::frameSide));
}

std::string describe(Size size) { return fmt::format("{}×{}", size.width, size.height); }

std::string describe(Shape shape) {
  return fmt::format("{} {}", describe(shape.size), name(shape.pixel));
}

}  // namespace clferry
