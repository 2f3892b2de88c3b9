#include "core/base/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace clferry {

Rate rateOf(Bytes bytes, Millis time) {
  return {static_cast<double>(bytes) / 1e9 / std::chrono::duration<double>(time).count()};
}

std::string formatNumber(double value) {
  if (value == 0 || !std::isfinite(value)) return fmt::format("{}", value);
  // 9.996 rounds up into the next decade, where it takes one decimal less.
  const int decade = static_cast<int>(std::floor(std::log10(std::abs(value) / 0.9995)));
  return fmt::format("{:.{}f}", value, std::max(0, 2 - decade));
}

std::string formatTime(Millis time) {
  const double ms = time.count();
  if (ms < 0.9995) return formatNumber(ms * 1000) + " µs";
  if (ms < 999.5) return formatNumber(ms) + " ms";
  return formatNumber(ms / 1000) + " s";
}

std::string formatWait(Millis time) {
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(time).count();
  if (seconds < 60) return fmt::format("{} s", seconds);
  if (seconds < 3600) return fmt::format("{} min {} s", seconds / 60, seconds % 60 / 10 * 10);
  return fmt::format("{} h {} min", seconds / 3600, seconds % 3600 / 60);
}

std::string formatRate(Rate rate) { return formatNumber(rate.gbPerSecond) + " GB/s"; }

std::string formatBytes(Bytes bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB"};
  double value = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; value >= 1024 && unit + 1 < units.size(); ++unit) value /= 1024;
  const auto number = value == std::floor(value) ? fmt::format("{}", value) : formatNumber(value);
  return number + " " + units.at(unit);
}

std::string formatPercent(double fraction) {
  return fmt::format("{:.{}f}%", fraction * 100, std::abs(fraction) < 0.0995 ? 1 : 0);
}

std::string formatCount(std::uint64_t count) {
  auto text = std::to_string(count);
  for (auto end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

}  // namespace clferry
