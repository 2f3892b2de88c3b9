#include "core/base/frames/shape.hpp"

#include <cmath>
#include <regex>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"
#include "core/base/numbers.hpp"

namespace clferry {

Size parseSize(std::string_view text) {
  const auto side = [text](std::string_view digits) {
    if (const auto value = parseNumber(digits, 1U, limits::frameSide)) return *value;
    throw InputError(fmt::format(
        "'{}' is not a frame size; write N or WxH with sides from 1 to {}, such as 1920x1080", text,
        limits::frameSide));
  };
  for (const std::string_view cross : {"x", "X", "×"}) {
    if (const auto at = text.find(cross); at != std::string_view::npos) {
      return {side(text.substr(0, at)), side(text.substr(at + cross.size()))};
    }
  }
  return {side(text), side(text)};
}

std::vector<Size> parseSizes(std::string_view text) {
  const auto dots = text.find("..");
  if (dots == std::string_view::npos) return {parseSize(text)};
  const Size first = parseSize(text.substr(0, dots));
  const Size last = parseSize(text.substr(dots + 2));
  if (first.width > last.width || first.height > last.height) {
    throw InputError(fmt::format("the range '{}' falls; put the smaller size first", text));
  }
  std::vector<Size> sizes;
  for (Size size = first; size != last && size.width <= last.width && size.height <= last.height;
       size = {size.width * 2, size.height * 2}) {
    sizes.push_back(size);
  }
  sizes.push_back(last);
  return sizes;
}

Region parseRegion(std::string_view text) {
  std::match_results<std::string_view::const_iterator> parts;
  if (!std::regex_match(text.begin(), text.end(), parts,
                        std::regex(R"(([^+]{1,20})\+(\d{1,5})\+(\d{1,5}))"))) {
    throw InputError(
        fmt::format("'{}' is not a region; write WxH+X+Y, such as 640x480+13+7", text));
  }
  return {parseSize(parts.str(1)), static_cast<std::uint32_t>(std::stoul(parts.str(2))),
          static_cast<std::uint32_t>(std::stoul(parts.str(3)))};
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

std::string describe(Region region) {
  return fmt::format("{}x{}+{}+{}", region.size.width, region.size.height, region.x, region.y);
}

std::string describe(Size size) { return fmt::format("{}×{}", size.width, size.height); }

std::string describe(Shape shape) {
  return fmt::format("{} {}", describe(shape.size), name(shape.pixel));
}

}  // namespace clferry
