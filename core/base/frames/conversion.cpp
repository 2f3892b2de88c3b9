#include "core/base/frames/conversion.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace clferry {

Frame converted(const Frame& frame, PixelType pixel) {
  const PixelType own = frame.shape().pixel;
  if (own == pixel) return frame;
  const std::size_t had = channelCount(own);
  const std::size_t has = channelCount(pixel);
  if ((had == 1) != (has == 1)) {
    throw InputError(fmt::format("its pixels are {}, and {} is {}; choose a type of their kind",
                                 name(own), name(pixel), has == 1 ? "grey" : "a colour"));
  }
  return {
      {frame.size(), pixel}, [&](std::span<std::byte> bytes) {
        for (std::size_t i = 0; i < frame.size().pixels(); ++i) {
          const auto from = frame.bytes().subspan(i * bytesPerPixel(own), bytesPerPixel(own));
          const auto to = bytes.subspan(i * bytesPerPixel(pixel));
          bool kept = had <= has || readChannel(own, from, has) == fullScale(own);
          for (std::size_t channel = 0; channel < has; ++channel) {
            const double value = channel < had ? readChannel(own, from, channel) : fullScale(pixel);
            writeChannel(pixel, to, channel, value);
            kept &= std::isnan(value) ? isFloat(pixel) : readChannel(pixel, to, channel) == value;
          }
          if (kept) continue;
          throw InputError(fmt::format(
              "{} cannot hold its pixel {}, which is {}; keep {}, or choose a wider type",
              name(pixel), describePlace(frame.size(), i), formatPixel(own, from), name(own)));
        }
      }};
}

}  // namespace clferry
