#include "core/base/settings.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"

namespace clferry {
namespace {

void checkStride(AnySetting setting, Bytes value, Interval<Bytes> range, Shape shape) {
  const Bytes step = isPacked(shape.pixel) ? 1 : bytesPerPixel(shape.pixel);
  const Bytes rounded = (std::min(value, range.high) + step / 2) / step * step;
  const Bytes nearest = std::clamp(rounded, range.low, range.high / step * step);
  if (nearest == value) return;
  throw InputError(fmt::format(
      "a {} of {} cannot go with a {} frame, which needs a multiple of {} from {} to {}; the "
      "nearest "
      "that can is {}",
      setting->name, value, describe(shape), step, range.low, range.high / step * step, nearest));
}

}  // namespace

void checkHostOffset(const SettingValue& offset, Shape shape) {
  checkStride(setting::hostOffset, std::get<Bytes>(offset), {0, limits::hostOffset}, shape);
}

void checkPitch(const SettingValue& pitch, Shape shape) {
  checkStride(setting::pitch, std::get<Bytes>(pitch), {shape.rowBytes(), limits::pitch}, shape);
}

void checkRegion(const SettingValue& region, Shape shape) {
  const auto& [size, x, y] = std::get<Region>(region);
  if (size.isVolume() || shape.size.isVolume())
    throw InputError("a region is a rectangle of one frame; for a part of a volume, use --slices");
  if (Bytes{x} + size.width <= shape.size.width && Bytes{y} + size.height <= shape.size.height)
    return;
  throw InputError(fmt::format("the region {} reaches outside the {} frame; move it or shrink it",
                               setting::region.spell(region), describe(shape.size)));
}

}  // namespace clferry
