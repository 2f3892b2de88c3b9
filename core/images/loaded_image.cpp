#include "core/images/loaded_image.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/system/host.hpp"

namespace clferry {
namespace {

/// `channels` has those of each pixel side by side.
Frame asFloatColour(const Frame& channels, Size size) {
  const PixelType type = channels.shape().pixel;
  const std::size_t count = channels.size().width / size.width;
  return {{size, PixelType::rgba32f}, [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < 4 * size.pixels(); ++i) {
              writeChannel(
                  PixelType::rgba32f, bytes, i,
                  i % 4 < count
                      ? readChannel(type, channels.bytes(), i / 4 * count + i % 4) / fullScale(type)
                      : 1);
            }
          }};
}

}  // namespace

void checkRoomFor(Shape shape, std::uint64_t frames) {
  checkLimits(shape);
  static const Bytes memory = thisMachine().memory;
  if (shape.bytes() <= memory / frames) return;
  throw InputError(fmt::format("a {} frame takes {}, but {} of them must fit in the host's {}; {}",
                               describe(shape), formatBytes(shape.bytes()), frames,
                               formatBytes(memory), whatFits(memory / frames, shape)));
}

LoadedImage holdPixels(const StoredImage& stored,
                       const std::function<void(std::span<std::byte>)>& fill) {
  const auto [kind, bytes, channels] = stored.layout;
  const auto exact = pixelWith(stored.layout);
  const auto channel = pixelWith({kind, bytes});
  const bool deepColour =
      (channels == 3 || channels == 4) &&
      (channel == PixelType::u16 || channel == PixelType::f16 || channel == PixelType::f32);
  if (!exact && !deepColour) {
    throw InputError(
        fmt::format("clferry cannot hold its kind of pixel ({} × {} bits, {}); save it as grey "
                    "with at most 32 bits, or as RGB",
                    channels, 8 * bytes, name(kind)));
  }
  checkRoomFor({stored.size, exact.value_or(PixelType::rgba32f)});
  LoadedImage loaded{{}, stored.notices, std::nullopt, stored.calibration, stored.slicesInFile};
  if (exact) {
    loaded.frame = {{stored.size, *exact}, fill};
    return loaded;
  }
  Size wide = stored.size;
  wide.width *= static_cast<std::uint32_t>(channels);
  loaded.frame = asFloatColour({{wide, channel.value()}, fill}, stored.size);
  const bool floats = kind == NumberKind::floating;
  loaded.samples = {floats ? std::uint16_t{3} : std::uint16_t{1},
                    static_cast<std::uint16_t>(8 * bytes), static_cast<std::uint16_t>(channels)};
  loaded.notices.push_back(fmt::format("its {}-bit colour is held as rgba32f{}", 8 * bytes,
                                       floats ? "" : ", with 65535 as 1"));
  return loaded;
}

}  // namespace clferry
