#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string_view>

namespace clferry {

constexpr std::size_t divideUp(std::size_t count, std::size_t by) { return (count + by - 1) / by; }

/// The whole text as a number from `least` to `most`, the same in every locale.
template <class T>
std::optional<T> parseNumber(std::string_view text, T least, T most) {
  T value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  const bool good = error == std::errc{} && end == text.end() && value >= least && value <= most;
  return good ? std::optional(value) : std::nullopt;
}

}  // namespace clferry
