#pragma once

#include "core/description/description.hpp"

// What a kernel's results are held against.
namespace clferry::user {

/// Stands in the reason of each case that disagrees with the baseline.
inline constexpr std::string_view baselinesResult = "the baseline's result";

/// Such as "the expected result".
inline std::string_view truthOf(const Buffer& result, const Description& description) {
  if (result.expect == Expect::nothing && description.reference.empty()) return baselinesResult;
  return names("the reference kernel's result", "the frame", "the frame's transpose",
               "the expected result")
      .at(static_cast<std::size_t>(result.expect));
}

}  // namespace clferry::user
