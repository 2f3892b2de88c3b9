#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clferry {

/// An enum that users see in files and options declares `namesOf(E)`: its words, in its order.
template <class E>
concept NamedEnum = requires(E value) { namesOf(value); };

template <class... Words>
constexpr auto names(Words... words) {
  return std::array{std::string_view(words)...};
}

template <NamedEnum E>
constexpr std::string_view name(E value) {
  return namesOf(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum E>
std::vector<E> allOf() {
  std::vector<E> values;
  values.reserve(namesOf(E{}).size());
  for (std::size_t i = 0; i < namesOf(E{}).size(); ++i) values.push_back(static_cast<E>(i));
  return values;
}

template <NamedEnum E>
std::optional<E> fromName(std::string_view word) {
  const auto words = namesOf(E{});
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) return std::nullopt;
  return static_cast<E>(found - words.begin());
}

template <NamedEnum E>
std::string nameList(std::string_view separator = ", ") {
  std::string list;
  for (const auto word : namesOf(E{})) list.append(list.empty() ? "" : separator).append(word);
  return list;
}

}  // namespace clferry
