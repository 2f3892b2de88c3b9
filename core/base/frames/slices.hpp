#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/frames/shape.hpp"

namespace clferry {

/// Which of a file's slices are wanted, counted from 0.
struct Slices {
  std::uint32_t first = 0;
  std::optional<std::uint32_t> last{};  ///< None for the file's last.

  /// How many they are, of a file that has `all`. Throws InputError if they reach past it.
  [[nodiscard]] std::uint32_t countOf(std::uint64_t all) const;
};

/// Reads `all`, `N` or `FIRST..LAST`. Throws InputError.
Slices parseSlices(std::string_view text);
std::string describe(Slices slices);

}  // namespace clferry
