#include "core/base/wording.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "core/base/units.hpp"

namespace clferry {

std::string inQuotes(std::string_view label) { return fmt::format("“{}”", label); }

std::string inWords(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '-', ' ');
  if (!words.empty())
    words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
  return words;
}

std::string countOf(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

std::string timesAs(double ratio) {
  const double factor = std::max(ratio, 1 / ratio);
  return fmt::format("{:.{}f} times as {}", factor, factor < 9.95 ? 1 : 0,
                     ratio < 1 ? "fast" : "slow");
}

std::string formatMargin(double margin) {
  if (margin < 1) return "±" + formatPercent(margin);
  return fmt::format("+{}/−{}", formatPercent(margin), formatPercent(margin / (1 + margin)));
}

std::string formatFactor(double ratio, FactorWords words) {
  const double factor = std::max(ratio, 1 / ratio);
  const std::string_view word = ratio < 1 ? words.below : words.above;
  if (factor < 1.005) return fmt::format("barely {}", word);
  const int decimals = factor < 1.995 ? 2 : static_cast<int>(factor < 9.95);
  return fmt::format("{:.{}f}× {}", factor, decimals, word);
}

std::string formatFactors(Interval<double> ratios, FactorWords words) {
  if (ratios.high < 1) std::swap(ratios.low, ratios.high);
  std::string first = formatFactor(ratios.low, words);
  if ((ratios.low < 1) == (ratios.high < 1) && !first.starts_with("barely"))
    first.resize(first.find(' '));
  return first + " to " + formatFactor(ratios.high, words);
}

}  // namespace clferry
