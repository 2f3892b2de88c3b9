#include "core/model/settings.hpp"

#include <fmt/format.h>

#include "core/model/errors.hpp"
#include "core/model/limits.hpp"

namespace clferry {
namespace {

void checkStride(Setting setting, Bytes value, Interval<Bytes> range, Shape shape) {
  const Bytes step = bytesPerPixel(shape.pixel);
  const Bytes rounded = (std::min(value, range.high) + step / 2) / step * step;
  const Bytes nearest = std::clamp(rounded, range.low, range.high / step * step);
  if (nearest == value) return;
  throw InputError(fmt::format(
      "a {} of {} cannot go with a {} frame, which needs a multiple of {} from {} to {}; the "
      "nearest "
      "that can is {}",
      name(setting), value, describe(shape), step, range.low, range.high / step * step, nearest));
}

}  // namespace

std::string Settings::valueOf(Setting setting) const {
  switch (setting) {
    case Setting::pages: return pages == Pages::touched ? "" : std::string(name(pages));
    case Setting::hostOffset: return hostOffset == 0 ? "" : std::to_string(hostOffset);
    case Setting::pitch: return pitch ? std::to_string(*pitch) : "";
    case Setting::region: return region ? describe(*region) : "";
    case Setting::workGroup: return workGroup ? std::to_string(*workGroup) : "";
    case Setting::radius: return radius ? std::to_string(*radius) : "";
    case Setting::reads: return reads ? std::string(name(*reads)) : "";
    case Setting::context: break;
  }
  return context == ContextScope::device ? "" : std::string(name(context));
}

void Settings::reset(Setting setting) {
  switch (setting) {
    case Setting::pages: pages = Pages::touched; break;
    case Setting::hostOffset: hostOffset = 0; break;
    case Setting::pitch: pitch.reset(); break;
    case Setting::region: region.reset(); break;
    case Setting::context: context = ContextScope::device; break;
    case Setting::workGroup: workGroup.reset(); break;
    case Setting::radius: radius.reset(); break;
    case Setting::reads: reads.reset(); break;
  }
}

Settings Settings::sizeless() const {
  Settings any = *this;
  any.shape.size = {};
  return any;
}

std::string describeChanged(const Settings& settings) {
  constexpr auto phrases = names(", {} pages", ", offset {}", ", pitch {}", ", region {}",
                                 ", {} context", ", groups of {}", ", radius {}", ", by {}");
  std::string text;
  for (const Setting setting : allOf<Setting>()) {
    const std::string value = settings.valueOf(setting);
    if (value.empty()) continue;
    text += fmt::format(fmt::runtime(phrases.at(static_cast<std::size_t>(setting))), value);
  }
  return text;
}

void checkLayout(const Settings& settings) {
  const Shape shape = settings.shape;
  checkStride(Setting::hostOffset, settings.hostOffset, {0, limits::hostOffset}, shape);
  if (settings.pitch) {
    checkStride(Setting::pitch, *settings.pitch, {shape.rowBytes(), limits::pitch}, shape);
  }
  const auto region = settings.region;
  if (region && (Bytes{region->x} + region->size.width > shape.size.width ||
                 Bytes{region->y} + region->size.height > shape.size.height)) {
    throw InputError(fmt::format("the region {} reaches outside the {} frame; move it or shrink it",
                                 describe(*region), describe(shape.size)));
  }
}

}  // namespace clferry
