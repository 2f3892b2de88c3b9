#include "core/base/frames/slices.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"
#include "core/base/numbers.hpp"

namespace clferry {

std::uint32_t Slices::countOf(std::uint64_t all) const {
  const std::uint64_t end = last ? std::uint64_t{*last} + 1 : all;
  if (end > all || all == 0) {
    throw InputError(fmt::format("it has no slice {}; give --slices from 0 to {}", last.value_or(0),
                                 std::max<std::uint64_t>(all, 1) - 1));
  }
  if (end - first <= limits::frameSide) return static_cast<std::uint32_t>(end - first);
  throw InputError(fmt::format("{} slices are over the limit of {}; take a part with --slices",
                               formatCount(end - first), formatCount(limits::frameSide)));
}

Slices parseSlices(std::string_view text) {
  if (text == "all") return {};
  const auto dots = text.find("..");
  const auto first = parseNumber(text.substr(0, dots), 0U, UINT32_MAX);
  const auto last =
      dots == std::string_view::npos ? first : parseNumber(text.substr(dots + 2), 0U, UINT32_MAX);
  if (first && first <= last) return {*first, last};
  throw InputError(fmt::format(
      "--slices cannot be '{}'; write all, one slice's number from 0, or a range such as 10..19",
      text));
}

std::string describe(Slices slices) {
  return slices.last ? fmt::format("{}..{}", slices.first, *slices.last) : "all";
}

}  // namespace clferry
