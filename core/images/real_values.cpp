#include "core/images/real_values.hpp"

#include <cmath>

#include "core/base/system/room.hpp"

namespace clferry {

Frame realValuesOf(const Frame& stored, const Calibration& calibration) {
  const PixelType own = stored.shape().pixel;
  const std::size_t count = stored.size().pixels();
  const auto real = [&](std::size_t i) {
    return calibration.slope * readChannel(own, stored.bytes(), i) + calibration.intercept;
  };
  const auto holdsAll = [&](PixelType pixel, double error) {
    std::array<std::byte, sizeof(double)> held{};
    for (std::size_t i = 0; i < count; ++i) {
      const double value = real(i);
      writeChannel(pixel, held, 0, value);
      if (std::abs(readChannel(pixel, held, 0) - value) > error) return false;
    }
    return true;
  };
  PixelType pixel = own;
  if (!holdsAll(own, 0)) {
    const bool single =
        own == PixelType::f32 || holdsAll(PixelType::f32, std::abs(calibration.slope) / 100);
    pixel = single ? PixelType::f32 : PixelType::f64;
  }
  checkRoomFor({stored.size(), pixel});
  return {{stored.size(), pixel}, [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < count; ++i) writeChannel(pixel, bytes, i, real(i));
          }};
}

}  // namespace clferry
