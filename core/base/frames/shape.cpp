#include "core/base/frames/shape.hpp"

#include <cmath>
#include <regex>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"
#include "core/base/numbers.hpp"

namespace clferry {

Size parseSize(std::string_view text) {
  std::match_results<std::string_view::const_iterator> parts;
  if (text.size() < 100)
    std::regex_match(text.begin(), text.end(), parts,
                     std::regex(R"((\d+)(?:(?:x|X|×)(\d+)(?:(?:x|X|×)(\d+))?)?)"));
  const auto side = [&](std::size_t part) {
    if (const auto value = parseNumber(parts.empty() ? "" : parts.str(part), 1U, limits::frameSide))
      return *value;
    throw InputError(
        fmt::format("'{}' is not a frame size; write N, WxH or WxHxD with sides from 1 to {}, such "
                    "as 1920x1080",
                    text, limits::frameSide));
  };
  return {side(1), side(parts[2].matched ? 2 : 1), parts[3].matched ? side(3) : 1};
}

std::vector<Size> parseSizes(std::string_view text) {
  const auto dots = text.find("..");
  if (dots == std::string_view::npos) return {parseSize(text)};
  const Size first = parseSize(text.substr(0, dots));
  const Size last = parseSize(text.substr(dots + 2));
  if (!first.fitsIn(last)) {
    throw InputError(fmt::format("the range '{}' falls; put the smaller size first", text));
  }
  const std::uint32_t deeper = first.depth == last.depth ? 1 : 2;
  std::vector<Size> sizes;
  for (Size size = first; size != last && size.fitsIn(last);
       size = {size.width * 2, size.height * 2, size.depth * deeper}) {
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
  const auto [width, height, depth] = shape.size;
  if (std::min({width, height, depth}) == 0 ||
      std::max({width, height, depth}) > limits::frameSide) {
    throw InputError(fmt::format("a {} frame is out of range; each side must be from 1 to {}",
                                 describe(shape.size), limits::frameSide));
  }
  if (shape.bytes() > limits::frameBytes) {
    throw InputError(fmt::format("a {} frame takes {}, over clferry's limit of {}; {}",
                                 describe(shape), formatBytes(shape.bytes()),
                                 formatBytes(limits::frameBytes),
                                 whatFits(limits::frameBytes, shape)));
  }
  if (shape.size.rows() > limits::volumeRows) {
    throw InputError(
        fmt::format("a {} volume has over {} rows, which is the limit; take fewer slices",
                    describe(shape.size), formatCount(limits::volumeRows)));
  }
}

std::string whatFits(Bytes room, Shape shape) {
  if (shape.size.isVolume() && shape.sliceBytes() <= room)
    return fmt::format("the most slices that fit are {}", room / shape.sliceBytes());
  return fmt::format("the largest square that fits is {}", largestSquare(room, shape.pixel));
}

std::uint32_t largestSquare(Bytes bytes, PixelType pixel) {
  const Bytes pixels = bytes / bytesPerPixel(pixel);
  const double side = std::sqrt(static_cast<double>(pixels));
  return static_cast<std::uint32_t>(std::min<double>(side, limits::frameSide));
}

std::string describe(Region region) {
  return fmt::format("{}+{}+{}", spell(region.size), region.x, region.y);
}

std::string spell(Size size) {
  return fmt::format("{}x{}", size.width, size.height) +
         (size.isVolume() ? fmt::format("x{}", size.depth) : "");
}

std::string describe(Size size) {
  return fmt::format("{}×{}", size.width, size.height) +
         (size.isVolume() ? fmt::format("×{}", size.depth) : "");
}

std::string describePlace(Size size, std::size_t index) {
  const std::size_t row = index / size.width;
  return fmt::format("({}, {}{})", index % size.width, row % size.height,
                     size.isVolume() ? fmt::format(", {}", row / size.height) : "");
}

std::string describe(Shape shape) {
  return fmt::format("{} {}", describe(shape.size), name(shape.pixel));
}

}  // namespace clferry
