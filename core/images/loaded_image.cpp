#include "core/images/loaded_image.hpp"

#include <cstring>

#include <fmt/format.h>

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

/// `wide` has the bytes of 64-bit whole numbers.
Frame narrowed(const Frame& wide, PixelType pixel) {
  return {{wide.size(), pixel}, [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < wide.size().pixels(); ++i) {
              std::uint64_t word = 0;
              std::memcpy(&word, &wide.bytes()[i * sizeof word], sizeof word);
              const double value = isSigned(pixel)
                                       ? static_cast<double>(static_cast<std::int64_t>(word))
                                       : static_cast<double>(word);
              writeChannel(pixel, bytes, i, value);
              if (readChannel(pixel, bytes, i) != value) throw tooWide(value);
            }
          }};
}

}  // namespace

InputError tooWide(double value) {
  return InputError{
      fmt::format("clferry holds whole numbers in at most 32 bits, which its value {:.0f} does not "
                  "fit; save it "
                  "as 64-bit floats",
                  value)};
}

LoadedImage holdPixels(const StoredImage& stored,
                       const std::function<void(std::span<std::byte>)>& fill) {
  const auto [kind, bytes, channels] = stored.layout;
  const bool wholeAndWide = bytes == 8 && channels == 1 && kind != NumberKind::floating;
  const auto exact = pixelWith({kind, wholeAndWide ? 4 : bytes, channels});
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
  if (wholeAndWide) {
    loaded.frame = narrowed({{stored.size, PixelType::f64}, fill}, exact.value());
    loaded.notices.push_back(fmt::format("its 64-bit samples are held as {}", name(exact.value())));
    return loaded;
  }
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
